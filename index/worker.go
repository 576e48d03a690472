package index

import (
	"cmp"
	"fmt"
	"strings"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/objects"
	"braid/index/internal/pods"
	"braid/model"
)

// worker turns pieces into rows. It reuses its buffers, so a record costs no allocation.
type worker struct {
	load    *load
	parser  format.Parser
	decoder format.Decoder
	scanner *pods.Scanner
	record  model.Record

	piece    *piece
	rows     []row
	byLabels []uint32 // 1 + the origin of each of the parser's labels, for a record with nothing more
	varied   map[variedOrigin]uint32
}

// variedOrigin is a parser's labels together with a container, or with an offset past 4 GiB.
type variedOrigin struct {
	labels, offsetHigh uint32
	container          string
}

func newWorker(l *load) *worker {
	return &worker{load: l, scanner: pods.NewScanner(l.keys), varied: map[variedOrigin]uint32{}}
}

func (w *worker) begin(s *bundle.Source, span format.Span) {
	w.piece, w.rows = &piece{source: s.ID, Span: span}, w.rows[:0]
}

func (w *worker) finish() *piece {
	w.piece.notes = w.scanner.TakeNotes()
	return w.piece
}

func (w *worker) add(span format.Span, line int, stamp format.Stamp, severity model.Severity, origin uint32, pod pods.Key) {
	w.rows = append(w.rows, row{})
	r := &w.rows[len(w.rows)-1]
	r.time, r.offset, r.length, r.line = stamp.Nanos, uint32(span.Start), uint32(span.End-span.Start), uint32(line)
	r.origin, r.pod, r.state = origin, uint32(pod), newState(severity, stamp)
	w.piece.stampKinds |= 1 << stamp.Kind
	w.piece.wholeSeconds = w.piece.wholeSeconds || r.state&wholeSecond != 0
}

func (w *worker) readLines(j job, to format.Position) *piece {
	s := j.source
	w.begin(s, format.Span{Start: j.from.Offset, End: to.Offset})
	w.parser.Parse(s.Data, j.from, to, j.dialect)
	w.piece.newlines = w.parser.Newlines
	w.byLabels = append(w.byLabels[:0], make([]uint32, len(w.parser.Labels))...)
	clear(w.varied)
	mayBeTooLong := int64(to.Offset-j.from.Offset) > w.load.limits.RecordLength
	for i := range w.parser.Entries {
		e := &w.parser.Entries[i]
		further := w.parser.Further(e)
		if mayBeTooLong && w.refuses(s, e.Span, further) {
			continue
		}
		record := uint32(len(w.rows))
		if e.Traits&format.Exported != 0 {
			w.addExported(s, e)
		} else {
			w.addEntry(s, e, j.dialect)
		}
		if e.Traits&(format.Scattered|format.Encoded|format.Exported) != 0 {
			w.piece.indirect = append(w.piece.indirect, record)
		}
		for _, span := range further {
			w.piece.further = append(w.piece.further, furtherSpan{record, span})
			w.rows[record].state |= scattered
		}
	}
	return w.finish()
}

func (w *worker) refuses(s *bundle.Source, first format.Span, further []format.Span) bool {
	length := first.End - first.Start
	for _, span := range further {
		length += span.End - span.Start
	}
	if int64(length) <= w.load.limits.RecordLength {
		return false
	}
	w.load.noteDamage(s, fmt.Sprintf("records longer than %d bytes were left out; raise the limit with --max record-length=SIZE", w.load.limits.RecordLength))
	return true
}

func (w *worker) addEntry(s *bundle.Source, e *format.Entry, dialect format.Dialect) {
	text := w.parser.Raw(s.Data, e)
	if e.Traits&(format.Encoded|format.Escaped) != 0 {
		w.scanner.ScanIDs(text)
		text = w.decoder.Payload(text, dialect)
	}
	if w.parser.Labels[e.Labels].Program == "crio" {
		w.scanner.ScanRuntime(text)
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
		return w.load.origins.intern(originKey{
			sourceID: s.ID, offsetHigh: high, container: string(container),
			node: labels.Host, component: labels.Program, subsystem: labels.Subsystem,
		})
	}
	if len(container) == 0 && high == uint32(w.piece.Start>>32) {
		if w.byLabels[e.Labels] == 0 {
			w.byLabels[e.Labels] = 1 + intern()
		}
		return w.byLabels[e.Labels] - 1
	}
	id, ok := w.varied[variedOrigin{e.Labels, high, string(container)}]
	if !ok {
		id = intern()
		w.varied[variedOrigin{e.Labels, high, string(container)}] = id
	}
	return id
}

func (w *worker) addExported(s *bundle.Source, e *format.Entry) {
	r := &w.record
	w.decoder.DecodeExported(s.Data[e.Start:e.End], r)
	w.scanner.AboutOnly(r.Namespace, r.Pod, r.PodUID, []byte(r.Raw))
	pod, _ := w.scanner.Finish(uint32(len(w.rows)))
	origin := w.load.origins.intern(originKey{
		sourceID: s.ID, offsetHigh: uint32(e.Start >> 32), exported: true, path: r.Source,
		node: r.Node, component: r.Component, subsystem: r.Subsystem,
		namespace: r.Namespace, container: r.Container,
	})
	w.add(e.Span, int(e.Line), e.Stamp, r.Severity, origin, pod)
}

func (w *worker) readEvents(s *bundle.Source) *piece {
	w.begin(s, format.Span{End: len(s.Data)})
	for e, err := range objects.ScanEvents(s.Data) {
		if err != nil {
			w.load.noteDamage(s, err.Error())
			break
		}
		if span := (format.Span{Start: e.Offset, End: e.Offset + e.Length}); !w.refuses(s, span, nil) {
			w.addEvent(s, &e, span)
		}
	}
	return w.finish()
}

func (w *worker) addEvent(s *bundle.Source, e *objects.Event, span format.Span) {
	key := originKey{
		sourceID: s.ID, offsetHigh: uint32(span.Start >> 32),
		node: e.Host, component: format.EventsComponent, subsystem: e.Reporter, namespace: e.Namespace,
	}
	var name, uid string
	switch e.Kind {
	case "Pod":
		name, uid = e.Name, e.UID
		_, container, _ := strings.Cut(e.FieldPath, "{") // spec.containers{name}
		key.container = strings.TrimSuffix(container, "}")
	case "Node":
		key.node = cmp.Or(e.Host, e.Name)
	}
	record := uint32(len(w.rows))
	w.scanner.AboutOnly(e.Namespace, name, uid, s.Data[span.Start:span.End])
	pod, _ := w.scanner.Finish(record)
	// An event borrows no time from its neighbours, which are in no order.
	stamp := format.Stamp{Nanos: format.Undated, Kind: format.Absolute, Digits: 9}
	if !e.Time.IsZero() {
		stamp.Nanos = toNanos(e.Time)
	}
	w.piece.indirect = append(w.piece.indirect, record)
	w.add(span, e.Line, stamp, format.EventSeverity(e), w.load.origins.intern(key), pod)
}
