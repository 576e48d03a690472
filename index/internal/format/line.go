// Package format turns the bytes of a log into records.
//
// A line is a wrapper (a journal prefix, CRI, Docker's JSON, the API's stamp, or none) round a payload
// (klog, JSON, logfmt, ...). Both are decided line by line, because real files mix them.
// A whole source may also have an envelope round each line: an export, a tool's prefix or a team's format.
//
// Indexing keeps no text: Cut divides a source into pieces, and Parser frames a piece's lines, reads
// their headers and groups them into entries. Decoder reads one record's message and fields on demand.
package format

import (
	"bytes"
	"cmp"

	"braid/index/internal/format/colour"
	"braid/index/internal/format/envelope"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

// line is one line, read. Its slices point into the source or into its own buffers.
type line struct {
	wrapper.Wrapper
	payload.Header
	enclosure

	dateOrder stamp.Order
	plain     []byte // the line less its colours
	child     []byte // a supervised line, unescaped
}

// read takes text apart. mayBeColoured may be false only where colour.MayBeIn is.
func (l *line) read(text []byte, dialect Dialect, mayBeColoured bool) {
	l.unwrap(text, dialect, mayBeColoured)
	l.readHeader(l.Payload)
}

func (l *line) unwrap(text []byte, dialect Dialect, mayBeColoured bool) {
	l.dateOrder, l.enclosed, l.declared, l.escaped, l.writerKey = dialect.DateOrder, false, false, false, 0
	l.Encoded = (mayBeColoured && colour.MayBeIn(text) || colour.Starts(text)) && !dialect.Envelope.IsExport()
	if l.Encoded && !wrapper.IsSlice(text) {
		l.plain = colour.AppendStripped(l.plain[:0], text)
		text = l.plain
	}
	if dialect.NoBreakSpaces && bytes.Contains(text, noBreakSpace) {
		text, l.Encoded = bytes.ReplaceAll(text, noBreakSpace, []byte(" ")), true
	}
	node, text := cutNodePrefix(text, dialect.NodePrefixed)
	if dialect.Envelope.Syntax == envelope.None {
		l.Wrapper.Read(text)
	} else {
		l.unwrapEnvelope(text, &dialect.Envelope)
	}
	if node != nil {
		l.Host = node
	}
	if !l.Encoded && colour.Starts(l.Payload) {
		l.plain = colour.AppendStripped(l.plain[:0], l.Payload)
		l.Payload, l.Encoded = l.plain, true
	}
	if mayBeSupervised(l.Payload) {
		l.unwrapSupervised()
	} else if string(l.Program) == "microshift" {
		l.cutComponentPrefix()
	}
}

func (l *line) readHeader(text []byte) {
	if l.Kind == wrapper.Slice {
		l.Header = payload.Header{Body: text}
		return
	}
	l.Header.Read(text, payload.Outer{
		ExactStamp: l.Outer.Kind > stamp.Uptime && l.Outer.Digits > 0,
		OnlyStamp:  l.Kind == wrapper.Timestamp && l.Stream == nil && l.Outer.Digits < 9,
		DateOrder:  l.dateOrder,
	})
	if l.enclosed {
		l.completeHeader()
	}
}

var noBreakSpace = []byte(scan.NoBreakSpace)

// hasHeader reports whether the payload has a stamp, a level or a structure.
func (l *line) hasHeader() bool { return l.Grouping != payload.Undeclared }

// stamp is the outermost stamp, with the payload's fraction where it has none of its own.
func (l *line) stamp() stamp.Stamp {
	if l.Outer.Kind <= stamp.Uptime && l.Inner.Kind > l.Outer.Kind {
		return l.Inner
	}
	return l.Outer.RefinedBy(l.Inner)
}

// level is the payload's severity, or else the wrapper's.
func (l *line) level() model.Severity { return cmp.Or(l.Severity, l.Priority) }
