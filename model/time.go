package model

import (
	"fmt"
	"strings"
	"time"
)

// TimeSpec is a time as a person typed it. What it leaves out, the bundle supplies.
type TimeSpec struct {
	Time    time.Time // the parts that were left out are those of 0000-01-01
	HasYear bool
	HasDate bool
}

var (
	datesWithYear = []string{"2006-01-02T", "2006-01-02 ", "2006/01/02 "}
	clockLayouts  = []string{"15:04:05", "15:04"} // Go accepts a fraction after the seconds
	zoneLayouts   = []string{"", "Z07:00", "Z0700", " Z07:00", " Z0700", " UTC"}
)

// ParseTime reads RFC 3339, "2025-10-11 10:36", "2025-10-11", "Oct 11 10:36:12" or "10:36".
// Without a zone the time is UTC.
func ParseTime(text string) (TimeSpec, error) {
	clean := strings.ToUpper(strings.Join(strings.Fields(text), " "))
	if t, err := time.Parse(time.DateOnly, clean); err == nil {
		return TimeSpec{t, true, true}, nil
	}
	for i, date := range append(datesWithYear[:len(datesWithYear):len(datesWithYear)], "Jan 2 ", "") {
		for _, clock := range clockLayouts {
			for _, zone := range zoneLayouts {
				if t, err := time.ParseInLocation(date+clock+zone, clean, time.UTC); err == nil {
					return TimeSpec{t, i < len(datesWithYear), date != ""}, nil
				}
			}
		}
	}
	return TimeSpec{}, fmt.Errorf(`%q is not a time: write 2025-10-11T10:36:00Z, "2025-10-11 10:36", "Oct 11 10:36:12" or 10:36`, text)
}
