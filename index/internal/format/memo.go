package format

import (
	"bytes"
	"time"

	"braid/index/internal/format/level"
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

// Two lines in three of a real bundle are klog, and their headers repeat: apart from the clocks, a header is
// the same each time one statement of one process logs on one day. The memo keeps what the readers made
// of a header, under a hash of all but its clocks, so that its repeats cost a fifth as much.
// It decides nothing itself: a line that it has not seen goes the ordinary way.

const (
	memoSlots         = 1 << 11
	longestKlogHeader = 128
)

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

// headerShape is a line that looks like klog, bare or in a wrapper whose stamp has a fraction.
type headerShape struct {
	hash            uint64
	nanos           int64 // of the outermost clock, from midnight
	digits          uint8
	payloadAt, body int
}

func (h *headerShape) read(text []byte, generation uint64) bool {
	if len(text) < len("I0102 15:04:05.000000 1 a.go:1]") {
		return false
	}
	clockAt, isBare := stamp.DateLength+1, false
	if !scan.IsDigit(text[0]) {
		if clockAt = len("Jan 02 "); scan.IsDigit(text[1]) {
			clockAt, isBare = klogClockAt, true
		}
	}
	seconds, ok := stamp.ClockSeconds(stamp.Word(text[clockAt:]))
	fraction := stamp.Word(text[clockAt+stamp.ClockLength+1:])
	count := stamp.LeadingDigits(fraction)
	if !ok || text[clockAt+stamp.ClockLength] != '.' || count == 0 {
		return false
	}
	end := clockAt + stamp.ClockLength + 1 + count
	h.nanos = seconds*int64(time.Second) + 10*stamp.EightDigits(fraction, count)
	if scan.IsDigit(text[end]) {
		h.nanos, count, end = h.nanos+int64(text[end]-'0'), 9, end+1
	}
	// The date is in the first word, or the first two where it has a year.
	date := stamp.Word(text) << (8 * (stamp.WordSize - min(clockAt, stamp.WordSize)))
	if clockAt > stamp.WordSize {
		date = scan.Mix(date, stamp.Word(text[clockAt-stamp.WordSize:]))
	}
	sum := scan.Mix(date, generation<<16|uint64(clockAt)<<8|uint64(count))
	if h.digits, h.payloadAt = uint8(count), 0; !isBare {
		h.payloadAt = guessPayload(text, end)
		innerAt := h.payloadAt + klogClockAt
		if innerAt+klogClockLength >= len(text) || level.Klog[text[h.payloadAt]] == model.Unknown || !isKlogClock(text[innerAt:]) {
			return false
		}
		sum, end = scan.Hash(sum, text[end:innerAt]), innerAt+klogClockLength
	}
	length := bytes.IndexByte(text[end:min(len(text), end+longestKlogHeader)], ']')
	if length < 0 {
		return false
	}
	h.hash, h.body = scan.Hash(sum, text[end:end+length]), end+length+1
	return true
}

// guessPayload returns where the payload would start after a stamp that ends at end.
func guessPayload(text []byte, end int) int {
	switch scan.At(text, end) {
	case ' ':
		return end + bytes.IndexByte(text[end:min(len(text), end+longestKlogHeader)], ']') + len("]: ")
	case 'Z':
		end += len("Z ")
	default:
		end += len("+00:00 ")
	}
	if scan.At(text, end) == 's' {
		end += len("stdout F ")
	}
	return end
}

const klogClockAt, klogClockLength = len("I0102 "), len("15:04:05.000000")

func isKlogClock(text []byte) bool {
	_, ok := stamp.ClockSeconds(stamp.Word(text))
	return ok && text[stamp.ClockLength] == '.' && stamp.LeadingDigits(stamp.Word(text[stamp.ClockLength:])>>8) == 6
}

// remember keeps what was made of the line that has just been added, if it was what its shape said.
func (p *Parser) remember(h *headerShape, fr *frame, text []byte) {
	l, s := &p.line, p.last
	agrees := l.Grouping == payload.WithBursts && l.Caller != nil && l.Indent == 0 && len(l.Payload) == len(text)-h.payloadAt &&
		len(l.Body) >= len(text)-h.body-1 && (l.Kind == wrapper.None) == (h.payloadAt == 0)
	if !agrees || l.Priority != model.Unknown || l.traits() != 0 || s.entry < 0 || p.Entries[s.entry].Start != fr.start {
		return
	}
	e := &p.Entries[s.entry]
	p.memo.slots[h.hash%memoSlots] = knownHeader{h.hash, s, e.Stamp.Nanos - h.nanos, e.Labels, e.Stamp.Kind, l.Kind, e.Severity}
}

// addKnown does what add would for a line whose header is in the memo.
func (p *Parser) addKnown(h *headerShape, fr *frame, text []byte, lineNumber int) bool {
	known := &p.memo.slots[h.hash%memoSlots]
	s := known.stream
	if known.hash != h.hash || s == nil || s.partial {
		return false
	}
	e := p.open(s, fr)
	e.Labels, e.Severity = known.labels, known.severity
	e.Stamp.Nanos, e.Stamp.Kind, e.Stamp.Digits = known.date+h.nanos, known.kind, h.digits
	s.grouping, s.severity, s.inBlock, s.inTrace, s.afterBlank = payload.WithBursts, known.severity, logfmt.OpensBlock(text), false, false
	s.lineNumber, s.kind, s.outer.Nanos, s.outer.Kind = lineNumber, known.wrapper, e.Stamp.Nanos, known.kind
	if known.wrapper == wrapper.None {
		s.outer.Kind = stamp.None
	}
	if p.last != s { // a store of a pointer is not free
		p.last = s
	}
	return true
}
