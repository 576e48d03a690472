package index

import (
	"fmt"
	"math"
	"sort"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/mmap"
	"braid/index/internal/scan"
	"braid/model"
)

// Reader reads many records without allocating. Each goroutine needs its own.
//
// It copies a record out of the mapping before it decodes it, so that nothing it returns can fault.
type Reader struct {
	ix      *Index
	decoder format.Decoder
	raw     []byte
	cut     bool // raw is only the start of the record
	record  model.Record
}

// NewReader returns a reader of ix.
func (ix *Index) NewReader() *Reader { return &Reader{ix: ix} }

// Record reads one record. Where its file has shrunk it returns what the columns know, and an error that names the file.
func (ix *Index) Record(row Row) (model.Record, error) {
	r, err := ix.NewReader().Read(row)
	return *r, err
}

// Read is Index.Record, but the result and its strings hold only until the next call.
func (r *Reader) Read(row Row) (*model.Record, error) {
	r.ix.prefetchAfter(row)
	return r.read(r.ix.order[row], math.MaxInt)
}

// prefetchAfter starts on the text of a row that will soon be wanted. Neighbours in time are in different
// files, so the processor cannot foresee it, and waiting for memory was a third of a read.
func (ix *Index) prefetchAfter(row Row) {
	const ahead = 4
	if int(row)+ahead < len(ix.order) {
		o, start := ix.startOf(ix.order[row+ahead])
		scan.Prefetch(o.source.Data[start:])
	}
}

// ReadStart is Read of no more than about the first maxBytes of a record, and says whether there is more.
func (r *Reader) ReadStart(row Row, maxBytes int) (record *model.Record, cut bool, err error) {
	record, err = r.read(r.ix.order[row], maxBytes)
	return record, r.cut, err
}

// AppendRaw appends only the record's Raw, which is much faster than Read.
func (r *Reader) AppendRaw(dst []byte, row Row) ([]byte, error) {
	r.ix.prefetchAfter(row)
	id := r.ix.order[row]
	if o, _ := r.ix.startOf(id); !o.exported {
		return r.ix.appendSpans(dst, id, math.MaxInt)
	}
	record, err := r.read(id, math.MaxInt)
	return append(dst, record.Raw...), err
}

func (r *Reader) read(id uint32, maxBytes int) (*model.Record, error) {
	o, err := r.load(id, maxBytes)
	record := &r.record
	if o.exported && err == nil {
		r.decoder.DecodeExported(r.raw, record)
		return record, nil
	}
	c, i := r.ix.locate(id)
	src := o.source
	*record = model.Record{
		Time: toTime(c.time[i]), TimeInferred: c.state[i].stampKind() == format.NoStamp && c.time[i] != format.Undated,
		Node: o.node, Namespace: o.namespace, Container: o.container,
		Component: o.component, Subsystem: o.subsystem, Severity: c.state[i].severity(),
		Source: o.path, Line: src.Line + int(c.line[i]) + 1, Offset: src.Offset + int64(o.start(c.offset[i])),
		Fields: record.Fields[:0], Raw: scan.View(r.raw),
	}
	if c.pod[i] != 0 {
		pod := &r.ix.pods[c.pod[i]-1]
		record.Namespace, record.Pod, record.PodUID = pod.Namespace, pod.Name, pod.UID
	}
	switch {
	case err != nil:
	case src.Kind == bundle.Events:
		r.decoder.DecodeEvent(r.raw, record)
	default:
		r.decoder.Decode(r.raw, src.dialect, record)
	}
	return record, err
}

// load leaves a record's bytes in r.raw.
func (r *Reader) load(id uint32, maxBytes int) (o *origin, err error) {
	if o, _ = r.ix.startOf(id); o.exported || o.source.Kind == bundle.Events {
		maxBytes = math.MaxInt // their messages can come last
	}
	r.raw, err = r.ix.appendSpans(r.raw[:0], id, maxBytes)
	r.cut = len(r.raw) >= maxBytes
	return o, err
}

func (ix *Index) appendSpans(dst []byte, id uint32, maxBytes int) ([]byte, error) {
	c, i := ix.locate(id)
	o, start := ix.startOf(id)
	data, out := o.source.Data, dst
	err := mmap.Guard(func() {
		out = append(out, data[start:][:min(int(c.length[i]), maxBytes)]...)
		if c.state[i]&scattered == 0 {
			return
		}
		for _, span := range ix.furtherSpans(id) {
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
		return dst, ix.lost(o.source, err)
	}
	return out, nil
}

// lost notes that a source can no longer be read, and returns the error that says so.
func (ix *Index) lost(src *source, err error) error {
	ix.ledger.damaged(src.File, err.Error())
	return fmt.Errorf("%s: %w", src.Path, err)
}

func (ix *Index) furtherSpans(id uint32) []furtherSpan {
	p := ix.pieces[sort.Search(len(ix.pieces), func(n int) bool { return ix.pieces[n].end() > int(id) })]
	record := id - uint32(p.first)
	from := sort.Search(len(p.further), func(n int) bool { return p.further[n].record >= record })
	to := sort.Search(len(p.further), func(n int) bool { return p.further[n].record > record })
	return p.further[from:to]
}
