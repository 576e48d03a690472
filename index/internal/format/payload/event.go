package payload

import (
	"strconv"
	"time"

	"braid/index/internal/format/logfmt"
	"braid/index/internal/objects"
	"braid/index/internal/scan"
	"braid/model"
)

// DecodeEvent is Decode for the text of a Kubernetes event. The message is "Reason: note" and the object that it is about.
func (d *Decoder) DecodeEvent(raw []byte, r *model.Record) bool {
	e, ok := objects.DecodeEvent(raw)
	r.Message, r.Text, r.Caller, r.Fields = scan.View(raw), scan.View(raw), "", r.Fields[:0]
	if !ok {
		return false
	}
	if r.Text = e.Message; e.Reason != "" {
		r.Text = e.Reason + ": " + e.Message
		r.Fields = append(r.Fields, model.Field{Key: "reason", Value: e.Reason})
	}
	count := ""
	if e.Count > 0 {
		count = strconv.Itoa(e.Count)
	}
	first := ""
	if !e.First.IsZero() && !e.First.Equal(e.Time) {
		first = e.First.UTC().Format(time.RFC3339)
	}
	d.pairs = d.pairs[:0]
	for _, f := range [...]model.Field{
		{Key: "kind", Value: e.Kind}, {Key: "namespace", Value: e.Namespace}, {Key: "name", Value: e.Name},
		{Key: "fieldPath", Value: e.FieldPath}, {Key: "count", Value: count}, {Key: "firstTimestamp", Value: first},
	} {
		if f.Value != "" {
			r.Fields, d.pairs = append(r.Fields, f), logfmt.AppendField(d.pairs, f.Key, f.Value)
		}
	}
	d.finishMessage(nil, r)
	return true
}
