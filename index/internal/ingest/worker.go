package ingest

import (
	"cmp"
	"fmt"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
	"braid/index/internal/pods"
	"braid/index/internal/scan"
	"braid/model"
)

// worker turns pieces into rows. It reuses its buffers, so a record costs no allocation.
type worker struct {
	loader  *Loader
	parser  format.Parser
	decoder format.Decoder
	scanner *pods.Scanner
	record  model.Record

	piece    *Piece
	rows     []row
	byLabels []labelled        // for each of the parser's labels
	varied   map[uint64]uint32 // origins with a container, or with an offset past 4 GiB, by hash
}

// labelled is what follows from a record's labels alone.
type labelled struct {
	origin    uint32 // 1 + the origin of a record with nothing more, once there has been one
	isRuntime bool
}

func newWorker(l *Loader) *worker {
	return &worker{loader: l, scanner: pods.NewScanner(l.parsed.Keys), varied: map[uint64]uint32{}}
}

func (w *worker) begin(s *bundle.Source, span format.Span) {
	w.piece, w.rows = &Piece{SourceID: s.ID, Span: span}, w.rows[:0]
}

func (w *worker) add(span format.Span, line int, when stamp.Stamp, severity model.Severity, origin uint32, pod pods.Key) {
	flags := newFlags(severity, when)
	w.rows = append(w.rows, row{when.Nanos, uint32(span.Start), uint32(span.End - span.Start), uint32(line), origin, pod, flags})
	w.piece.StampKinds |= 1 << (when.Kind & 7)
	if flags&WholeSecond != 0 {
		w.piece.WholeSeconds = true
	}
}

func (w *worker) readLines(j job, to format.Position) {
	s := j.source
	w.begin(s, format.Span{Start: j.from.Offset, End: to.Offset})
	w.byLabels = w.byLabels[:0]
	clear(w.varied)
	w.scanner.Follow(w.parser.Landmarks())
	for batch := range w.parser.Parse(s.Data, j.from, to, j.dialect) {
		for _, labels := range w.parser.Labels[len(w.byLabels):] {
			w.byLabels = append(w.byLabels, labelled{isRuntime: labels.Program == "crio"})
		}
		w.addEntries(j, batch)
	}
	w.piece.Newlines, w.piece.Doubts = w.parser.Newlines, w.parser.Doubts
}

func (w *worker) addEntries(j job, entries []format.Entry) {
	s := j.source
	isSmall := int64(w.piece.End-w.piece.Start) <= w.loader.opts.RecordLength && w.piece.Start>>32 == w.piece.End>>32
	for i := range entries {
		e := &entries[i]
		if known := w.byLabels[e.Labels]; e.Traits == 0 && known.origin != 0 && !known.isRuntime && isSmall {
			w.addPlain(s, e, known.origin-1)
			continue
		}
		further := w.parser.Further(e)
		if !isSmall && w.refuses(s, e.Span, further) {
			continue
		}
		record := uint32(len(w.rows))
		if e.Traits&format.Exported != 0 {
			w.addExported(s, e)
		} else {
			w.addEntry(s, e, j.dialect)
		}
		if e.Traits&(format.Scattered|format.Encoded|format.Exported) != 0 {
			w.piece.Indirect = append(w.piece.Indirect, record)
		}
		for _, span := range further {
			w.piece.Further = append(w.piece.Further, FurtherSpan{record, span})
			w.rows[record].flags |= Scattered
		}
	}
}

// addPlain is addEntry for most records: one stretch of text, with labels that this piece has had before.
func (w *worker) addPlain(s *bundle.Source, e *format.Entry, origin uint32) {
	var pod pods.Key
	if w.scanner.HasLandmarkBefore(e.End) {
		var container []byte
		w.scanner.ScanSurveyed(s.Data[e.Start:e.End], e.Start)
		pod, container = w.scanner.Finish(uint32(len(w.rows)))
		if len(container) > 0 {
			origin = w.originOf(s, e, container)
		}
	}
	w.add(e.Span, int(e.Line), e.Stamp, e.Severity, origin, pod)
}

func (w *worker) refuses(s *bundle.Source, first format.Span, further []format.Span) bool {
	length := first.End - first.Start
	for _, span := range further {
		length += span.End - span.Start
	}
	if int64(length) <= w.loader.opts.RecordLength {
		return false
	}
	w.loader.noteDamage(s, fmt.Sprintf("records longer than %d bytes were left out; raise the limit with --max record-length=SIZE", w.loader.opts.RecordLength))
	return true
}

func (w *worker) addEntry(s *bundle.Source, e *format.Entry, dialect format.Dialect) {
	text := w.parser.Raw(s.Data, e)
	if e.Traits&(format.Encoded|format.Escaped) != 0 {
		w.scanner.ScanIDs(text)
		text = w.parser.Payload(e, text, dialect)
	}
	if w.byLabels[e.Labels].isRuntime {
		w.scanner.ScanRuntime(text)
	}
	if e.Traits == 0 {
		w.scanner.ScanSurveyed(text, e.Start)
	} else {
		w.scanner.Scan(text)
	}
	pod, container := w.scanner.Finish(uint32(len(w.rows)))
	w.add(e.Span, int(e.Line), e.Stamp, e.Severity, w.originOf(s, e, container), pod)
}

func (w *worker) originOf(s *bundle.Source, e *format.Entry, container []byte) uint32 {
	high := uint32(e.Start >> 32)
	intern := func() uint32 {
		labels := w.parser.Labels[e.Labels]
		return w.loader.origins.intern(Origin{
			SourceID: s.ID, OffsetHigh: high, Container: cmp.Or(labels.Container, string(container)),
			Namespace: labels.Namespace, Pod: labels.Pod, UID: labels.UID,
			Kind: labels.Kind, Node: labels.Host, Component: labels.Program, Subsystem: labels.Subsystem,
		})
	}
	if len(container) == 0 && high == uint32(w.piece.Start>>32) {
		if w.byLabels[e.Labels].origin == 0 {
			w.byLabels[e.Labels].origin = 1 + intern()
		}
		return w.byLabels[e.Labels].origin - 1
	}
	key := scan.Hash(uint64(e.Labels)<<32|uint64(high), container)
	id, ok := w.varied[key]
	if !ok {
		id = intern()
		w.varied[key] = id
	}
	return id
}
