package session

import (
	"fmt"
	"time"

	"braid/model/figure"
)

// Clock is how times are shown.
type Clock struct {
	Zone   *time.Location // nil is UTC
	Origin time.Time      // unless zero, records show their distance from it
}

// In returns t in the clock's zone.
func (c Clock) In(t time.Time) time.Time {
	if c.Zone == nil {
		return t.UTC()
	}
	return t.In(c.Zone)
}

// Format writes t in the clock's zone.
func (c Clock) Format(t time.Time, layout string) string {
	if t.IsZero() {
		return "undated"
	}
	return c.In(t).Format(layout)
}

// Stamp is a record's time on the timeline.
func (c Clock) Stamp(t time.Time) string {
	if c.Origin.IsZero() || t.IsZero() {
		return c.Format(t, "15:04:05.000")
	}
	return Offset(t.Sub(c.Origin))
}

// StampWidth is the most cells that Stamp or Offset takes.
const StampWidth = 12

// Offset writes a signed distance in time, as finely as StampWidth allows.
func Offset(d time.Duration) string {
	sign := "+"
	if d < 0 {
		sign = "-"
	}
	if d = d.Abs(); d >= 10*time.Hour {
		return sign + figure.Duration(d)
	}
	return fmt.Sprintf("%s%d:%02d:%02d.%03d", sign, d/time.Hour, d/time.Minute%60, d/time.Second%60, d/time.Millisecond%1000)
}

// SameDay reports whether two times fall on one date in the clock's zone.
func (c Clock) SameDay(a, b time.Time) bool {
	a, b = c.In(a), c.In(b)
	return a.YearDay() == b.YearDay() && a.Year() == b.Year()
}

// When writes a time to the second, with its date where the bundle has several, and its year where that is another.
func (s *Session) When(t time.Time) string {
	if s.Clock.SameDay(s.View.First, s.View.Last) && s.Clock.SameDay(s.View.First, t) {
		return s.Clock.Format(t, time.TimeOnly)
	}
	if s.inOtherYear(t) {
		return s.Clock.Format(t, time.DateTime)
	}
	return s.Clock.Format(t, "Jan 02 15:04:05")
}

func (s *Session) inOtherYear(t time.Time) bool {
	year := s.Clock.In(t).Year()
	return year < s.Clock.In(s.View.First).Year() || year > s.Clock.In(s.View.Last).Year()
}

// WhenBriefly is When in WhenWidth cells: a time far from the others gives only its day, or its month.
func (s *Session) WhenBriefly(t time.Time) string {
	switch when := s.When(t); {
	case len(when) <= s.WhenWidth():
		return when
	case s.inOtherYear(t):
		return s.Clock.Format(t, "Jan 2006")
	}
	return s.Clock.Format(t, "Jan 02")
}

// WhenWidth is the cells that When takes for the bundle's usual times.
func (s *Session) WhenWidth() int { return len(s.When(s.View.Last)) }

// Between writes a stretch of time.
func (s *Session) Between(first, last time.Time) string {
	from, to := s.When(first), s.When(last)
	if from == to {
		return from
	}
	if s.Clock.SameDay(first, last) {
		to = s.Clock.Format(last, time.TimeOnly)
	}
	return from + "–" + to
}
