package format

import (
	"math"
	"strconv"
	"time"

	"braid/index/internal/scan"
)

// StampKind says how much of a time a stamp gives. The index supplies the rest.
type StampKind uint8

// The kinds of stamp, from the least to the most complete.
const (
	NoStamp  StampKind = iota
	Uptime             // Nanos is since the node booted
	Yearless           // Nanos is the wall clock, read as UTC in PlaceholderYear
	Zoneless           // Nanos is the wall clock, read as UTC
	Absolute           // Nanos is Unix time, or Undated
)

// PlaceholderYear is a leap year, so that every yearless date is in it.
const PlaceholderYear = 2000

// Undated is the time of a record that has none. It sorts last.
const Undated = math.MaxInt64

// Stamp is a time as a line gives it.
type Stamp struct {
	Nanos  int64
	Kind   StampKind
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

// fractionUnit is the nanoseconds that the last of so many digits stands for.
var fractionUnit = [...]int64{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1}

// Unit is the stamp's precision in nanoseconds.
func (s Stamp) Unit() int64 { return fractionUnit[s.Digits] }

// refinedBy gives a whole-second stamp the time of a finer one that is within a second of it.
func (s Stamp) refinedBy(finer Stamp) Stamp {
	if s.Digits > 0 || finer.Digits == 0 || finer.Kind < Yearless || s.Kind < Yearless {
		return s
	}
	ahead := s.until(finer)
	switch offset := int64(s.zone) * ZoneStep; {
	case s.Kind == Absolute && finer.Kind != Absolute && max(ahead, -ahead) > second:
		ahead -= offset // the program wrote the wall clock of the wrapper's zone
	case s.Kind != Absolute && finer.Kind == Absolute:
		if offset, ok := s.zoneBeside(finer); ok {
			ahead += offset
		}
	}
	if -second <= ahead && ahead <= second {
		s.Nanos, s.Digits = s.Nanos+ahead, finer.Digits
	}
	return s
}

// until is the time from s to other, taking both as UTC and in one year.
func (s Stamp) until(other Stamp) int64 {
	if (s.Kind == Yearless) != (other.Kind == Yearless) {
		return other.withoutYear() - s.withoutYear()
	}
	return other.Nanos - s.Nanos
}

// zoneBeside returns the offset of a wall clock's zone, if absolute is the same moment in any zone.
func (s Stamp) zoneBeside(absolute Stamp) (int64, bool) {
	const widestZone = 14 * time.Hour
	ahead := -time.Duration(s.until(absolute))
	offset := ahead.Round(time.Duration(ZoneStep))
	return int64(offset), offset.Abs() <= widestZone && (ahead-offset).Abs() <= 2*time.Second
}

func (s Stamp) withoutYear() int64 {
	t := time.Unix(0, s.Nanos).UTC()
	return t.AddDate(PlaceholderYear-t.Year(), 0, 0).UnixNano()
}

// monthStarts holds the Unix day on which each month begins.
var monthStarts = func() (days [(lastYear-firstYear+1)*12 + 1]int32) {
	for i := range days {
		days[i] = int32(time.Date(firstYear, time.Month(i+1), 1, 0, 0, 0, 0, time.UTC).Unix() / (day / second))
	}
	return days
}()

// midnight returns the start of a date in Unix nanoseconds, if there is such a date.
func midnight(year, month, dayOfMonth int) (int64, bool) {
	if year < firstYear || year > lastYear || month < 1 || month > 12 || dayOfMonth < 1 {
		return 0, false
	}
	i := (year-firstYear)*12 + month - 1
	days := int(monthStarts[i]) + dayOfMonth - 1
	return int64(days) * day, days < int(monthStarts[i+1])
}

// twoDigits reads text[0:2], and is far below zero where they are not digits.
func twoDigits(text []byte) int {
	if tens, ones := text[0]-'0', text[1]-'0'; tens <= 9 && ones <= 9 {
		return int(tens)*10 + int(ones)
	}
	return -1e6
}

const (
	dateLength  = len("2006-01-02")
	clockLength = len("15:04:05")
)

// readDate reads 2006-01-02 or 2006/01/02.
func readDate(text []byte) (int64, bool) {
	if len(text) < dateLength || text[4] != text[7] || text[4] != '-' && text[4] != '/' {
		return 0, false
	}
	return midnight(twoDigits(text)*100+twoDigits(text[2:]), twoDigits(text[5:]), twoDigits(text[8:]))
}

// readClock reads 15:04:05 and any fraction at text[at:], on the day that begins at date.
// Like every reader of stamps it returns where the stamp ends, and 0 where there is none.
func readClock(text []byte, at int, date int64, kind StampKind) (Stamp, int) {
	if len(text) < at+clockLength {
		return Stamp{}, 0
	}
	seconds, ok := clockSeconds(word(text[at:]))
	if !ok {
		return Stamp{}, 0
	}
	return readFraction(text, at+clockLength, Stamp{Nanos: date + seconds*second, Kind: kind})
}

func readFraction(text []byte, at int, s Stamp) (Stamp, int) {
	if c := byteAt(text, at); c != '.' && c != ',' {
		return s, at
	}
	var w uint64
	if rest := text[at+1:]; len(rest) >= wordSize {
		w = word(rest)
	} else {
		var padded [wordSize]byte
		copy(padded[:], rest)
		w = word(padded[:])
	}
	count := leadingDigits(w)
	if count == 0 {
		return s, at
	}
	s.Nanos, s.Digits = s.Nanos+10*eightDigits(w, count), uint8(count)
	end := at + 1 + count
	if c := byteAt(text, end); isDigit(c) {
		s.Nanos, s.Digits, end = s.Nanos+int64(c-'0'), 9, skipDigits(text, end+1)
	}
	return s, end
}

// readISO reads a date, a T or a space, a clock and any zone.
func readISO(text []byte) (Stamp, int) {
	date, ok := readDate(text)
	if c := byteAt(text, dateLength); !ok || c != 'T' && c != ' ' && c != 't' {
		return Stamp{}, 0
	}
	s, end := readClock(text, dateLength+1, date, Zoneless)
	if end == 0 {
		return s, 0
	}
	return readZone(text, end, s)
}

// readEpoch reads a Unix time. Its size tells seconds from milli-, micro- and nanoseconds.
func readEpoch(text []byte) (Stamp, int) {
	whole := skipDigits(text, 0)
	if whole == 1 && byteAt(text, 1) == '.' {
		return readScientificEpoch(text)
	}
	const secondDigits = 10
	if whole%3 != 1 || whole < secondDigits || whole > 19 || text[0] == '0' || text[0] == '9' {
		return Stamp{}, 0
	}
	s, end := Stamp{Kind: Absolute}, whole
	if byteAt(text, whole) == '.' && isDigit(byteAt(text, whole+1)) {
		end = skipDigits(text, whole+1)
	}
	const nanoDigits = 19
	count := 0
	for _, c := range text[:end] {
		if c != '.' && count < nanoDigits {
			s.Nanos = s.Nanos*10 + int64(c-'0')
			count++
		}
	}
	s.Digits = uint8(count - secondDigits)
	s.Nanos *= s.Unit()
	return s, end
}

// readScientificEpoch reads 1.6e+09, by moving the point rather than through a float that would round it.
func readScientificEpoch(text []byte) (Stamp, int) {
	mantissaEnd := skipDigits(text, 2)
	if !scan.HasPrefix(text[mantissaEnd:], "e+") {
		return Stamp{}, 0
	}
	end := skipDigits(text, mantissaEnd+2)
	exponent, err := strconv.Atoi(string(text[mantissaEnd+2 : end]))
	if err != nil || exponent != 9 && exponent != 12 {
		return Stamp{}, 0
	}
	nanos := []byte("0000000000000000000")
	nanos[0] = text[0]
	given := copy(nanos[1:], text[2:mantissaEnd])
	s, n := readEpoch(nanos)
	if n == 0 {
		return s, 0
	}
	s.Digits = uint8(max(given-9, 0))
	return s, end
}

// readUptime reads "[   12.345678]".
func readUptime(text []byte) (Stamp, int) {
	start := skipSpaces(text, 1)
	whole := skipDigits(text, start)
	if byteAt(text, 0) != '[' || whole == start || whole-start > 9 {
		return Stamp{}, 0
	}
	seconds := int64(0)
	for _, c := range text[start:whole] {
		seconds = seconds*10 + int64(c-'0')
	}
	s, end := readFraction(text, whole, Stamp{Nanos: seconds * second, Kind: Uptime})
	if s.Digits != 6 || byteAt(text, end) != ']' {
		return Stamp{}, 0
	}
	return s, end + 1
}
