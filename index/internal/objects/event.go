package objects

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"strings"
	"time"
)

// ScanEvents yields, in order and without overlap, the events of a YAML or JSON list or of a single event.
// Its strings share no memory with data. The error is for text that is cut off or malformed, and comes last.
func ScanEvents(data []byte) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		var offset, line int
		var unplaced error
		more := true
		err := scan(data, decodeEvent, func(event Event, text []byte) bool {
			if text == nil {
				unplaced = errors.New("a list of events is not in block-style YAML; save it with -o yaml or -o json")
				return true
			}
			event.Offset, event.Length = offsetIn(data, text), len(text)
			line += bytes.Count(data[offset:event.Offset], []byte("\n"))
			offset, event.Line = event.Offset, line
			more = yield(event, nil)
			return more
		})
		if err = cmp.Or(err, unplaced); more && err != nil {
			yield(Event{}, err)
		}
	}
}

// DecodeEvent reads the text of one event, as ScanEvents delimited it.
func DecodeEvent(raw []byte) (Event, bool) {
	for event, err := range ScanEvents(raw) {
		return event, err == nil
	}
	return Event{}, false
}

// decodeEvent knows each field by its names in both core/v1 and events.k8s.io/v1.
func decodeEvent(v value) (e Event, wanted bool) {
	var kind, controller, instance string
	var last, happened, created time.Time
	for key, field := range v.fields {
		switch string(key) {
		case "kind":
			kind = field.scalar()
		case "lastTimestamp", "deprecatedLastTimestamp":
			last = field.time()
		case "eventTime":
			happened = field.time()
		case "firstTimestamp", "deprecatedFirstTimestamp":
			e.First = field.time()
		case "metadata":
			if last.IsZero() {
				created = decodeMetadata(field).Created
			}
		case "type":
			e.Type = field.scalar()
		case "reason":
			e.Reason = field.scalar()
		case "message", "note":
			e.Message = strings.TrimRight(field.scalar(), whitespace)
		case "count", "deprecatedCount":
			e.Count = max(e.Count, field.count())
		case "series":
			for key, field := range field.fields {
				if string(key) == "count" {
					e.Count = max(e.Count, field.count())
				}
			}
		case "involvedObject", "regarding":
			e.decodeSubject(field)
		case "source", "deprecatedSource":
			e.Reporter, e.Host = field.lookup("component"), field.lookup("host")
		case "reportingComponent", "reportingController":
			controller = field.scalar()
		case "reportingInstance":
			instance = field.scalar()
		}
	}
	for _, t := range [...]time.Time{created, e.First, happened, last} {
		if !t.IsZero() {
			e.Time = t
		}
	}
	e.Reporter = cmp.Or(e.Reporter, controller)
	if e.Host == "" && strings.HasSuffix(e.Reporter, "kubelet") {
		e.Host = instance
	}
	return e, kind == "Event" || kind == "" && (e.Reason != "" || e.Message != "")
}

func (e *Event) decodeSubject(v value) {
	for key, field := range v.fields {
		switch string(key) {
		case "kind":
			e.Kind = field.scalar()
		case "namespace":
			e.Namespace = field.scalar()
		case "name":
			e.Name = field.scalar()
		case "uid":
			e.UID = field.scalar()
		case "fieldPath":
			e.FieldPath = field.scalar()
		}
	}
}
