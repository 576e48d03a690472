package ingest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
	"braid/index/internal/objects"
	"braid/model"
)

// beforeScheduling are the reasons of events about a pod that has no node yet.
var beforeScheduling = []string{"FailedScheduling", "TriggeredScaleUp", "NotTriggerScaleUp", "FailedScaleUp", "Nominated", "SchedulingGated"}

// stampOf is for an event or a state record. Those borrow no time from their neighbours, which are in no order.
func stampOf(t time.Time, inferred bool) stamp.Stamp {
	when := stamp.Stamp{Nanos: stamp.Undated, Kind: stamp.Absolute, Digits: 9}
	if !t.IsZero() {
		when.Nanos = stamp.Nanos(t)
	}
	if inferred {
		when.Kind = stamp.None
	}
	return when
}

func (w *worker) readEvents(s *bundle.Source) {
	w.begin(s, format.Span{End: len(s.Data)})
	for e, err := range objects.ScanEvents(s.Data) {
		if err != nil {
			w.loader.noteDamage(s, err.Error())
			break
		}
		if span := (format.Span{Start: e.Offset, End: e.Offset + e.Length}); !w.refuses(s, span, nil) {
			w.addEvent(s, &e, span, stampOf(e.Time, false))
		}
	}
}

func (w *worker) addEvent(s *bundle.Source, e *objects.Event, span format.Span, when stamp.Stamp) {
	key := Origin{
		SourceID: s.ID, OffsetHigh: uint32(span.Start >> 32),
		Kind: model.KindEvent, Node: e.Host, Component: format.EventsComponent, Subsystem: e.Reporter, Namespace: e.Namespace,
	}
	var name, uid string
	switch e.Kind {
	case "Pod":
		name, uid = e.Name, e.UID
		_, container, _ := strings.Cut(e.FieldPath, "{") // spec.containers{name}
		key.Container = strings.TrimSuffix(container, "}")
		key.Unscheduled = slices.Contains(beforeScheduling, e.Reason)
		if _, node, found := strings.Cut(e.Message, " to "); found && e.Reason == "Scheduled" && !strings.Contains(node, " ") {
			key.Node = node // a pod that took the name later may be elsewhere
		}
	case "Node":
		key.Node = cmp.Or(e.Host, e.Name)
	}
	record := uint32(len(w.rows))
	w.scanner.AboutOnly(e.Namespace, name, uid, s.Data[span.Start:span.End])
	pod, _ := w.scanner.Finish(record)
	w.piece.Indirect = append(w.piece.Indirect, record)
	w.add(span, e.Line, when, format.EventSeverity(e), w.loader.origins.intern(key), pod)
}
