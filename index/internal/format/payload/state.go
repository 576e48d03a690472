package payload

import (
	"braid/index/internal/format/logfmt"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// DecodeState is Decode for the line of a state record, and reports whether raw is one.
// Its text is the headline and then the object's own words, which are also the field "message".
func (d *Decoder) DecodeState(raw []byte, r *model.Record) bool {
	r.Message, r.Text, r.Caller, r.Fields = scan.View(raw), scan.View(raw), "", r.Fields[:0]
	d.pairs = d.pairs[:0]
	var headline, words string
	for m := jsonwalk.Members(raw); m.Next(); {
		field := model.Field{Key: string(m.Key), Value: m.Text()}
		switch field.Key {
		case "time", "level", "node", "pod", "uid": // the record has these itself
		case "msg":
			headline = field.Value
		case "message":
			words, r.Fields = field.Value, append(r.Fields, field)
		case "terminationMessage": // many lines, of which the message is one
			r.Fields = append(r.Fields, field)
		default:
			r.Fields, d.pairs = append(r.Fields, field), logfmt.AppendField(d.pairs, field.Key, field.Value)
		}
	}
	if _, isState := r.Field("aspect"); !isState || headline == "" {
		return false
	}
	if r.Text = headline; words != "" {
		r.Text += ": " + words
	}
	d.finishMessage(nil, r)
	return true
}
