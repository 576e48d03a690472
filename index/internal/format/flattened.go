package format

import (
	"bytes"
	"time"

	"braid/index/internal/format/envelope"
	"braid/index/internal/format/level"
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/jsonwalk"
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
	scanWindow = 16 << 10
)

// splitterFor returns the splitter of the line that text starts with.
func splitterFor(text []byte, dialect Dialect) splitter {
	if dialect.NodePrefixed || dialect.Envelope.Syntax != envelope.None { // a header there follows its prefix, and does not start a line
		return atNothing
	}
	text = bytes.TrimPrefix(trimNULs(text), byteOrderMark)
	var first line
	head, _, _ := bytes.Cut(text[:min(len(text), payload.LongestHeader)], newline)
	first.read(head, Dialect{}, true)
	split := first.splitter(text)
	if split != atNothing && first.stamp().Kind > stamp.Uptime && quotesOneHeader(text, &first, split) {
		return atNothing
	}
	return split
}

func (l *line) splitter(text []byte) splitter {
	switch {
	case scan.At(text, 0) == '{':
		if end := jsonwalk.ValueEnd(text, 0); end > 0 && scan.At(text, end) == ' ' && scan.At(text, scan.SkipSpaces(text, end)) > ' ' {
			return atObjects
		}
		return atNothing
	case l.Kind == wrapper.Journal:
		return atJournal
	case l.Kind == wrapper.Timestamp && l.Stream != nil:
		return atCRI
	case l.Kind == wrapper.Timestamp && l.Outer.Digits > 6:
		return atTimestamps
	case l.Inner.Kind == stamp.Zoneless && scan.At(text, len("2006")) == '/':
		return atGoLog
	case l.Header.Format == &payload.Logfmt && scan.HasPrefix(text, "level="):
		return atLevelKeys
	case scan.At(text, 0) == '[' && l.Grouping == payload.WithTraces && l.Inner.Kind <= stamp.Uptime:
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
	if first.Kind != wrapper.Timestamp && at < min(len(text), payload.LongestHeader)-len(first.Body) { // it is a part of the line's own header
		return true
	}
	if _, another := s.next(text, at, split); another {
		return false
	}
	s.read(headerAt(text, at), Dialect{}, true)
	apart := first.stamp().Until(s.stamp())
	return s.Kind != first.Kind || first.Kind == wrapper.None && s.Header.Format != first.Header.Format || max(apart, -apart) > int64(24*time.Hour)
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
		if s.clearTo < from+payload.LongestHeader && scan.At(data, s.clearTo) != '\n' {
			window := data[s.clearTo:min(len(data), s.clearTo+scanWindow)]
			if i := bytes.IndexByte(window, '\n'); i >= 0 {
				window = window[:i]
			}
			s.clearTo += len(window)
		}
		text, limit := data[:s.clearTo], s.clearTo
		ends := s.clearTo == len(data) || data[s.clearTo] == '\n'
		if !ends {
			limit -= payload.LongestHeader - 1 // a header that starts later may not be whole yet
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
	searched := text[:min(len(text), limit+clockOffsets[0]+stamp.ClockLength)]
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

func headerAt(text []byte, at int) []byte { return text[at:min(len(text), at+payload.LongestHeader)] }

func (s *flatScan) startsRecord(text []byte, at int, split splitter) bool {
	head := headerAt(text, at)
	if !scan.IsLetter(head[0]) && !scan.IsDigit(head[0]) && head[0] != '[' || split == atJournal && level.Klog[head[0]] != 0 && scan.IsDigit(head[1]) {
		return false
	}
	s.unwrap(head, Dialect{}, false)
	isJournal, isTimestamped := s.Kind == wrapper.Journal, s.Kind == wrapper.Timestamp && s.Outer.Digits > 6
	isCRI := s.Kind == wrapper.Timestamp && s.Stream != nil
	switch {
	case split == atJournal:
		return isJournal
	case split == atCRI:
		return isCRI
	case followsWrapper(text[:at]):
		return false
	case split == atTimestamps:
		return isTimestamped
	case isJournal && s.Stream != nil || isCRI || isTimestamped && s.Outer.Digits == 9:
		return true
	case split == atGoLog && scan.At(head, len("2006")) == '/':
		_, end := stamp.ReadISO(head)
		return end > 0
	}
	// Messages quote dates too, so a stamp alone is not enough.
	s.Header.Read(s.Payload, payload.Outer{MidLine: true})
	return s.Severity != model.Unknown && s.stamp().Kind != stamp.None
}

func (s *flatScan) startsUnstamped(text []byte, at int, split splitter) bool {
	before := scan.At(text, at-2)
	switch split {
	case atObjects:
		return before == '}'
	case atLevelKeys:
		p := logfmt.Pairs{Text: headerAt(text, at)}
		return p.Next() && level.Named(p.Value) != model.Unknown && p.Next()
	case atBrackets:
		s.Header.Read(headerAt(text, at), payload.Outer{})
		_, end := stamp.ReadUptime(text[at:])
		return s.Severity != model.Unknown || end > 0
	}
	m := jsonwalk.Members(headerAt(text, at))
	if !m.Next() || before == ':' || before == ',' || before == '[' || before == '=' || followsWrapper(text[:at]) {
		return false
	}
	return payload.IsTimeOrLevelKey(m.Key)
}

// followsWrapper reports whether text ends in a wrapper, so that a header after it is that line's payload.
func followsWrapper(text []byte) bool {
	if scan.HasSuffix(text, "]: ") && scan.IsDigit(scan.At(text, len(text)-4)) || scan.HasSuffix(text, "out F ") || scan.HasSuffix(text, "err F ") {
		return true
	}
	const length = len("2006-01-02T15:04:05.000000000Z ")
	_, end := stamp.ReadISO(text[max(0, len(text)-length):])
	return end == length-1
}
