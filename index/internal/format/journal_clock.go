package format

import (
	"bytes"
	"regexp"
	"time"
)

// JournalClock is what the first lines of a journal say of the clock that its stamps were read from.
type JournalClock struct {
	Host        string         // of its first line
	Zone        *time.Location // nil where they do not say
	UnknownZone string         // a zone's name that has several meanings
	End         time.Time      // from journalctl's heading
}

var headingEnd = regexp.MustCompile(`^-- (?:Logs|Journal) begins? at .*, ends? at (.*)`)

// JournalClockOf reads the zone from a journal's heading, from its own stamps, or from how far they are
// from the stamps of the programs in it. The last needs more than half of those to agree.
func JournalClockOf(data []byte, dialect Dialect) (clock JournalClock) {
	var l line
	votes, voters := map[int64]int{}, 0
	vote := func(offset int64, ok bool) {
		if voters++; ok {
			votes[offset]++
		}
	}
	for text := range bytes.Lines(data[:min(len(data), longLine)]) {
		text = bytes.TrimSpace(text)
		if l.unwrap(text, dialect, true); l.kind != journalWrapper {
			if heading := headingEnd.FindSubmatch(text[:min(len(text), longestHeader)]); heading != nil {
				vote(clock.readHeading(heading[1]))
			} else if clock.Host == "" && knowledge(text, dialect) > 0 {
				return clock // it is some other log
			}
			continue
		}
		if clock.Host == "" {
			clock.Host = string(l.host)
		}
		outer := l.outer
		l.outer = Stamp{} // so that the payload's is read
		switch l.readHeader(l.payload); {
		case outer.Kind == Absolute && (startsWithWeekday(text) || byteAt(text, dateLength) == 'T'):
			vote(int64(outer.zone)*ZoneStep, true)
		case outer.Kind == Zoneless && startsWithWeekday(text):
			clock.UnknownZone = zoneNameAfter(text[weekdayLength:])
		}
		if (outer.Kind == Yearless || outer.Kind == Zoneless) && l.inner.Kind == Absolute {
			vote(outer.zoneBeside(l.inner))
		}
	}
	for offset, n := range votes {
		if 2*n > voters {
			clock.Zone = time.FixedZone("", int(offset/second))
		}
	}
	return clock
}

// readHeading reads the last time of "-- Logs begin at ..., end at Tue 2024-05-14 12:00:00 CEST. --".
func (c *JournalClock) readHeading(text []byte) (offset int64, ok bool) {
	if !startsWithWeekday(text) {
		return 0, false
	}
	stamp, end := readFullStamp(text)
	if end > 0 {
		c.End = time.Unix(0, stamp.Nanos)
	}
	if stamp.Kind == Zoneless {
		c.UnknownZone = zoneNameAfter(text[weekdayLength:])
	}
	return int64(stamp.zone) * ZoneStep, stamp.Kind == Absolute
}

func zoneNameAfter(stamp []byte) string {
	_, end := readISO(stamp)
	start := min(end+1, len(stamp))
	return string(stamp[start:skipClass(stamp, start, &isCapital)])
}
