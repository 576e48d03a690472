package match

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/index/internal/columns"
	"braid/model"
)

// mostDaysListed keeps the error for an ambiguous time to one line.
const mostDaysListed = 8

// Time reads a time as in since:, taking what it leaves out from the bundle. Its error is a *UsageError.
func Time(table *columns.Table, text string) (time.Time, error) {
	spec, err := model.ParseTime(text)
	if err != nil {
		return time.Time{}, &UsageError{err}
	}
	if spec.HasYear {
		return spec.Time.UTC(), nil
	}
	first, last := table.All().UsualSpan()
	if first.IsZero() {
		return time.Time{}, &UsageError{fmt.Errorf("%q needs a full date, since no record here has one", text)}
	}
	if spec.HasDate {
		return inNearestYear(spec.Time, first.Add(last.Sub(first)/2)), nil
	}
	onDays := onEachDay(table, spec.Time, first, last)
	fitting := slices.DeleteFunc(slices.Clone(onDays), func(t time.Time) bool {
		return t.Before(first.Truncate(time.Minute)) || t.After(last.Add(time.Minute))
	})
	if len(fitting) > 0 {
		onDays = fitting
	}
	if len(onDays) == 1 {
		return onDays[0].UTC(), nil
	}
	var days []string
	for _, t := range onDays[:min(len(onDays), mostDaysListed)] {
		days = append(days, t.Format(time.DateOnly))
	}
	if len(onDays) > len(days) {
		days = append(days, fmt.Sprintf("and %d more", len(onDays)-len(days)))
	}
	return time.Time{}, &UsageError{fmt.Errorf("%s could be on more than one day (%s): write \"%s %s\"", text, strings.Join(days, ", "), days[0], text)}
}

func inNearestYear(yearless, reference time.Time) time.Time {
	var nearest time.Time
	for year := reference.Year() - 1; year <= reference.Year()+1; year++ {
		if t := yearless.AddDate(year, 0, 0); t.Sub(reference).Abs() < nearest.Sub(reference).Abs() {
			nearest = t
		}
	}
	return nearest.UTC()
}

// onEachDay returns the time of day on every day from first to last that has a record, in the zone of clock.
func onEachDay(table *columns.Table, clock, first, last time.Time) (times []time.Time) {
	for row := table.RowAt(first); int(row) < table.Len(); {
		t := table.Header(row).Time
		if t.IsZero() || t.After(last) {
			break
		}
		year, month, day := t.In(clock.Location()).Date()
		times = append(times, clock.AddDate(year, int(month)-1, day-1))
		row = table.RowAt(time.Date(year, month, day+1, 0, 0, 0, 0, clock.Location()))
	}
	return times
}
