package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// splitter says at which headers a line that lost its newlines is divided. Whether a header stands at
// some place depends only on the bytes round it, so that a piece can start in the middle of such a line.
type splitter uint8

const (
	noSplit splitter = iota
	atNothing
	atJournal
	atTimestamps
	atObjects
	atAnyHeader
)

const (
	longestHeader = 512
	scanWindow    = 16 << 10
)

func splitterFor(text []byte, dialect Dialect) splitter {
	if dialect.NodePrefixed { // a header there follows its node, and does not start a line
		return atNothing
	}
	text = bytes.TrimPrefix(trimNULs(text), byteOrderMark)
	if byteAt(text, 0) == '{' {
		if end := valueEnd(text, 0); end > 0 && byteAt(text, end) == ' ' && byteAt(text, skipSpaces(text, end)) > ' ' {
			return atObjects
		}
		return atNothing
	}
	head, _, _ := bytes.Cut(text[:min(len(text), longestHeader)], newline)
	var l line
	l.unwrap(head, Dialect{}, true)
	switch {
	case l.kind == journalWrapper:
		return atJournal
	case l.kind == timestampWrapper && l.outer.Digits > 6:
		return atTimestamps
	}
	return atAnyHeader
}

var (
	clockColons = scan.NewPair(':', 3)
	objectStart = scan.NewLiteral(` {"`)
)

// flatScan finds the headers in a long line.
type flatScan struct {
	line
	clearTo int // no newline stands between the last place asked about and here
}

// next returns the start of the first header after start, or else the end of the line.
func (s *flatScan) next(data []byte, start int, split splitter) (at int, isHeader bool) {
	for from := start + 1; ; {
		if s.clearTo <= start {
			s.clearTo = start
		}
		if s.clearTo < from+longestHeader && byteAt(data, s.clearTo) != '\n' {
			window := data[s.clearTo:min(len(data), s.clearTo+scanWindow)]
			if i := bytes.IndexByte(window, '\n'); i >= 0 {
				window = window[:i]
			}
			s.clearTo += len(window)
		}
		text, limit := data[:s.clearTo], s.clearTo
		ends := s.clearTo == len(data) || data[s.clearTo] == '\n'
		if !ends {
			limit -= longestHeader - 1 // a header that starts later may not be whole yet
		}
		if at := s.firstHeader(text, from, limit, split); at >= 0 {
			return at, true
		}
		if ends {
			return s.clearTo, false
		}
		from = max(from, limit)
	}
}

// clockOffsets are the distances from the start of a header to the first colon of its clock, greatest first.
var clockOffsets = [...]int{
	len(`time="2006-01-02T15`), len("Mon 2006-01-02 15"), len("ts=2006-01-02T15"), len("2006-01-02T15"),
	len("Jan 02 15"), len("I0102 15"), // the last is also "Jan 2 15"
}

// firstHeader returns the first header that starts from from to limit-1, or -1.
func (s *flatScan) firstHeader(text []byte, from, limit int, split splitter) int {
	found := -1
	if split == atJournal || split == atTimestamps || split == atAnyHeader {
		if found = s.firstStampedHeader(text, from, limit, split); found >= 0 {
			limit = found
		}
	}
	for at := from; (split == atObjects || split == atAnyHeader) && at < limit; at++ {
		i := objectStart.Index(text[at-1 : min(len(text), limit+1)])
		if i < 0 {
			break
		}
		if at += i; s.startsObject(text, at, split) {
			return at
		}
	}
	return found
}

func (s *flatScan) firstStampedHeader(text []byte, from, limit int, split splitter) int {
	searched := text[:min(len(text), limit+clockOffsets[0]+clockLength)]
	for colon := from; colon < len(searched); colon++ {
		i := clockColons.Index(searched[colon:])
		if i < 0 {
			break
		}
		colon += i
		for _, offset := range clockOffsets {
			if at := colon - offset; from <= at && at < limit && text[at-1] == ' ' && s.startsRecord(text, at, split) {
				return at
			}
		}
	}
	return -1
}

func headerAt(text []byte, at int) []byte { return text[at:min(len(text), at+longestHeader)] }

func (s *flatScan) startsRecord(text []byte, at int, split splitter) bool {
	head := headerAt(text, at)
	if !isLetter(head[0]) && !isDigit(head[0]) || split == atJournal && klogLevels[head[0]] != 0 && isDigit(head[1]) {
		return false
	}
	s.unwrap(head, Dialect{}, false)
	isJournal, isTimestamped := s.kind == journalWrapper, s.kind == timestampWrapper && s.outer.Digits > 6
	switch {
	case split == atJournal:
		return isJournal
	case split == atTimestamps:
		return isTimestamped
	case followsWrapper(text[:at]):
		return false
	case isJournal && s.stream != nil || isTimestamped && s.outer.Digits == 9:
		return true
	}
	// Messages quote dates too, so a stamp alone is not enough.
	s.readHeader(s.payload)
	return s.severity != model.Unknown && s.stamp().Kind != NoStamp
}

func (s *flatScan) startsObject(text []byte, at int, split splitter) bool {
	before := byteAt(text, at-2)
	if split == atObjects {
		return before == '}'
	}
	m := membersOf(headerAt(text, at))
	if !m.next() || before == ':' || before == ',' || before == '[' || before == '=' || followsWrapper(text[:at]) {
		return false
	}
	role := roleOf(m.key)
	return role == levelRole || role == timeRole
}

// followsWrapper reports whether text ends in a wrapper, so that a header after it is that line's payload.
func followsWrapper(text []byte) bool {
	if hasSuffix(text, "]: ") && isDigit(byteAt(text, len(text)-4)) || hasSuffix(text, "out F ") || hasSuffix(text, "err F ") {
		return true
	}
	const length = len("2006-01-02T15:04:05.000000000Z ")
	_, end := readISO(text[max(0, len(text)-length):])
	return end == length-1
}
