package objects

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"
)

// ScanEvents yields, in order and without overlap, the events of a YAML or JSON list or of a single event.
// It passes over those of a list in flow style, which have no text of their own; Read gives them.
// Its strings share no memory with data. The error is for text that is cut off or malformed, and comes last.
func ScanEvents(data []byte) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		var offset, line int
		more := true
		err := scanAll(data, decodeEvent, func(event Event, text []byte) bool {
			if text == nil {
				return true
			}
			event.Offset, event.Length = offsetIn(data, text), len(text)
			line += bytes.Count(data[offset:event.Offset], []byte("\n"))
			offset, event.Line = event.Offset, line
			more = yield(event, nil)
			return more
		})
		if more && err != nil {
			yield(Event{}, err)
		}
	}
}

// DecodeEvent reads the text of one event, as ScanEvents delimited it.
func DecodeEvent(raw []byte) (Event, bool) {
	if !bytes.HasSuffix(raw, []byte("}")) {
		raw = append(slices.Clip(raw), '\n') // YAML that ends within a line is checked for a cut, at twenty times the cost
	}
	for event, err := range ScanEvents(raw) {
		return event, err == nil
	}
	return Event{}, false
}

// decodeEvent knows each field by its names in both core/v1 and events.k8s.io/v1.
func decodeEvent(v Value) (e Event, wanted bool) {
	var kind, controller, instance string
	var last, happened, created, observed time.Time
	for key, field := range v.Fields {
		switch string(key) {
		case "kind":
			kind = field.Str()
		case "lastTimestamp", "deprecatedLastTimestamp":
			last = field.Time()
		case "eventTime":
			happened = field.Time()
		case "firstTimestamp", "deprecatedFirstTimestamp":
			e.First = field.Time()
		case "metadata":
			if last.IsZero() {
				created = field.Time("creationTimestamp")
			}
		case "namespace": // Insights keeps no more than this of what an event is about
			e.Namespace = cmp.Or(e.Namespace, field.Str())
		case "type":
			e.Type = field.Str()
		case "reason":
			e.Reason = field.Str()
		case "message", "note":
			e.Message = strings.TrimRight(field.Str(), whitespace)
		case "count", "deprecatedCount":
			e.Count = max(e.Count, field.count())
		case "series":
			e.Count, observed = max(e.Count, field.Int("count")), field.Time("lastObservedTime")
		case "involvedObject", "regarding":
			e.decodeSubject(field)
		case "source", "deprecatedSource":
			e.Reporter, e.Host = field.Str("component"), field.Str("host")
		case "reportingComponent", "reportingController":
			controller = field.Str()
		case "reportingInstance":
			instance = field.Str()
		}
	}
	for _, t := range [...]time.Time{created, e.First, happened, last} {
		if !t.IsZero() {
			e.Time = t
		}
	}
	if observed.After(e.Time) {
		e.First, e.Time = cmp.Or(e.First, e.Time), observed
	}
	e.Reporter = cmp.Or(e.Reporter, controller)
	if e.Host == "" && strings.HasSuffix(e.Reporter, "kubelet") {
		e.Host = instance
	}
	return e, kind == "Event" || kind == "" && (e.Reason != "" || e.Message != "")
}

func (e *Event) decodeSubject(v Value) {
	for key, field := range v.Fields {
		switch string(key) {
		case "kind":
			e.Kind = field.Str()
		case "namespace":
			e.Namespace = field.Str()
		case "name":
			e.Name = field.Str()
		case "uid":
			e.UID = field.Str()
		case "fieldPath":
			e.FieldPath = field.Str()
		}
	}
}
