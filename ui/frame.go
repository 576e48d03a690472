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

func (a *app) drawNotice() []string {
	style := paint.Bold
	if a.s.Notice.Trouble {
		style = paint.Trouble
	}
	lines := paint.Paragraph(a.width, style, a.s.Notice.Text)
	return lines[:min(len(lines), noticeLines)]
}
