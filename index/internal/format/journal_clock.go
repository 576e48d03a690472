package format

import (
	"bytes"
	"regexp"
	"time"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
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
	var votes offsetVotes
	if dialect.Envelope.IsExport() {
		return clock
	}
	for text := range bytes.Lines(data[:min(len(data), longLine)]) {
		text = bytes.TrimSpace(text)
		if l.unwrap(text, dialect, true); l.Kind != wrapper.Journal {
			if heading := headingEnd.FindSubmatch(text[:min(len(text), payload.LongestHeader)]); heading != nil {
				votes.add(clock.readHeading(heading[1]))
			} else if clock.Host == "" && headerParts(text, dialect) > 0 {
				return clock // it is some other log
			}
			continue
		}
		if clock.Host == "" {
			clock.Host = string(l.Host)
		}
		outer := l.Outer
		l.Outer = stamp.Stamp{} // so that the payload's is read
		switch l.readHeader(l.Payload); {
		case outer.Kind == stamp.Absolute && (stamp.StartsWithWeekday(text) || scan.At(text, stamp.DateLength) == 'T'):
			votes.add(outer.Offset(), true)
		case outer.Kind == stamp.Zoneless && stamp.StartsWithWeekday(text):
			clock.UnknownZone = zoneNameAfter(text[stamp.WeekdayLength:])
		}
		if outer.IsWallClock() && l.Inner.Kind == stamp.Absolute {
			votes.add(outer.ZoneBeside(l.Inner, sameLine))
		}
	}
	if offset, n := votes.majority(); n > 0 {
		clock.Zone = time.FixedZone("", int(offset.Seconds()))
	}
	return clock
}

// readHeading reads the last time of "-- Logs begin at ..., end at Tue 2024-05-14 12:00:00 CEST. --".
func (c *JournalClock) readHeading(text []byte) (offset int64, ok bool) {
	if !stamp.StartsWithWeekday(text) {
		return 0, false
	}
	when, end := stamp.ReadJournalFull(text)
	if end > 0 {
		c.End = time.Unix(0, when.Nanos)
	}
	if when.Kind == stamp.Zoneless {
		c.UnknownZone = zoneNameAfter(text[stamp.WeekdayLength:])
	}
	return when.Offset(), when.Kind == stamp.Absolute
}

func zoneNameAfter(when []byte) string {
	_, end := stamp.ReadISO(when)
	start := min(end+1, len(when))
	return string(when[start:scan.SkipCapitals(when, start)])
}
