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
	atCRI
	atGoLog
	atLevelKeys // logfmt that starts with its level
	atBrackets  // a level or an uptime in them
	atObjects
	atAnyHeader
)

const (
	longestHeader = 512
	scanWindow    = 16 << 10
)

// splitterFor returns the splitter of the line that text starts with.
func splitterFor(text []byte, dialect Dialect) splitter {
	if dialect.NodePrefixed { // a header there follows its node, and does not start a line
		return atNothing
	}
	text = bytes.TrimPrefix(trimNULs(text), byteOrderMark)
	var first line
	head, _, _ := bytes.Cut(text[:min(len(text), longestHeader)], newline)
	first.read(head, Dialect{}, true)
	split := first.splitter(text)
	if split != atNothing && first.stamp().Kind > Uptime && quotesOneHeader(text, &first, split) {
		return atNothing
	}
	return split
}

func (l *line) splitter(text []byte) splitter {
	switch {
	case byteAt(text, 0) == '{':
		if end := valueEnd(text, 0); end > 0 && byteAt(text, end) == ' ' && byteAt(text, skipSpaces(text, end)) > ' ' {
			return atObjects
		}
		return atNothing
	case l.kind == journalWrapper:
		return atJournal
	case l.kind == timestampWrapper && l.stream != nil:
		return atCRI
	case l.kind == timestampWrapper && l.outer.Digits > 6:
		return atTimestamps
	case l.inner.Kind == Zoneless && byteAt(text, len("2006")) == '/':
		return atGoLog
	case l.form == logfmtForm && scan.HasPrefix(text, "level="):
		return atLevelKeys
	case byteAt(text, 0) == '[' && l.form == textForm && l.inner.Kind <= Uptime:
		return atBrackets
	}
	return atAnyHeader
}

// quotesOneHeader guards the short lines that are over half of a tiny file. Where such a line holds just one
// further header, and that is of another format or day than its own, a message is quoting it.
func quotesOneHeader(text []byte, first *line, split splitter) bool {
	text, _, _ = bytes.Cut(text[:min(len(text), longLine+1)], newline)
	if len(text) > longLine {
		return false
	}
	var s flatScan
	at, isHeader := s.next(text, 0, split)
	if !isHeader {
		return false
	}
	if _, another := s.next(text, at, split); another {
		return false
	}
	s.read(headerAt(text, at), Dialect{}, true)
	apart := first.stamp().until(s.stamp())
	return s.kind != first.kind || first.kind == noWrapper && s.form != first.form || max(apart, -apart) > day
}

var (
	clockColons = scan.NewPair(':', 3)
	// unstampedOpenings start the headers that are not found by their clocks.
	unstampedOpenings = [...]*scan.Literal{
		atLevelKeys: scan.NewLiteral(" level="), atBrackets: scan.NewLiteral(" ["),
		atObjects: scan.NewLiteral(` {"`), atAnyHeader: scan.NewLiteral(` {"`),
	}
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
	len(`time="2006-01-02T15`), len("time=2006-01-02T15"), len("Mon 2006-01-02 15"), len("ts=2006-01-02T15"),
	len("[2006-01-02T15"), len("2006-01-02T15"), len("Jan 02 15"), len("I0102 15"), // the last is also "Jan 2 15"
}

// firstHeader returns the first header that starts from from to limit-1, or -1.
func (s *flatScan) firstHeader(text []byte, from, limit int, split splitter) int {
	found := -1
	if atJournal <= split && split <= atGoLog || split == atAnyHeader {
		if found = s.firstStampedHeader(text, from, limit, split); found >= 0 {
			limit = found
		}
	}
	for at, opening := from, unstampedOpenings[split]; opening != nil && at < limit; at++ {
		i := opening.Index(text[at-1 : min(len(text), limit+len("level="))])
		if at += i; i < 0 || at >= limit {
			break
		}
		if s.startsUnstamped(text, at, split) {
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
	if !isLetter(head[0]) && !isDigit(head[0]) && head[0] != '[' || split == atJournal && klogLevels[head[0]] != 0 && isDigit(head[1]) {
		return false
	}
	s.unwrap(head, Dialect{}, false)
	isJournal, isTimestamped := s.kind == journalWrapper, s.kind == timestampWrapper && s.outer.Digits > 6
	isCRI := s.kind == timestampWrapper && s.stream != nil
	switch {
	case split == atJournal:
		return isJournal
	case split == atCRI:
		return isCRI
	case followsWrapper(text[:at]):
		return false
	case split == atTimestamps:
		return isTimestamped
	case isJournal && s.stream != nil || isCRI || isTimestamped && s.outer.Digits == 9:
		return true
	case split == atGoLog && byteAt(head, len("2006")) == '/':
		_, end := readISO(head)
		return end > 0
	}
	// Messages quote dates too, so a stamp alone is not enough.
	s.readHeader(s.payload)
	return s.severity != model.Unknown && s.stamp().Kind != NoStamp
}

func (s *flatScan) startsUnstamped(text []byte, at int, split splitter) bool {
	before := byteAt(text, at-2)
	switch split {
	case atObjects:
		return before == '}'
	case atLevelKeys:
		p := pairs{text: headerAt(text, at)}
		return p.next() && levelNamed(p.value) != model.Unknown && p.next()
	case atBrackets:
		severity, _ := cutLevel(text[at:], false)
		_, end := readUptime(text[at:])
		return severity != model.Unknown || end > 0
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
	if scan.HasSuffix(text, "]: ") && isDigit(byteAt(text, len(text)-4)) || scan.HasSuffix(text, "out F ") || scan.HasSuffix(text, "err F ") {
		return true
	}
	const length = len("2006-01-02T15:04:05.000000000Z ")
	_, end := readISO(text[max(0, len(text)-length):])
	return end == length-1
}
