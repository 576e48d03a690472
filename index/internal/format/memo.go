package format

import (
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/model"
)

// Two lines in three of a real bundle are klog, and their headers repeat: apart from the clocks, a header is
// the same each time one statement of one process logs on one day. The memo keeps what the readers made
// of a header, under a hash of all but its clocks, so that its repeats cost a fifth as much.
// It decides nothing itself: a line that it has not seen goes the ordinary way.

const memoSlots = 1 << 11

type memo struct {
	generation uint64 // part of every hash, since streams and labels hold for one piece
	slots      [memoSlots]knownHeader
}

func (m *memo) forget() { m.generation++ }

type knownHeader struct {
	hash     uint64
	stream   *stream
	date     int64 // the stamp less its clock
	labels   uint32
	kind     stamp.Kind
	wrapper  wrapper.Kind
	severity model.Severity
}

// remember keeps what was made of the line that has just been added, if it was what its shape said.
func (p *Parser) remember(h *headerShape, fr *frame, text []byte) {
	l := &p.line
	agrees := l.Grouping == payload.WithBursts && l.Caller != nil && l.Indent == 0 && len(l.Payload) == len(text)-h.payloadAt &&
		len(l.Body) >= len(text)-h.body-1 && (l.Kind == wrapper.None) == (h.payloadAt == 0)
	if agrees && p.startedPlainly(fr) {
		p.memo.slots[h.hash%memoSlots] = p.know(h)
	}
}

// startedPlainly reports whether the line that has just been added began a record, and took nothing but its stamp and names from its wrapper.
func (p *Parser) startedPlainly(fr *frame) bool {
	return p.line.Priority == model.Unknown && p.line.traits() == 0 && p.last.entry >= 0 && p.Entries[p.last.entry].Start == fr.start
}

func (p *Parser) know(h *headerShape) knownHeader {
	e := &p.Entries[p.last.entry]
	return knownHeader{h.hash, p.last, e.Stamp.Nanos - h.nanos, e.Labels, e.Stamp.Kind, p.line.Kind, e.Severity}
}

// addKnown does what add would for a line whose header is in the memo.
func (p *Parser) addKnown(h *headerShape, fr *frame, text []byte, lineNumber int) bool {
	known := &p.memo.slots[h.hash%memoSlots]
	s := known.stream
	if known.hash != h.hash || s == nil || s.partial {
		return false
	}
	p.startKnown(known, h, fr, lineNumber)
	s.grouping, s.inBlock = payload.WithBursts, logfmt.OpensBlock(text)
	return true
}

// startKnown starts a record, and leaves its grouping to the caller.
func (p *Parser) startKnown(known *knownHeader, h *headerShape, fr *frame, lineNumber int) {
	s := known.stream
	e := p.open(s, fr)
	e.Labels, e.Severity = known.labels, known.severity
	e.Stamp.Nanos, e.Stamp.Kind, e.Stamp.Digits = known.date+h.nanos, known.kind, h.digits
	s.severity, s.inTrace, s.afterBlank = known.severity, false, false
	s.lineNumber, s.kind, s.outer.Nanos, s.outer.Kind = lineNumber, known.wrapper, e.Stamp.Nanos, known.kind
	if known.wrapper == wrapper.None {
		s.outer.Kind = stamp.None
	}
	if p.last != s { // a store of a pointer is not free
		p.last = s
	}
}
