package ui

import (
	"slices"
	"time"

	"braid/index"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
)

const (
	queryStyle = paint.Key | paint.Bold
	// factsWidth is about the most that the status line needs besides the query.
	factsWidth = 62
	// roomyHeight is the height of screen from which a long query gets a line of its own.
	roomyHeight = 16
)

func (a *app) drawFoot() []string {
	if a.s.View == nil {
		return []string{"", paint.Say(a.width, paint.Faint, "Ctrl-C quits")}
	}
	if a.queryHasOwnLine() {
		return []string{paint.Say(a.width, queryStyle, a.s.Caption()), a.drawStatus(""), a.drawHints()}
	}
	return []string{a.drawStatus(a.s.Caption()), a.drawHints()}
}

// queryHasOwnLine does not look at the rest of the status, or the screen would jump as the cursor moves.
func (a *app) queryHasOwnLine() bool {
	return a.s.View != nil && a.height >= roomyHeight && len(a.s.Caption()) > max(0, a.width-factsWidth)
}

func (a *app) loading() string {
	p := a.loader.progress.Load()
	if p.Fraction < 0 {
		return "reading " + figure.Bytes(p.Bytes)
	}
	return paint.Gauge(p.Fraction)
}

// activity says what is running, if anything.
func (a *app) activity() string {
	job, busy := a.s.Jobs.Current()
	switch {
	case busy && job.Progress != nil:
		return job.Label + " " + paint.Gauge(job.Progress()) + " Esc cancels"
	case busy:
		return job.Label + "… Esc cancels"
	case !a.s.Loaded():
		return a.loading()
	}
	return ""
}

// drawStatus shows the query, the counts and the date. Lesser places give way first, then the query, but never wholly.
func (a *app) drawStatus(query string) string {
	const leastQuery = 16
	v := a.s.View
	count := figure.Plural(v.Rows.Len(), "record")
	if !v.Query.IsEmpty() {
		count = figure.Count(v.Rows.Len()) + " of " + figure.Count(v.Index.Len())
	}
	l := paint.NewLine(a.width).Space(1)
	if activity := a.activity(); activity != "" {
		l.Add(paint.Blue|paint.Bold, activity).Add(paint.Faint, " · ")
	}
	query = termtext.Clean(query)
	modes, places := a.modes(), a.places()
	facts := func() string { return figure.Join(count, modes, a.shifts(), figure.Join(places...), a.date()) }
	for len(places) > 1 && termtext.Width(figure.Join(query, facts())) > l.Left() {
		places = places[:len(places)-1]
	}
	if query != "" {
		room := max(leastQuery, l.Left()-termtext.Width(" · "+facts()))
		l.Add(queryStyle, termtext.Truncate(query, room)).Add(paint.Faint, " · ")
	}
	return l.Add(paint.Plain, facts()).String()
}

// modes names the context that is shown and the range that is being picked.
func (a *app) modes() string {
	s := a.s
	if !a.onRecords() {
		return ""
	}
	picked := ""
	if from, to := s.Cursor.Range(); from < to {
		picked = "range of " + figure.Count(s.Shown().Rank(to)-s.Shown().Rank(from))
	}
	return figure.Join(s.Context.Label(), s.Repeats.Label(), picked)
}

// shifts says which clocks have been corrected.
func (a *app) shifts() string {
	switch shifts := a.s.View.Index.Shifts(); len(shifts) {
	case 0:
		return ""
	case 1:
		return "shifted " + shifts[0].String()
	default:
		return figure.Plural(len(shifts), "clock") + " shifted"
	}
}

// places says which hit, error or warning the cursor is on. The kind that was last jumped to comes first.
func (a *app) places() (places []string) {
	s := a.s
	row, ok := s.Cursor.Row()
	if !ok || !a.onRecords() {
		return nil
	}
	add := func(noun string, target session.Target, rows *index.Selection) {
		if rows == nil || !rows.Contains(row) {
			return
		}
		at := len(places)
		if target == s.Cursor.LastJump() {
			at = 0
		}
		places = slices.Insert(places, at, noun+" "+figure.Count(rows.Rank(row)+1)+" of "+figure.Count(rows.Len()))
	}
	add("hit", session.Hit, s.Search.Hits())
	add("error", session.Error, s.View.Errors)
	add("warning", session.Warning, s.View.Warnings)
	if s.Cursor.LastJump() == session.NewKind {
		add("kind", session.NewKind, s.ErrorKinds.Rows())
	}
	if s.Cursor.LastJump() == session.NewPattern {
		add("new pattern", session.NewPattern, s.NewPatterns.Rows())
	}
	if hits := s.Search.Hits(); hits != nil && !hits.Contains(row) {
		places = append(places, figure.Plural(hits.Len(), "hit"))
	}
	return places
}

func (a *app) date() string {
	clock, t := a.s.Clock, a.s.Cursor.Time()
	switch {
	case t.IsZero():
		return ""
	case !clock.Origin.IsZero():
		return "0 = " + clock.Format(clock.Origin, time.DateTime+" MST")
	}
	return clock.Format(t, time.DateOnly+" MST")
}

// drawHints names as many of the keys in force as fit, the most particular first.
func (a *app) drawHints() string {
	const last = "? help"
	var hinted []screen.Binding
	taken := map[string]bool{}
	ownKeymaps, beforeTab := len(a.current().Keys()), 4
	for i, keymap := range a.keymaps() {
		if i == ownKeymaps && a.onRecords() { // the histogram and the columns have keys that cannot be guessed
			beforeTab = max(beforeTab, len(hinted))
		}
		for _, b := range keymap.Bindings {
			key := b.Labels()[0]
			switch {
			case b.Hint == "" || taken[key]:
			case key == "Esc":
				hinted = slices.Insert(hinted, 0, b)
			case key == "Tab" && len(a.s.Pages) == 0: // the way to the other screens must not be the first to go
				hinted = slices.Insert(hinted, min(len(hinted), beforeTab), b)
			default:
				hinted = append(hinted, b)
			}
			taken[key] = true
		}
	}
	l := paint.NewLine(a.width).Space(1)
	for _, b := range hinted {
		keys := b.HintKeys()
		if termtext.Width(keys+" "+b.Hint+"  "+last) > l.Left() {
			break
		}
		l.Add(paint.Bold, keys).Space(1).Add(paint.Faint, b.Hint).Space(2)
	}
	return l.Add(paint.Bold, last[:1]).Add(paint.Faint, last[1:]).String()
}
