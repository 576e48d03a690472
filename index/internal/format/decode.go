package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

var newline = []byte("\n")

// Decoder reads the message and fields of records. What it returns points into its input and its
// own buffers, and holds until the next call. The zero value is ready.
type Decoder struct {
	line
	first                                    wrapper
	joined, message, pairs, values, exported []byte
}

// Payload returns the lines of one record less their wrappers and colours, with partial lines joined.
func (d *Decoder) Payload(raw []byte, dialect Dialect) []byte {
	coloured := mayHoldColour(raw)
	if bytes.IndexByte(raw, '\n') < 0 {
		d.unwrap(raw, dialect, coloured)
		d.first = d.wrapper
		return d.payload
	}
	d.joined = d.joined[:0]
	prefixWidth, isFirst, partial := 0, true, true
	for text := range bytes.SplitSeq(raw, newline) {
		text = bytes.TrimSuffix(text, []byte("\r"))
		d.unwrap(text, dialect, coloured)
		if isFirst {
			d.first, isFirst = d.wrapper, false
			d.first.stream = append(d.values[:0], d.stream...)
			d.values = d.first.stream
		}
		if d.kind == journalWrapper {
			prefixWidth = len(text) - len(d.payload)
		} else if d.kind == noWrapper { // journalctl indents an entry's further lines to the width of its prefix
			d.payload = d.payload[min(prefixWidth, skipSpaces(d.payload, 0)):]
		}
		if !partial {
			d.joined = append(d.joined, '\n')
		}
		d.joined, partial = append(d.joined, d.payload...), d.partial
	}
	return d.joined
}

// readRecord leaves the header of a whole record in d.line.
func (d *Decoder) readRecord(raw []byte, dialect Dialect) {
	d.readFirstHeader(d.Payload(raw, dialect))
}

// readFirstHeader reads the header of what Payload has just returned.
func (d *Decoder) readFirstHeader(payload []byte) {
	d.wrapper = d.first
	firstLine, _, _ := bytes.Cut(payload, newline)
	d.readHeader(firstLine)
	d.body = trimEnd(payload[len(firstLine)-len(d.body):]) // a body always runs to the end of its line
}

// Decode sets r's Message, Text, Fields and Caller from the lines of one record. It reuses r.Fields.
func (d *Decoder) Decode(raw []byte, dialect Dialect, r *model.Record) {
	d.readRecord(raw, dialect)
	d.values = d.values[:0]
	r.Message, r.Text, r.Caller, r.Fields = scan.View(d.body), scan.View(d.body), scan.View(d.caller), r.Fields[:0]
	switch d.form {
	case klogForm:
		d.decodeKlog(d.body, r)
	case jsonForm:
		d.decodeJSON(d.body, r)
	case auditForm:
		d.decodeAudit(d.body, r)
	case logfmtForm:
		d.decodeLogfmt(d.body, r)
	case consoleForm:
		d.decodeConsole(d.body, r)
	case pairsForm:
		d.decodeTrailingPairs(d.body, r)
	}
	if r.Message == "" {
		r.Message = scan.View(d.body)
	}
}

func (d *Decoder) unescape(value []byte, isQuoted bool) string {
	if !isQuoted || bytes.IndexByte(value, '\\') < 0 {
		return scan.View(value)
	}
	start := len(d.values)
	d.values = appendUnescaped(d.values, value)
	return scan.View(d.values[start:])
}

// finishMessage joins r.Text, the pairs gathered so far, and whatever followed them.
func (d *Decoder) finishMessage(rest []byte, r *model.Record) {
	d.message = append(d.message[:0], r.Text...)
	if len(d.pairs) > 0 {
		d.message = append(appendSpace(d.message), d.pairs...)
	}
	if len(trimIndent(rest)) > 0 {
		if !isJSONSpace[rest[0]] {
			d.message = appendSpace(d.message)
		}
		d.message = append(d.message, rest...)
	}
	r.Message = scan.View(d.message)
}

// Signature returns what two copies of a record have in common however they were collected: a hash of
// its pid and payload, and its outermost stamp as written.
func (d *Decoder) Signature(raw []byte, dialect Dialect) (uint64, Stamp) {
	payload := d.Payload(raw, dialect)
	var sum uint64
	if d.first.kind == journalWrapper || d.first.kind == journalJSONWrapper {
		sum = scan.Hash(0, d.first.stream)
	}
	for text := range bytes.SplitSeq(payload, newline) {
		if text = bytes.TrimSpace(text); len(text) > 0 { // collectors differ in how they indent
			sum = scan.Hash(sum, text)
		}
	}
	if d.first.outer.Kind != NoStamp {
		return sum, d.first.outer
	}
	d.readFirstHeader(payload)
	return sum, d.inner
}
