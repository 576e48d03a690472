package payload

import (
	"bytes"

	"braid/index/internal/format/logfmt"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// Decoder finds the message and fields of a record. The strings that it sets point into the record's
// text and into its own buffers, and hold until the next call. The zero value is ready.
type Decoder struct{ message, pairs, values []byte }

// Decode sets r's Message, Text, Fields and Caller from a header whose Body is that of the whole record. It reuses r.Fields.
func (d *Decoder) Decode(h *Header, r *model.Record) {
	d.pairs, d.values = d.pairs[:0], d.values[:0]
	r.Message, r.Text, r.Caller, r.Fields = scan.View(h.Body), scan.View(h.Body), scan.View(h.Caller), r.Fields[:0]
	if h.Format != nil && h.Format.decode != nil {
		h.Format.decode(d, h.Body, r)
	}
	if r.Message == "" {
		r.Message = scan.View(h.Body)
	}
}

func (d *Decoder) unescape(value []byte, isQuoted bool) string {
	if !isQuoted || bytes.IndexByte(value, '\\') < 0 {
		return scan.View(value)
	}
	start := len(d.values)
	d.values = jsonwalk.AppendUnescaped(d.values, value)
	return scan.View(d.values[start:])
}

// finishMessage joins r.Text, the pairs gathered so far, and whatever followed them.
func (d *Decoder) finishMessage(rest []byte, r *model.Record) {
	d.message = append(d.message[:0], r.Text...)
	if len(d.pairs) > 0 {
		d.message = append(logfmt.AppendSpace(d.message), d.pairs...)
	}
	if len(scan.TrimIndent(rest)) > 0 {
		if jsonwalk.SkipSpace(rest, 0) == 0 {
			d.message = logfmt.AppendSpace(d.message)
		}
		d.message = append(d.message, rest...)
	}
	r.Message = scan.View(d.message)
}
