package format

import (
	"bytes"
	"iter"
	"time"

	"braid/index/internal/scan"
)

// InYear moves a yearless stamp into a year. It fails for a leap day that the year lacks.
func InYear(yearless int64, year int) (int64, bool) {
	_, month, dayOfMonth := time.Unix(0, yearless).UTC().Date()
	date, ok := midnight(year, int(month), dayOfMonth)
	return date + yearless%day, ok
}

var dateSeparators = [...]*scan.Pair{scan.NewPair('-', 3), scan.NewPair('/', 3)}

// Dates yields the midnight of every full date that text holds, in stamps and in messages.
func Dates(text []byte) iter.Seq[int64] {
	const yearLength = 4
	return func(yield func(int64) bool) {
		for _, separators := range dateSeparators {
			for start := 0; start+dateLength <= len(text); start++ {
				i := separators.Index(text[start+yearLength:])
				if i < 0 {
					break
				}
				start += i
				if date, ok := readDate(text[start:]); ok && !isDigit(byteAt(text, start-1)) && !yield(date) {
					return
				}
			}
		}
	}
}

// clockAnchors are the kernel's messages that give a Unix time, in parentheses, beside their uptime.
var clockAnchors = [...]*scan.Literal{scan.NewLiteral("setting system clock to "), scan.NewLiteral(" audit(")}

// BootTime returns the Unix time from which the uptimes in a kernel log count.
func BootTime(text []byte) (int64, bool) {
	for _, anchor := range clockAnchors {
		at := anchor.Index(text)
		if at < 0 {
			continue
		}
		message, _, _ := bytes.Cut(text[at:], newline)
		_, epoch, _ := bytes.Cut(message, []byte("("))
		var l line
		l.read(text[bytes.LastIndexByte(text[:at], '\n')+1:at], Dialect{}, false)
		if now, end := readEpoch(epoch); end > 0 && l.stamp().Kind == Uptime {
			return now.Nanos - l.stamp().Nanos, true
		}
	}
	return 0, false
}
