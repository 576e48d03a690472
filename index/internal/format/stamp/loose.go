package stamp

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"braid/index/internal/scan"
)

// Order is how to read a date of three numbers that does not start with a four-digit year.
type Order uint8

// The orders.
const (
	UsualOrder Order = iota // year first with two-digit years, as log4j has it; else day first with dots, and month first without
	YearFirst
	MonthFirst
	DayFirst
)

func (o Order) String() string {
	return [...]string{"", "year, month, day", "month, day, year", "day, month, year"}[o]
}

// dateParts are the three parts of a date, as they stand.
type dateParts struct {
	values  [3]int
	widths  [3]int // digits; 0 for a month's name
	divider byte   // the first
}

// ReadLoose reads a date of three parts and a clock, in the many ways that programs and spreadsheets vary them:
//
//	24/05/14 10:00:01    5/14/2024 10:00:01 AM    May 14, 2024 @ 10:00:01.250    Tue, 14 May 2024 10:00:01 GMT    20240514 10:00:01
func ReadLoose(text []byte, order Order) (Stamp, int) {
	parts, end := readDateParts(text)
	if end == 0 {
		return Stamp{}, 0
	}
	orders := parts.orders()
	if slices.Contains(orders, order) {
		if date, ok := parts.midnight(order); ok {
			return readLooseClock(text, end, date)
		}
	}
	for _, order := range orders {
		if date, ok := parts.midnight(order); ok {
			return readLooseClock(text, end, date)
		}
	}
	return Stamp{}, 0
}

// readDateParts returns the date that text starts with, and where its clock starts.
func readDateParts(text []byte) (d dateParts, end int) {
	at := 0
	if scan.At(text, 3) == ',' && scan.At(text, 4) == ' ' && scan.SkipLetters(text, 0) == 3 {
		at = len("Mon, ")
	} else if StartsWithWeekday(text) {
		at = WeekdayLength
	}
	if n := scan.SkipDigits(text, at) - at; n == len("20060102") || n == len("060102") {
		year := n - len("0102")
		d.widths = [3]int{year, 2, 2}
		d.values = [3]int{number(text[at : at+year]), twoDigits(text[at+year:]), twoDigits(text[at+year+2:])}
		return d, clockAfter(text, at+n)
	}
	for i := range d.values {
		if i > 0 {
			if at = d.skipDivider(text, at); at == 0 {
				return d, 0
			}
		}
		if end = scan.SkipDigits(text, at); end > at && end-at <= 4 {
			d.values[i], d.widths[i] = number(text[at:end]), end-at
		} else if d.values[i], end = readEnglishMonth(text, at); d.values[i] == 0 {
			return d, 0
		}
		at = end
	}
	return d, clockAfter(text, at)
}

// skipDivider returns where the next part starts, or 0. Only a month's name lets spaces divide a date.
func (d *dateParts) skipDivider(text []byte, at int) int {
	c := scan.At(text, at)
	if c == ',' && scan.At(text, at+1) == ' ' {
		c, at = ' ', at+1
	}
	if c != '/' && c != '-' && c != '.' && c != ' ' || d.divider != 0 && c != d.divider {
		return 0
	}
	if d.divider = c; c == ' ' {
		return scan.SkipSpaces(text, at)
	}
	return at + 1
}

func clockAfter(text []byte, at int) int {
	for _, divider := range [...]string{" @ ", " - ", " at ", ", ", " ", "T", "_", "-", ":"} {
		if scan.HasPrefix(text[at:], divider) {
			return scan.SkipSpaces(text, at+len(divider))
		}
	}
	return 0
}

func number(digits []byte) (n int) {
	for _, c := range digits {
		n = n*10 + int(c-'0')
	}
	return n
}

func readEnglishMonth(text []byte, at int) (month, end int) {
	end = scan.SkipLetters(text, at)
	if end-at < len("Jan") {
		return 0, 0
	}
	for m := time.January; m <= time.December; m++ {
		if name := m.String(); name[0] == text[at]&^0x20 && end-at <= len(name) && strings.EqualFold(name[:end-at], scan.View(text[at:end])) {
			return int(m), end
		}
	}
	return 0, 0
}

var (
	yearFirstOnly  = []Order{YearFirst}
	monthFirstOnly = []Order{MonthFirst}
	dayFirstOnly   = []Order{DayFirst}
	shortOrders    = []Order{YearFirst, MonthFirst, DayFirst}
	shortDotted    = []Order{DayFirst, YearFirst}
	longOrders     = []Order{MonthFirst, DayFirst}
)

// orders returns those that the shape of the date allows, the usual one first.
func (d *dateParts) orders() []Order {
	switch w := d.widths; {
	case w[2] == 0 || d.divider == ' ' && w[0] != 0 && w[1] != 0:
		return nil
	case w[0] == 4 || d.divider == 0:
		return yearFirstOnly
	case w[0] == 0:
		return monthFirstOnly
	case w[1] == 0 || w[2] == 4 && d.divider == '.':
		return dayFirstOnly
	case w[2] == 4:
		return longOrders
	case d.divider == '.':
		return shortDotted
	}
	return shortOrders
}

func (d *dateParts) midnight(order Order) (int64, bool) {
	at := [...][3]int{YearFirst: {0, 1, 2}, MonthFirst: {2, 0, 1}, DayFirst: {2, 1, 0}}[order]
	year := d.values[at[0]]
	if d.widths[at[0]] == 2 {
		if year += 1900; year < 1969 { // as POSIX has it
			year += 100
		}
	}
	if d.widths[at[2]] == 0 {
		return 0, false
	}
	return midnight(year, d.values[at[1]], d.values[at[2]])
}

// readLooseClock reads a clock whose hour may have one digit, and which may have AM or PM before its zone.
func readLooseClock(text []byte, at int, date int64) (Stamp, int) {
	hourEnd := scan.SkipDigits(text, at)
	if hourEnd == at || hourEnd-at > 2 || len(text) < hourEnd+len(":04:05") {
		return Stamp{}, 0
	}
	clock := [ClockLength]byte{'0'}
	copy(clock[2-(hourEnd-at):], text[at:])
	seconds, ok := ClockSeconds(Word(clock[:]))
	if !ok {
		return Stamp{}, 0
	}
	s, end := readFraction(text, hourEnd+len(":04:05"), Stamp{Nanos: date + seconds*second, Kind: Zoneless})
	const narrowSpace = "\u202f" // what Java and browsers now put before AM
	half := bytes.TrimPrefix(bytes.TrimPrefix(text[end:], []byte(" ")), []byte(narrowSpace))
	if hour := seconds / 3600; scan.SkipLetters(half, 0) == 2 && half[1]|0x20 == 'm' && 1 <= hour && hour <= 12 {
		if first := half[0] | 0x20; first == 'a' || first == 'p' {
			s.Nanos += (hour%12 - hour) * int64(time.Hour)
			if end = len(text) - len(half) + 2; first == 'p' {
				s.Nanos += day / 2
			}
		}
	}
	return readZone(text, end, s)
}
