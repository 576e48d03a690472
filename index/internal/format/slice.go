package format

import (
	"bytes"
	"encoding/base64"
	"strconv"
	"time"

	"braid/index/internal/format/envelope"
	"braid/index/internal/format/level"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// NewerVersion returns the format version of a slice that a later braid wrote, and "" for any other data.
func NewerVersion(data []byte) string {
	start := bytes.TrimPrefix(data[:min(len(data), payload.LongestHeader)], byteOrderMark)
	if scan.At(start, 0) != '{' {
		return ""
	}
	version := jsonwalk.Member(start, "braid")
	if n, err := strconv.Atoi(scan.View(version)); err != nil || n <= model.FormatVersion {
		return ""
	}
	return string(version)
}

// SliceKeys is what a line of a slice holds beside its record.
type SliceKeys struct {
	Whole      bool // the line was not cut off
	Marked     bool
	Note       string
	PodAliases []string

	// Only on a slice's first line.
	Records int
	Summary string
}

// DecodeExported fills r, and d.SliceKeys, from a line of braid's own JSONL. Text and Fields come from its Raw.
func (d *Decoder) DecodeExported(text []byte, r *model.Record) {
	d.exported = d.exported[:0]
	*r = model.Record{Fields: r.Fields}
	var binaryRaw []byte
	keys := &d.SliceKeys
	*keys = SliceKeys{PodAliases: keys.PodAliases[:0]}
	var kind string
	m := jsonwalk.Members(text)
	for m.Next() {
		value := ""
		if m.IsString {
			start := len(d.exported)
			d.exported = jsonwalk.AppendUnescaped(d.exported, m.Value)
			value = scan.View(d.exported[start:])
		}
		switch key := scan.View(m.Key); key {
		case "time":
			if when, end := stamp.ReadISO(m.Value); end > 0 {
				r.Time = time.Unix(0, when.Nanos).UTC()
			}
		case "time_inferred":
			r.TimeInferred = string(m.Value) == "true"
		case "shift":
			r.Shift, _ = time.ParseDuration(value)
		case "severity":
			r.Severity = level.Named(m.Value)
		case "line":
			r.Line, _ = strconv.Atoi(scan.View(m.Value))
		case "offset":
			r.Offset, _ = strconv.ParseInt(scan.View(m.Value), 10, 64)
		case "raw_base64":
			binaryRaw, _ = base64.StdEncoding.DecodeString(value)
		case "kind":
			kind = value
		case "note":
			keys.Marked, keys.Note = m.IsString, value
		case "pod_aliases":
			for aliases := jsonwalk.Items(m.Value); aliases.Next(); {
				keys.PodAliases = append(keys.PodAliases, scan.View(aliases.Value))
			}
		case "slice_records":
			keys.Records, _ = strconv.Atoi(scan.View(m.Value))
		case "slice_summary":
			keys.Summary = value
		default:
			if field := exportedString(r, key); field != nil {
				*field = value
			}
		}
	}
	keys.Whole = m.Closed()
	if len(binaryRaw) > 0 {
		r.Raw = scan.View(binaryRaw)
	}
	message, caller := r.Message, r.Caller
	if kind == "" && KindMayBeGuessed(r) {
		kind = model.KindEvent.String()
	}
	if kind == model.KindEvent.String() && d.DecodeEvent(scan.BytesOf(r.Raw), r) {
		r.Kind = model.KindEvent
	} else if kind == model.KindState.String() && d.DecodeState(scan.BytesOf(r.Raw), r) {
		r.Kind = model.KindState
	} else if d.Decode(scan.BytesOf(r.Raw), Dialect{}, r); kind == model.KindAudit.String() || kind == "" && d.Header.Format == &payload.Audit {
		r.Kind = model.KindAudit
	}
	if r.Message != message && r.Kind == model.KindLog {
		d.Decode(scan.BytesOf(r.Raw), Dialect{Envelope: envelope.Detect(scan.BytesOf(r.Raw))}, r)
	}
	if r.Message != message { // it was edited, or its raw text does not show its dialect
		r.Text = message
	}
	r.Message, r.Caller = message, caller
}

// KindMayBeGuessed reports whether a slice must say that r is only a log's line. The first slices stated no kind,
// so a record without one is taken for an event where its component and its text allow.
func KindMayBeGuessed(r *model.Record) bool { return r.Component == EventsComponent }

func exportedString(r *model.Record, key string) *string {
	switch key {
	case "node":
		return &r.Node
	case "namespace":
		return &r.Namespace
	case "pod":
		return &r.Pod
	case "pod_uid":
		return &r.PodUID
	case "container":
		return &r.Container
	case "component":
		return &r.Component
	case "subsystem":
		return &r.Subsystem
	case "caller":
		return &r.Caller
	case "message":
		return &r.Message
	case "source":
		return &r.Source
	case "raw":
		return &r.Raw
	}
	return nil
}
