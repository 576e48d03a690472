package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

// Doubts count the records of a piece that may have been misread, so that the user can be told.
type Doubts struct {
	Untimed       int // they look like a log's lines, and no time was read in them
	Unmatched     int // a team's format did not read them
	UnknownKeyed  int // a level's key has a value that is no known level
	UnknownWords  int // an unknown word in capitals follows the stamp
	UnknownLevel  string
	Malformed     int // records of an export
	MalformedLine int // newlines in the piece before the first
}

// Add sums the doubts of a source's pieces. linesBefore is the newlines before other's piece.
func (d *Doubts) Add(other Doubts, linesBefore int) {
	if d.Malformed == 0 {
		d.MalformedLine = linesBefore + other.MalformedLine
	}
	d.Untimed += other.Untimed
	d.Unmatched += other.Unmatched
	d.UnknownKeyed += other.UnknownKeyed
	d.UnknownWords += other.UnknownWords
	d.Malformed += other.Malformed
	d.UnknownLevel = cmp.Or(d.UnknownLevel, other.UnknownLevel)
}

func (d *Doubts) noteMalformed(newlines int) {
	if d.Malformed++; d.Malformed == 1 {
		d.MalformedLine = newlines
	}
}

// note looks at the first line of a record.
func (d *Doubts) note(l *line, e *Entry) {
	if e.Stamp.Kind == stamp.None && (l.hasHeader() || l.enclosed || mayStartWithTime(l.Payload) && !wrapper.IsMarker(l.Payload)) {
		d.Untimed++
	}
	if e.Severity != model.Unknown || len(l.UnknownLevel) == 0 || isNoLevel(l.UnknownLevel) {
		return
	}
	if l.Grouping == payload.WithTraces {
		d.UnknownWords++
	} else {
		d.UnknownKeyed++
	}
	const longest = 24
	if d.UnknownLevel == "" {
		d.UnknownLevel = string(l.UnknownLevel[:min(len(l.UnknownLevel), longest)])
	}
}

// isNoLevel knows the values with which platforms say that a record has none.
func isNoLevel(value []byte) bool {
	return slices.ContainsFunc([]string{"default", "unknown", "unspecified", "notset", "null", "none"}, func(word string) bool {
		return strings.EqualFold(word, scan.View(value))
	})
}

// mayStartWithTime reports whether the opening of a line has a clock, or is mostly digits as a date is.
func mayStartWithTime(text []byte) bool {
	const opening, dateLength, leastDigits = 40, 16, 8
	digits := 0
	for i, c := range text[:min(len(text), opening)] {
		if scan.IsDigit(c) && i < dateLength {
			digits++
		}
		if c == ':' && scan.IsDigit(scan.At(text, i-1)) && scan.SkipDigits(text, i+1) == i+3 && scan.At(text, i+3) == ':' && scan.SkipDigits(text, i+4) == i+6 && scan.At(text, i+6) != ':' {
			return true
		}
	}
	return digits >= leastDigits && bytes.Count(text[:min(len(text), dateLength)], []byte(".")) != 3 // an address
}
