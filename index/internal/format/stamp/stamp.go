// Package stamp reads the dates and times that logs write.
//
// Each Read function takes a text that starts with a stamp, and returns the stamp and where it ends.
// The end is 0 where the text starts with no such stamp.
package stamp

import (
	"math"
	"time"
)

// Kind says how much of a time a stamp gives. The index supplies the rest.
type Kind uint8

// The kinds of stamp, from the least to the most complete.
const (
	None     Kind = iota
	Uptime        // Nanos is since the node booted
	Yearless      // Nanos is the wall clock, read as UTC in PlaceholderYear
	Zoneless      // Nanos is the wall clock, read as UTC
	Absolute      // Nanos is Unix time, or Undated
)

// PlaceholderYear is a leap year, so that every yearless date is in it.
const PlaceholderYear = 2000

// Undated is the time of a record that has none. It sorts last.
const Undated = math.MaxInt64

// Stamp is a time as a line gives it.
type Stamp struct {
	Nanos  int64
	Kind   Kind
	Digits uint8 // of the fraction of a second, at most 9
	zone   int8  // the offset that was written, in ZoneSteps
}

const (
	second = int64(time.Second)
	day    = 24 * int64(time.Hour)
	// The years that Unix nanoseconds hold, less those that no log has.
	firstYear, lastYear = 1900, 2261
)

// ZoneStep divides every zone's offset, and every time at which one changes.
const ZoneStep = 15 * int64(time.Minute)

// inZone makes a wall clock absolute.
func (s Stamp) inZone(offset int64) Stamp {
	return Stamp{s.Nanos - offset, Absolute, s.Digits, int8(offset / ZoneStep)}
}

// Offset is the zone's offset in nanoseconds, as an Absolute stamp wrote it.
func (s Stamp) Offset() int64 { return int64(s.zone) * ZoneStep }

// IsWallClock reports whether s is a date and time with no zone.
func (s Stamp) IsWallClock() bool { return s.Kind == Yearless || s.Kind == Zoneless }

// fractionUnit is the nanoseconds that the last of so many digits stands for.
var fractionUnit = [...]int64{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1}

// Unit is the stamp's precision in nanoseconds.
func (s Stamp) Unit() int64 { return fractionUnit[s.Digits] }

// RefinedBy gives a whole-second stamp the time of a finer one that is within a second of it.
func (s Stamp) RefinedBy(finer Stamp) Stamp {
	if s.Digits > 0 || finer.Digits == 0 || finer.Kind < Yearless || s.Kind < Yearless {
		return s
	}
	ahead := s.Until(finer)
	switch offset := s.Offset(); {
	case s.Kind == Absolute && finer.Kind != Absolute && max(ahead, -ahead) > second:
		ahead -= offset // the program wrote the wall clock of the wrapper's zone
	case s.Kind != Absolute && finer.Kind == Absolute:
		if offset, ok := s.ZoneBeside(finer, 2*time.Second); ok {
			ahead += offset
		}
	}
	if -second <= ahead && ahead <= second {
		s.Nanos, s.Digits = s.Nanos+ahead, finer.Digits
	}
	return s
}

// Until is the time from s to other, taking both as UTC and in one year.
func (s Stamp) Until(other Stamp) int64 {
	if (s.Kind == Yearless) != (other.Kind == Yearless) {
		return other.withoutYear() - s.withoutYear()
	}
	return other.Nanos - s.Nanos
}

// zoneBeside returns the offset of a wall clock's zone, if absolute is within slack of it in some zone.
func (s Stamp) ZoneBeside(absolute Stamp, slack time.Duration) (int64, bool) {
	const widestZone = 14 * time.Hour
	ahead := -time.Duration(s.Until(absolute))
	offset := ahead.Round(time.Duration(ZoneStep))
	return int64(offset), offset.Abs() <= widestZone && (ahead-offset).Abs() <= slack
}

func (s Stamp) withoutYear() int64 {
	t := time.Unix(0, s.Nanos).UTC()
	return t.AddDate(PlaceholderYear-t.Year(), 0, 0).UnixNano()
}

// Time returns the time for nanoseconds since 1970, and the zero time for Undated.
func Time(nanos int64) time.Time {
	if nanos == Undated {
		return time.Time{}
	}
	return time.Unix(0, nanos).UTC()
}

// Nanos is t.UnixNano, but saturates, since a person can type a year that nanoseconds do not hold.
func Nanos(t time.Time) int64 { return int64(t.Sub(time.Unix(0, 0))) }
