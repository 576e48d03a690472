package format

import (
	"bytes"
	"encoding/base64"
	"strconv"
	"time"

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

// DecodeExported fills r from a line of braid's own JSONL. Text and Fields come from its Raw.
func (d *Decoder) DecodeExported(text []byte, r *model.Record) {
	d.exported = d.exported[:0]
	*r = model.Record{Fields: r.Fields}
	var binaryRaw []byte
	for m := jsonwalk.Members(text); m.Next(); {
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
		case "severity":
			r.Severity = level.Named(m.Value)
		case "line":
			r.Line, _ = strconv.Atoi(scan.View(m.Value))
		case "offset":
			r.Offset, _ = strconv.ParseInt(scan.View(m.Value), 10, 64)
		case "raw_base64":
			binaryRaw, _ = base64.StdEncoding.DecodeString(value)
		default:
			if field := exportedString(r, key); field != nil {
				*field = value
			}
		}
	}
	if len(binaryRaw) > 0 {
		r.Raw = scan.View(binaryRaw)
	}
	message, caller := r.Message, r.Caller
	// A slice does not state kinds. A container can be named events too, but its lines do not decode as one.
	if r.Component == EventsComponent && d.DecodeEvent(scan.BytesOf(r.Raw), r) {
		r.Kind = model.KindEvent
	} else if d.Decode(scan.BytesOf(r.Raw), Dialect{}, r); d.Header.Format == &payload.Audit {
		r.Kind = model.KindAudit
	}
	if r.Message != message { // it was edited, or read with a dialect
		r.Text = message
	}
	r.Message, r.Caller = message, caller
}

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
