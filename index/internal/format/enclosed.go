package format

import (
	"bytes"
	"cmp"

	"braid/index/internal/format/colour"
	"braid/index/internal/format/envelope"
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

// enclosure is what an envelope or a supervisor says of a line, beyond what a wrapper can.
type enclosure struct {
	reader    *envelope.Reader   // made on first use
	inherited *envelope.Envelope // what the line's batch says; set before the line is read
	enclosed  bool               // reader holds the line's envelope
	declared  bool               // a team's format has read the line, so it starts a record
	escaped   bool               // the payload was a quoted string
	writerKey uint64             // of the names in the envelope, or 0
}

func (e *enclosure) envelopeReader(layout *envelope.Layout) *envelope.Reader {
	if e.reader == nil {
		e.reader = new(envelope.Reader)
	}
	e.reader.Use(layout)
	return e.reader
}

// unwrapEnvelope is unwrap for a source that has envelopes.
func (l *line) unwrapEnvelope(text []byte, layout *envelope.Layout) {
	r := l.envelopeReader(layout)
	l.escaped = layout.IsExport()
	if l.enclosed = r.Read(text, l.inherited); !l.enclosed {
		l.Wrapper.Read(text)
		if layout.Syntax != envelope.Team || l.Kind == wrapper.None || !r.Read(l.Payload, nil) {
			return
		}
		l.enclosed, l.Payload = true, r.Parts[envelope.Line] // a team's format inside a collector's wrapper
	} else {
		if layout.IsExport() && isShippedRecord(r.Parts[envelope.Line]) {
			r.ReadInner()
		}
		l.readEnclosedWrapper(r.Parts[envelope.Line], layout)
	}
	l.declared = layout.Custom != ""
	// A search looks for a field's name and a message's words in the source's bytes.
	l.Encoded = l.Encoded || l.declared || layout.Syntax == envelope.CSV || layout.IsExport() && unicodeEscape.In(text)
	l.takeFromEnvelope(&r.Envelope, layout)
}

var kubernetesKey, unicodeEscape = scan.NewLiteral(`"kubernetes":`), scan.NewLiteral(`\u`)

// isShippedRecord reports whether a platform's line is itself a record of Fluent Bit, Docker's Splunk driver or the like.
func isShippedRecord(line []byte) bool {
	return scan.At(line, 0) == '{' && (kubernetesKey.In(line) || scan.HasPrefix(line, `{"line":`))
}

func (l *line) readEnclosedWrapper(text []byte, layout *envelope.Layout) {
	if layout.IsExport() && bytes.IndexByte(text, 0x1b) >= 0 {
		l.plain = colour.AppendStripped(l.plain[:0], text)
		text, l.Encoded = l.plain, true
	}
	if opening := scan.TrimIndent(text); layout.IsExport() && bytes.Contains(opening[:min(len(opening), stamp.DateLength+len(noBreakSpace))], noBreakSpace) {
		text, l.Encoded = bytes.ReplaceAll(text, noBreakSpace, []byte(" ")), true
	}
	if l.Wrapper.Read(text); l.Kind == wrapper.Slice {
		l.Parts = wrapper.Parts{Payload: text}
	}
}

// takeFromEnvelope fills in what the wrapper inside the envelope left open. That wrapper is nearer to the program.
func (l *line) takeFromEnvelope(e *envelope.Envelope, layout *envelope.Layout) {
	if l.Outer.Kind != stamp.Absolute && e.Stamp.Kind >= l.Outer.Kind {
		l.Outer = e.Stamp.RefinedBy(l.Outer)
	}
	switch {
	case l.Kind != wrapper.None:
	case layout.Syntax == envelope.JournalFields:
		l.Kind, l.Stream = wrapper.JournalJSON, e.Parts[envelope.Stream]
	case layout.IsExport() || layout.Syntax == envelope.Prefix && e.Stamp.Kind != stamp.None:
		l.Kind = wrapper.Envelope
	}
	l.Partial = l.Partial || string(e.Parts[envelope.Tag]) == "P"
	l.Priority = cmp.Or(l.Priority, e.Severity)
	if l.Host == nil {
		l.Host = e.Parts[envelope.Host]
	}
	if l.Program == nil && (e.Parts[envelope.Pod] == nil || layout.Custom != "") {
		l.Program = e.Parts[envelope.Program]
	}
	for _, role := range [...]envelope.Role{envelope.Namespace, envelope.Pod, envelope.UID, envelope.Container, envelope.Stream, envelope.Path} {
		if name := e.Parts[role]; name != nil {
			l.writerKey = scan.Hash(l.writerKey+uint64(role), name)
		}
	}
}

// completeHeader adds what the envelope says of the payload's header.
func (l *line) completeHeader() {
	e := &l.reader.Envelope
	if l.Subsystem == nil || l.declared && e.Parts[envelope.Subsystem] != nil {
		l.Subsystem = e.Parts[envelope.Subsystem]
	}
	if l.UnknownLevel == nil {
		l.UnknownLevel = e.UnknownLevel
	}
	if l.declared {
		l.Severity, l.Indent, l.Blank = cmp.Or(e.Severity, l.Severity), 0, false
		if !l.hasHeader() || l.Grouping == payload.WithTraces {
			l.Grouping = payload.WithBursts // so that the lines which the format does not match go on from it
		}
	}
}

// addEnvelopeFields adds the envelope's other keys to r. The message gains those that the program wrote, and an error.
func (d *Decoder) addEnvelopeFields(r *model.Record) {
	d.message = append(d.message[:0], r.Message...)
	for _, f := range d.reader.Fields {
		r.Fields = append(r.Fields, f.Field)
		if f.Own && (d.Header.Format == nil || d.declared) || f.IsError() {
			d.message = logfmt.AppendField(d.message, f.Key, f.Value)
		}
	}
	r.Message = scan.View(d.message)
}
