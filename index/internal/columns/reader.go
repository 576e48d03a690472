package columns

import (
	"errors"
	"fmt"
	"math"
	"sort"

	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/mmap"
	"braid/index/internal/scan"
	"braid/model"
)

// Reader reads many records without allocating. Each goroutine needs its own.
//
// It copies a record out of the mapping before it decodes it, so that nothing it returns can fault.
// What it returns holds until its next call.
type Reader struct {
	table   *Table
	pass    mmap.Pass
	decoder format.Decoder
	raw     []byte
	record  model.Record
}

// NewReader returns a reader of the table.
func (table *Table) NewReader() *Reader { return &Reader{table: table, pass: table.Mappings.NewPass()} }

// Read reads a row. Where its file has shrunk it returns what the columns know, and an error that names the file.
func (r *Reader) Read(row Row) (*model.Record, error) {
	r.prefetchAfter(row)
	return r.ReadID(r.table.Order[row])
}

// ReadID is Read by id.
func (r *Reader) ReadID(id uint32) (*model.Record, error) { return r.read(id, math.MaxInt) }

// prefetchAfter starts on the text of a row that will soon be wanted. Neighbours in time are in different
// files, so the processor cannot foresee it, and waiting for memory was a third of a read.
func (r *Reader) prefetchAfter(row Row) {
	const ahead = 4
	if int(row)+ahead < r.table.Len() {
		o, start := r.table.Locate(r.table.Order[row+ahead])
		scan.Prefetch(o.Source.Data[start:])
	}
}

// ReadStart is Read of no more than about the first maxBytes of a record, and says whether there is more.
func (r *Reader) ReadStart(row Row, maxBytes int) (record *model.Record, cut bool, err error) {
	id := r.table.Order[row]
	if o, _ := r.table.Locate(id); o.Exported || o.Kind == model.KindEvent || o.Kind == model.KindState {
		maxBytes = math.MaxInt // their messages can come last
	}
	record, err = r.read(id, maxBytes)
	return record, len(r.raw) >= maxBytes, err
}

// AppendRaw appends only the record's Raw, which is much faster than Read.
func (r *Reader) AppendRaw(dst []byte, row Row) ([]byte, error) {
	r.prefetchAfter(row)
	id := r.table.Order[row]
	if o, _ := r.table.Locate(id); !o.Exported {
		return r.AppendSpans(dst, id, math.MaxInt)
	}
	record, err := r.ReadID(id)
	return append(dst, record.Raw...), err
}

func (r *Reader) read(id uint32, maxBytes int) (_ *model.Record, err error) {
	table, record := r.table, &r.record
	o, start := table.Locate(id)
	r.raw, err = r.AppendSpans(r.raw[:0], id, maxBytes)
	if o.Exported && err == nil {
		r.decoder.DecodeExported(r.raw, record)
		if shift := table.ShiftOf(o); shift != 0 && !record.Time.IsZero() {
			record.Time, record.Shift = record.Time.Add(shift), record.Shift+shift
		}
		return record, nil
	}
	src, nanos, flags := o.Source, table.Time.At(id), table.Flags.At(id)
	*record = model.Record{
		Time: stamp.Time(nanos), TimeInferred: flags.StampKind() == stamp.None && nanos != stamp.Undated,
		Kind: o.Kind, Node: o.Node, Namespace: o.Namespace, Container: o.Container,
		Component: o.Component, Subsystem: o.Subsystem, Severity: flags.Severity(),
		Source: o.Path, Line: src.LinesBefore[src.pieceAt(start)] + int(table.Line.At(id)) + 1, Offset: src.Offset + int64(start),
		Fields: record.Fields[:0], Raw: scan.View(r.raw),
	}
	if nanos != stamp.Undated {
		record.Shift = table.ShiftOf(o)
	}
	if src.Places != nil {
		record.Offset = src.placeOf(id).Offset
	}
	if podID := table.Pod.At(id); podID != 0 {
		pod := &table.Pods[podID-1]
		record.Namespace, record.Pod, record.PodUID = pod.Namespace, pod.Name, pod.UID
	}
	switch {
	case err != nil:
	case o.Kind == model.KindEvent:
		r.decoder.DecodeEvent(r.raw, record)
	case o.Kind == model.KindState:
		r.decoder.DecodeState(r.raw, record)
	default:
		r.decoder.Decode(r.raw, src.Dialect, record)
	}
	return record, err
}

// AppendSpans appends about the first maxBytes of a record, as its source has them.
func (r *Reader) AppendSpans(dst []byte, id uint32, maxBytes int) ([]byte, error) {
	table := r.table
	o, start := table.Locate(id)
	data, out := o.Source.Data, dst
	err := r.pass.Guard(func() {
		out = append(out, data[start:][:min(int(table.Length.At(id)), maxBytes)]...)
		if table.Flags.At(id)&ingest.Scattered == 0 {
			return
		}
		for _, span := range furtherSpans(o.Source.Pieces[o.Source.pieceAt(start)], id) {
			if room := maxBytes - (len(out) - len(dst)); room > 0 {
				out = append(append(out, '\n'), data[span.Start:][:min(span.End-span.Start, room)]...)
			}
		}
	})
	// Past the end of a file that shrank, the rest of the page reads as NULs. No record ends in one.
	if length := len(out) - len(dst); err == nil && length > 0 && length < maxBytes && out[len(out)-1] == 0 {
		err = mmap.ErrFault
	}
	if err != nil {
		return dst, table.lost(o.Source, err)
	}
	return out, nil
}

// InPlace gives scan the mapped data of a piece's source, which it must not keep. A file that has shrunk is noted in the ledger.
func (r *Reader) InPlace(p *ingest.Piece, scan func(data []byte)) {
	if p.Count == 0 {
		return
	}
	o, _ := r.table.Locate(uint32(p.FirstID))
	err := r.pass.Guard(func() { scan(o.Source.Data) })
	if err != nil {
		r.table.lost(o.Source, err)
	}
}

// lost notes that a source can no longer be read, and returns the error that says so.
func (table *Table) lost(src *Source, err error) error {
	if !errors.Is(err, mmap.ErrClosed) {
		table.Ledger.Damaged(src.File, err.Error())
	}
	return fmt.Errorf("%s: %w", src.Path, err)
}

func furtherSpans(p *ingest.Piece, id uint32) []ingest.FurtherSpan {
	record := id - uint32(p.FirstID)
	from := sort.Search(len(p.Further), func(n int) bool { return p.Further[n].Record >= record })
	to := sort.Search(len(p.Further), func(n int) bool { return p.Further[n].Record > record })
	return p.Further[from:to]
}
