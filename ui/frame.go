package ui

import (
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
)

const (
	queryStyle = paint.Key | paint.Bold

	titleLines  = 1
	noticeLines = 4
	// factsWidth is about the most that the status line needs besides the query.
	factsWidth = 62
	// roomyHeight is the height of screen from which a long query gets a line of its own.
	roomyHeight = 16
)

func (a *app) draw() {
	if a.width == 0 { // the size has not come yet
		return
	}
	s := a.s
	bodyHeight := a.height - titleLines - 2 // the status, and the hints
	if a.queryHasOwnLine() {
		bodyHeight--
	}
	var body []string
	if s.View == nil {
		body = []string{"", paint.Say(a.width, paint.Plain, "Reading "+a.title+"…"), "", paint.Say(a.width, paint.Key, a.loading())}
	} else if bodyHeight > 0 {
		body = a.current().Draw(a.width, bodyHeight)
	}
	s.ReportWarnings() // after the body, whose reading may have found a file gone
	foot := a.drawFoot()
	lines := slices.Concat([]string{a.drawTitle()}, paint.Fill(body, bodyHeight), foot)
	var over []string
	switch {
	case s.Dialog != nil:
		over = s.Dialog.Draw(a.width, a.height-titleLines)
	case s.Notice.Text != "":
		over = slices.Concat(foot[:len(foot)-1], a.drawNotice())
	}
	lines = append(lines[:max(0, len(lines)-len(over))], over...)
	a.frame = strings.Join(lines[max(0, len(lines)-a.height):], "\n")
}

func (a *app) drawTitle() string {
	tabsWidth := 0
	for _, t := range a.tabs {
		tabsWidth += len(t.name) + 2
	}
	warnings := ""
	if n := len(a.s.Warnings()); n > 0 {
		warnings = " ! " + figure.Count(n)
	}
	l := paint.NewLine(a.width).Add(paint.Bold, " braid  ")
	l.Add(paint.Plain, paint.FitName(a.title, l.Left()-tabsWidth-len(warnings)-2)).Add(paint.Yellow|paint.Bold, warnings)
	l.Space(min(4, l.Left()-tabsWidth))
	a.tabEdges = append(a.tabEdges[:0], a.width-l.Left())
	for i, t := range a.tabs {
		style := paint.Plain
		if i == a.s.Tab {
			style = paint.Blue | paint.Bold | paint.Reverse
		}
		l.Add(style, " "+t.name+" ")
		a.tabEdges = append(a.tabEdges, a.width-l.Left())
	}
	return l.String()
}

func (a *app) drawFoot() []string {
	if a.s.View == nil {
		return []string{"", paint.Say(a.width, paint.Faint, "Ctrl-C quits")}
	}
	if a.queryHasOwnLine() {
		return []string{paint.Say(a.width, queryStyle, a.s.Query().String()), a.drawStatus(""), a.drawHints()}
	}
	return []string{a.drawStatus(a.s.Query().String()), a.drawHints()}
}

// queryHasOwnLine does not look at the rest of the status, or the screen would jump as the cursor moves.
func (a *app) queryHasOwnLine() bool {
	query := a.s.Query()
	return a.s.View != nil && !query.IsEmpty() && a.height >= roomyHeight && len(query.String()) > a.width-factsWidth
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

// drawStatus shows the query, the counts and the date. The query gives way first, but never wholly.
func (a *app) drawStatus(query string) string {
	const leastQuery = 16
	v := a.s.View
	count := figure.Plural(v.Rows.Len(), "record")
	if !v.Query.IsEmpty() {
		count = figure.Count(v.Rows.Len()) + " of " + figure.Count(v.Index.Len())
	}
	facts, activity := figure.Join(count, a.position(), a.date()), a.activity()
	l := paint.NewLine(a.width).Space(1)
	if activity != "" {
		l.Add(paint.Blue|paint.Bold, activity).Add(paint.Faint, " · ")
	}
	if query = termtext.Clean(query); query != "" {
		room := max(leastQuery, l.Left()-termtext.Width(" · "+facts))
		l.Add(queryStyle, termtext.Truncate(query, room)).Add(paint.Faint, " · ")
	}
	return l.Add(paint.Plain, facts).String()
}

// position says which hit, error or warning the cursor is on.
func (a *app) position() string {
	s := a.s
	row, ok := s.Cursor()
	if !ok || !a.onRecords() {
		return ""
	}
	among := func(noun string, rows *index.Selection) string {
		if rows == nil || !rows.Contains(row) {
			return ""
		}
		return noun + " " + figure.Count(rows.Rank(row)+1) + " of " + figure.Count(rows.Len())
	}
	hits, picked := among("hit", s.Hits()), ""
	if hits == "" && s.Hits() != nil {
		hits = figure.Plural(s.Hits().Len(), "hit")
	}
	if from, to := s.Range(); from < to {
		picked = "range of " + figure.Count(s.Shown().Rank(to)-s.Shown().Rank(from))
	}
	return figure.Join(s.ContextLabel(), picked, hits,
		among("kind", s.ErrorKinds()), among("error", s.View.Errors), among("warning", s.View.Warnings))
}

func (a *app) date() string {
	clock, t := a.s.Clock, a.s.Time()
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
	for _, keymap := range a.keymaps() {
		for _, b := range keymap.Bindings {
			key := b.Labels()[0]
			switch {
			case b.Hint == "" || taken[key]:
			case key == "Esc":
				hinted = slices.Insert(hinted, 0, b)
			case key == "Tab" && len(a.s.Pages) == 0: // the way to the other screens must not be the first to go
				hinted = slices.Insert(hinted, min(len(hinted), 5), b)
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

func (a *app) drawNotice() []string {
	style := paint.Bold
	if a.s.Notice.Trouble {
		style = paint.Trouble
	}
	lines := paint.Paragraph(a.width, style, a.s.Notice.Text)
	return lines[:min(len(lines), noticeLines)]
}
