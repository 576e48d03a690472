package ui

import (
	"slices"
	"strings"

	"braid/model/figure"
	"braid/ui/internal/paint"
)

const (
	titleLines  = 1
	noticeLines = 4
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

// tabCells is where a tab's name stands on the title line; to is exclusive.
type tabCells struct{ tab, from, to int }

// drawTitle shows the tabs in the order of their keys. A narrow screen leaves out the keys, and the room round the names.
func (a *app) drawTitle() string {
	const roomyWidth = 110
	labels, tabsWidth, gap := make([]string, len(a.tabs)), 0, 0
	if a.width < roomyWidth {
		gap = 1
	}
	a.tabCells = a.tabCells[:0]
	for i, t := range a.tabs {
		labels[i] = t.name
		if a.width >= roomyWidth {
			labels[i] = " " + t.key + " " + t.name + " "
		}
		tabsWidth += len(labels[i]) + gap
		a.tabCells = append(a.tabCells, tabCells{tab: i})
	}
	slices.SortFunc(a.tabCells, func(x, y tabCells) int { return strings.Compare(a.tabs[x.tab].key, a.tabs[y.tab].key) })
	warnings := ""
	if n := len(a.s.Warnings()); n > 0 {
		warnings = " ! " + figure.Count(n)
	}
	l := paint.NewLine(a.width).Add(paint.Bold, " braid ").Space(1 - gap)
	l.Add(paint.Plain, paint.FitName(a.title, l.Left()-tabsWidth-len(warnings)-2)).Add(paint.Yellow|paint.Bold, warnings)
	l.Space(min(4, l.Left()-tabsWidth))
	for i := range a.tabCells {
		cells, style := &a.tabCells[i], paint.Plain
		if cells.tab == a.s.Tab {
			style = paint.Blue | paint.Bold | paint.Reverse
		}
		cells.from = a.width - l.Left()
		l.Add(style, labels[cells.tab]).Space(gap)
		cells.to = a.width - l.Left()
	}
	return l.String()
}

func (a *app) drawNotice() []string {
	style := paint.Bold
	if a.s.Notice.Trouble {
		style = paint.Trouble
	}
	lines := paint.Paragraph(a.width, style, a.s.Notice.Text)
	return lines[:min(len(lines), noticeLines)]
}
