package findings

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"braid/index/analyze"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/widgets/table"
	"braid/ui/internal/widgets/verdict"
)

// wide is the width of screen from which a title fits on one line.
const wide = 160

func (t *list) columns(width int) []table.Column[*item] {
	s := t.s
	title := table.Column[*item]{Title: "  what happened", Draw: func(l *paint.Line, it *item) { t.drawTitle(l, it, 0, 1) }}
	if width < wide {
		title.Draw = func(l *paint.Line, it *item) { t.drawTitle(l, it, 0, 2) }
		title.More = func(l *paint.Line, it *item) { t.drawTitle(l, it, 1, 2) }
	}
	columns := []table.Column[*item]{
		{Width: 3, Draw: func(l *paint.Line, it *item) {
			if sign, style := verdict.Impact(it.Impact); it.parent == nil && !t.isDismissed(it) {
				l.Add(style, sign)
			}
		}},
		table.Time(s, "from", func(it *item) time.Time {
			first, _ := it.span()
			return first
		}),
		title,
		{Title: "recovery", Width: s.WhenWidth(), Draw: t.drawRecovery},
	}
	if width < wide {
		return columns
	}
	return append(columns, table.Spans(s, width/8, func(it *item, draw func(first, last time.Time, style paint.Style)) {
		_, style := verdict.Impact(it.Impact)
		if first, last := it.span(); it.episodes() == 0 {
			draw(first, last, style)
			return
		}
		for _, e := range it.Episodes {
			draw(e.First, e.Last, style)
		}
	}))
}

// drawTitle draws one of the lines that an item's title may take. What the item opens to is never cut.
func (t *list) drawTitle(l *paint.Line, it *item, line, lines int) {
	sign := "  "
	switch {
	case line > 0 || !it.opens():
	case t.open[it.ID]:
		sign = "▾ "
	default:
		sign = "▸ "
	}
	l.Space(2*it.depth).Add(paint.Key, sign)
	text, style := it.Title, paint.Plain
	if first, last := it.span(); it.episode > 0 {
		text = fmt.Sprintf("episode %d of %d", it.episode, len(it.Episodes))
		if length := last.Sub(first); length >= time.Second {
			text += ", for " + figure.Duration(length)
		}
	}
	if it.Impact == analyze.Context || it.episode > 0 || t.isDismissed(it) {
		style = paint.Faint
	}
	var title paint.TextBuilder
	t.badges(it, &title)
	title.Add(style, text)
	wrapped := title.Text().Wrap(l.Left(), lines)
	contents := ""
	if line == lines-1 && it.opens() {
		contents = "+" + it.contents()
	}
	if rest := len(wrapped) - 1; line == lines-1 && rest == line && termtext.Width(wrapped[rest].String()+contents) >= l.Left() {
		contents, _, _ = strings.Cut(contents, ",") // the title matters more than the episodes
	}
	if line < len(wrapped) {
		room := l.Left()
		if contents != "" {
			room -= len(contents) + 1
		}
		l.Within(min(room, termtext.Width(wrapped[line].String())), func() { l.Text(wrapped[line]) }).Space(1)
	}
	l.Add(paint.Key, contents)
}

func (t *list) drawRecovery(l *paint.Line, it *item) {
	switch {
	case it.episode > 0:
	case it.Recovery == analyze.NotRecovered:
		l.Add(paint.Trouble, "not yet")
	case it.Recovery == analyze.Recovered && it.RecoveredAt.IsZero():
		l.Add(paint.Green, "yes")
	case it.Recovery == analyze.Recovered:
		l.Add(paint.Green, t.s.WhenBriefly(it.RecoveredAt))
	}
}

// detail puts first what a short screen must show: the title, the cause and what to do.
func (t *list) detail(it *item, width int) []string {
	s := t.s
	lines := paint.Paragraph(width, paint.Bold, it.Title)
	if it.Cause != "" && !strings.Contains(it.Title, it.Cause) {
		const causeLines = 3
		lines = append(lines, paint.Excerpt(width, causeLines, paint.Red, "Cause: "+it.Cause)...)
	}
	if it.Advice != "" {
		lines = append(lines, paint.Paragraph(width, paint.Green, it.Advice)...)
	}
	if change := verdict.DescribeChange(s.Baseline.Findings.ByID[it.ID]); change != "" {
		lines = append(lines, paint.Say(width, paint.Yellow, change))
	}
	recovery, expected := "", ""
	switch {
	case it.Recovery == analyze.NotRecovered:
		recovery = "not recovered"
	case it.Recovery == analyze.Recovered && !it.RecoveredAt.IsZero():
		recovery = "recovered at " + s.When(it.RecoveredAt)
	}
	if it.Expected != "" {
		expected = "expected " + it.Expected
	}
	nodes := make([]string, len(it.Nodes))
	for i, node := range it.Nodes {
		nodes[i] = s.View.Index.ShortNode(node)
	}
	lines = append(lines, paint.Excerpt(width, 2, paint.Plain, figure.Join(it.Term().String(), s.Between(it.First, it.Last), recovery,
		cmp.Or(expected, "impact: "+it.Impact.String()), figure.Plural(it.Records, "record"), strings.Join(nodes, ", ")))...)
	if len(it.Pods) > 0 {
		lines = append(lines, paint.Say(width, paint.Faint, figure.Plural(len(it.Pods), "pod")+": "+strings.Join(it.Pods, ", ")))
	}
	for _, row := range it.Evidence {
		lines = append(lines, t.painter.Quote(row, width))
	}
	return lines
}
