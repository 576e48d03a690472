package stamp

import (
	"time"

	"braid/index/internal/scan"
)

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

// The lengths of the parts of a stamp.
const (
	DateLength  = len("2006-01-02")
	ClockLength = len("15:04:05")
)

// readDate reads 2006-01-02 or 2006/01/02.
func readDate(text []byte) (int64, bool) {
	if len(text) < DateLength || text[4] != text[7] || text[4] != '-' && text[4] != '/' {
		return 0, false
	}
	return midnight(twoDigits(text)*100+twoDigits(text[2:]), twoDigits(text[5:]), twoDigits(text[8:]))
}

// readClock reads 15:04:05 and any fraction at text[at:], on the day that begins at date.
func readClock(text []byte, at int, date int64, kind Kind) (Stamp, int) {
	if len(text) < at+ClockLength {
		return Stamp{}, 0
	}
	seconds, ok := ClockSeconds(Word(text[at:]))
	if !ok {
		return Stamp{}, 0
	}
	return readFraction(text, at+ClockLength, Stamp{Nanos: date + seconds*second, Kind: kind})
}

func readFraction(text []byte, at int, s Stamp) (Stamp, int) {
	if c := scan.At(text, at); c != '.' && c != ',' && (c != ':' || scan.SkipDigits(text, at+1) != at+len(":000") || scan.At(text, at+len(":000")) == ':') {
		return s, at
	}
	var w uint64
	if rest := text[at+1:]; len(rest) >= WordSize {
		w = Word(rest)
	} else {
		var padded [WordSize]byte
		copy(padded[:], rest)
		w = Word(padded[:])
	}
	count := LeadingDigits(w)
	if count == 0 {
		return s, at
	}
	s.Nanos, s.Digits = s.Nanos+10*EightDigits(w, count), uint8(count)
	end := at + 1 + count
	if c := scan.At(text, end); scan.IsDigit(c) {
		s.Nanos, s.Digits, end = s.Nanos+int64(c-'0'), 9, scan.SkipDigits(text, end+1)
	}
	return s, end
}

// ReadISO reads a date, a T or a space, a clock and any zone.
func ReadISO(text []byte) (Stamp, int) {
	date, ok := readDate(text)
	if c := scan.At(text, DateLength); !ok || c != 'T' && c != ' ' && c != 't' {
		return Stamp{}, 0
	}
	s, end := readClock(text, DateLength+1, date, Zoneless)
	if end == 0 {
		return s, 0
	}
	return readZone(text, end, s)
}

// ReadJournalFull reads "Mon 2006-01-02 15:04:05 ZONE".
func ReadJournalFull(text []byte) (Stamp, int) {
	s, end := ReadISO(text[WeekdayLength:])
	if end == 0 {
		return s, 0
	}
	end += WeekdayLength
	if s.Kind == Absolute {
		return s, end
	}
	if offset, after := readOffset(text, end+1, true); after > 0 {
		return s.inZone(offset), after
	}
	if after := scan.SkipCapitals(text, end+1); after > end+1 && scan.At(text, after) == ' ' {
		return s, after
	}
	return s, end
}
