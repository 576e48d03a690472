package filters

import (
	"fmt"
	"strings"
	"time"

	"braid/index"
	"braid/model"
	"braid/model/zone"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/picker"
	"braid/ui/internal/widgets/prompt"
)

// GoToTime asks for a time, and moves the cursor there.
func GoToTime(s *session.Session) {
	prompt.Open(&s.Place, prompt.Spec{Label: "go to",
		Hint: "10:36 · Oct 11 10:36:12 · 2025-10-11 10:36 · +5m · -30s · in " + s.Clock.In(s.View.First).Format("MST"),
		Submit: func(text string) error {
			if text = strings.TrimSpace(text); text == "" {
				return nil
			}
			t, err := readTime(s, text)
			if err != nil {
				return err
			}
			s.Cursor.MoveToTime(t)
			if now := s.Cursor.Time(); now.IsZero() || now.Before(t) {
				s.Say("No record is at or after %s.", s.When(t))
			}
			return nil
		}})
}

// readTime reads a time as the screen shows it: in the clock's zone, and without a date on the cursor's day.
func readTime(s *session.Session, text string) (time.Time, error) {
	now := s.Cursor.Time()
	if now.IsZero() {
		now = s.View.First
	}
	if text[0] == '+' || text[0] == '-' {
		d, err := time.ParseDuration(text)
		if err != nil {
			return now, fmt.Errorf("%q is not a distance in time: write +5m, -30s or +1h30m", text)
		}
		return now.Add(d), nil
	}
	spec, err := model.ParseTime(text)
	if err != nil {
		return now, err
	}
	if zoned := text + s.Clock.In(now).Format(" Z07:00"); s.Clock.Zone != nil {
		if _, err := model.ParseTime(zoned); err == nil {
			text = zoned
		}
	}
	t, err := s.View.Index.ResolveTime(text)
	if err != nil && !spec.HasDate && !now.IsZero() {
		return s.View.Index.ResolveTime(s.Clock.Format(now, time.DateOnly+" ") + text)
	}
	return t, err
}

// PickClock asks how times are to be shown.
func PickClock(s *session.Session) {
	type item = picker.Item[func()]
	inZone := func(location *time.Location) func() { return func() { s.Clock = session.Clock{Zone: location} } }
	picker.Open(s, picker.Spec[func()]{Title: "Show times",
		Load: picker.Fixed(
			item{Label: "UTC", Value: inZone(nil)},
			item{Label: "local", Detail: "this machine's zone, " + time.Now().Format("MST"), Value: inZone(time.Local)},
			item{Label: "zone", Detail: "one that you name", Value: func() { askZone(s) }},
			item{Label: "relative", Detail: "to this record, which gets a mark", Value: s.Cursor.With(func(row index.Row) {
				if _, marked := s.Marks.Note(row); !marked {
					s.Marks.Annotator(row)("")
				}
				s.Clock.Origin = s.Cursor.Time()
			})}),
		Pick: func(actions []func(), _ bool) { actions[0]() }})
}

func askZone(s *session.Session) {
	prompt.Open(&s.Place, prompt.Spec{Label: "zone", Hint: "Europe/Prague · America/New_York · +05:30",
		Submit: func(text string) error {
			location, err := zone.Parse(strings.TrimSpace(text))
			if err == nil {
				s.Clock = session.Clock{Zone: location}
			}
			return err
		}})
}
