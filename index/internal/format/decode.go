package format

import (
	"bytes"

	"braid/index/internal/format/colour"
	"braid/index/internal/format/envelope"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

var newline = []byte("\n")

// Decoder reads the message and fields of records. What it returns points into its input and its
// own buffers, and holds until the next call. The zero value is ready.
type Decoder struct {
	line
	fields                    payload.Decoder
	lines                     [][]byte
	joined, message, exported []byte

	SliceKeys SliceKeys // of the last line that DecodeExported read
}

// Payload returns the lines of one record less their wrappers and colours, with partial lines joined.
func (d *Decoder) Payload(raw []byte, dialect Dialect) []byte {
	coloured := colour.MayBeIn(raw)
	if bytes.IndexByte(raw, '\n') < 0 {
		d.unwrap(raw, dialect, coloured)
		return d.line.Payload
	}
	d.joined = d.joined[:0]
	prefixWidth, partial := 0, true
	lines := d.split(raw, &dialect)
	for _, text := range lines {
		d.unwrap(text, dialect, coloured)
		if d.Kind == wrapper.Journal && !d.escaped {
			prefixWidth = len(text) - len(d.line.Payload)
		} else if d.Kind == wrapper.None { // journalctl indents an entry's further lines to the width of its prefix
			d.line.Payload = d.line.Payload[min(prefixWidth, scan.SkipSpaces(d.line.Payload, 0)):]
		}
		if !partial {
			d.joined = append(d.joined, '\n')
		}
		d.joined, partial = append(d.joined, d.line.Payload...), d.Partial
	}
	if len(lines) > 1 {
		d.unwrap(lines[0], dialect, coloured) // the later lines have written over its buffers
	}
	return d.joined
}

// split returns the lines of a record, or its envelopes. There is at least one.
func (d *Decoder) split(raw []byte, dialect *Dialect) [][]byte {
	d.lines = d.lines[:0]
	if !dialect.Envelope.IsExport() {
		for text := range bytes.SplitSeq(raw, newline) {
			d.lines = append(d.lines, bytes.TrimSuffix(text, []byte("\r")))
		}
		return d.lines
	}
	s := d.envelopeReader(&dialect.Envelope).SplitRecords(raw)
	for record, ok := s.Next(); ok; record, ok = s.Next() {
		d.lines = append(d.lines, raw[record.Start:record.End])
	}
	if len(d.lines) == 0 {
		d.lines = append(d.lines, raw)
	}
	return d.lines
}

// readRecord leaves the header of a whole record in d.line.
func (d *Decoder) readRecord(raw []byte, dialect Dialect) {
	d.readFirstHeader(d.Payload(raw, dialect))
}

// readFirstHeader reads the header of what Payload has just returned.
func (d *Decoder) readFirstHeader(text []byte) {
	firstLine, _, _ := bytes.Cut(text, newline)
	d.readHeader(firstLine)
	d.Body = scan.TrimEnd(text[len(firstLine)-len(d.Body):]) // a body always runs to the end of its line
}

// Decode sets r's Message, Text, Fields and Caller from the lines of one record. It reuses r.Fields.
func (d *Decoder) Decode(raw []byte, dialect Dialect, r *model.Record) {
	if dialect.Envelope.Syntax != envelope.None {
		d.envelopeReader(&dialect.Envelope).KeepFields = true
	}
	d.readRecord(raw, dialect)
	d.fields.Decode(&d.Header, r)
	if d.enclosed && len(d.reader.Fields) > 0 {
		d.addEnvelopeFields(r)
	}
}

// Signature returns what two copies of a record have in common however they were collected: a hash of
// its pid and payload, and its outermost stamp as written.
func (d *Decoder) Signature(raw []byte, dialect Dialect) (uint64, stamp.Stamp) {
	joined := d.Payload(raw, dialect)
	var sum uint64
	if d.Kind == wrapper.Journal || d.Kind == wrapper.JournalJSON {
		sum = scan.Hash(0, d.Stream)
	}
	for text := range bytes.SplitSeq(joined, newline) {
		if text = bytes.TrimSpace(text); len(text) > 0 { // collectors differ in how they indent
			sum = scan.Hash(sum, text)
		}
	}
	if d.Outer.Kind != stamp.None {
		return sum, d.Outer
	}
	d.readFirstHeader(joined)
	return sum, d.Inner
}
