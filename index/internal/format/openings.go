package format

import (
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
)

// The memo's twin for JSON and logfmt. Under a wrapper with an exact stamp, all that the index keeps of such a line is
// decided by its opening, which ends with its level or its logger. A program has few openings, apart from their clocks:
//
//	2024-05-14T10:00:01.250000Z time="2024-05-14T10:00:01Z" level=info msg="cart saved"
//	^^^^^^^^^^^  ^  ^  ^      ^^^^^^^^    ^  ^  ^  ^  ^  ^^^^^^^^^^^^^^ compared

const (
	openingWords = 24
	mostOpenings = 16
)

type openings struct {
	list   [mostOpenings]opening
	count  int
	last   int // that was found
	misses int
	// No line from the last one asked about to clearEnd names a logger.
	clearEnd int
}

func (o *openings) forget() { o.count, o.last, o.misses, o.clearEnd = 0, 0, 0, 0 }

type opening struct {
	knownHeader
	words             [openingWords]struct{ want, mask uint64 }
	length, payloadAt int
	digits            uint8
	hasLogger         bool
}

// opens compares from the end, where openings differ.
func (o *opening) opens(text *lineStart) bool {
	for i := (o.length - 1) / stamp.WordSize; i >= 0; i-- {
		if w := &o.words[i]; text.word(uint8(i*stamp.WordSize))&w.mask != w.want {
			return false
		}
	}
	return true
}

func (o *openings) find(text *lineStart) *opening {
	for range o.count {
		if found := &o.list[o.last]; found.opens(text) {
			return found
		}
		if o.last++; o.last == o.count {
			o.last = 0
		}
	}
	return nil
}

// namesLogger looks well past the line, since one long search costs less than many short ones.
func (o *openings) namesLogger(data []byte, from, end int) bool {
	const ahead = 4 << 10
	if end <= o.clearEnd {
		return false
	}
	limit := min(len(data), end+ahead)
	if at := payload.LoggerKey.Index(data[from:limit]); at >= 0 {
		o.clearEnd = from + at
	} else {
		o.clearEnd = limit
	}
	return end > o.clearEnd
}

// addOpened does what add would for a line whose opening is known.
func (p *Parser) addOpened(h *headerShape, fr *frame, data []byte, lineNumber int) bool {
	o := p.openings.find((*lineStart)(data[fr.start:]))
	if o == nil || o.digits != h.digits || o.length > fr.end-fr.start || o.stream.partial || o.stream.inBlock ||
		!o.hasLogger && p.openings.namesLogger(data, fr.start, fr.end) || mayBeSupervised(data[fr.start+o.payloadAt:fr.end]) {
		return false
	}
	p.startKnown(&o.knownHeader, h, fr, lineNumber)
	o.stream.grouping = payload.Alone
	return true
}

// rememberOpening keeps the opening of the line that has just been added. Once the list is full it keeps few, as they seem not to repeat.
func (p *Parser) rememberOpening(h *headerShape, fr *frame, text []byte) {
	l, all := &p.line, &p.openings
	payloadAt := len(text) - len(l.Payload)
	if all.misses++; all.count == mostOpenings && all.misses%mostOpenings != 0 {
		return
	}
	if l.Kind == wrapper.None || l.Outer.Digits != h.digits || l.Outer.Kind <= stamp.Uptime || l.enclosed || p.last.combined || !p.startedPlainly(fr) ||
		payloadAt <= int(h.clockEnd) || &text[payloadAt] != &l.Payload[0] || mayBeSupervised(l.Payload) || all.find((*lineStart)(text[:len(lineStart{})])) != nil {
		return
	}
	length, clock := l.Header.Opening(l.Payload)
	if length == 0 || payloadAt+length > openingWords*stamp.WordSize {
		return
	}
	if all.last = (all.misses / mostOpenings) % mostOpenings; all.count < mostOpenings {
		all.last, all.count = all.count, all.count+1
	}
	o := &all.list[all.last]
	*o = opening{knownHeader: p.know(h), length: payloadAt + length, payloadAt: payloadAt, digits: h.digits, hasLogger: l.Subsystem != nil}
	for i, c := range text[:o.length] {
		mask := uint64(0xff)
		if inClock := int(h.clockAt) <= i && i < int(h.clockEnd) || clock.Start <= i-payloadAt && i-payloadAt < clock.End; inClock && scan.IsDigit(c) {
			mask = 0xf0
		}
		w, shift := &o.words[i/stamp.WordSize], i%stamp.WordSize*8
		w.want, w.mask = w.want|uint64(c)&mask<<shift, w.mask|mask<<shift
	}
}
