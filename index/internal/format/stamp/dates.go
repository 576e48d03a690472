package stamp

import (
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
			for start := 0; start+DateLength <= len(text); start++ {
				i := separators.Index(text[start+yearLength:])
				if i < 0 {
					break
				}
				start += i
				if date, ok := readDate(text[start:]); ok && !scan.IsDigit(scan.At(text, start-1)) && !yield(date) {
					return
				}
			}
		}
	}
}
