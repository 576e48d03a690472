package table

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// Draw implements screen.Screen.
func (t *Table[T]) Draw(width, height int) []string {
	say := func(style paint.Style, text string) []string {
		return append([]string{""}, paint.Paragraph(width, style, text)...)
	}
	if !t.s.Loaded() {
		return say(paint.Faint, "This comes once the whole bundle is read.")
	}
	t.refresh()
	switch {
	case !t.ready():
		return say(paint.Faint, "Working… Esc cancels.")
	case errors.Is(t.content.err, context.Canceled):
		return say(paint.Plain, "Cancelled. Enter starts again.")
	case t.content.err != nil:
		return say(paint.Trouble, t.content.err.Error())
	case !t.spec.Unfiltered && t.s.View.Rows.Len() == 0:
		return t.s.View.ExplainEmpty(width)
	}
	var lines []string
	if t.content.Heading != nil {
		lines = t.content.Heading(width)
		lines = lines[:min(len(lines), height/2)]
	}
	if len(t.content.Items) == 0 {
		if lines = append(lines, say(paint.Plain, t.spec.Empty)...); !t.spec.Unfiltered && !t.s.View.Query.IsEmpty() {
			lines = append(lines, paint.Say(width, paint.Faint, "That is within the filter; U clears it."))
		}
		return lines
	}
	return t.drawItems(lines, width, height)
}

// Gap is the cells before each column on a screen of that width.
func Gap(width int) int { return 1 + min(1, width/140) }

func (t *Table[T]) drawItems(lines []string, width, height int) []string {
	columns := t.spec.Columns(width)
	gap := Gap(width)
	flexible := width - 2 - gap*len(columns)
	for _, c := range columns {
		flexible -= c.Width
	}
	across := func(l *paint.Line, cell func(Column[T])) string {
		for _, c := range columns {
			if c.Width == 0 {
				c.Width = flexible
			}
			l.Space(gap).Within(c.Width, func() { cell(c) })
		}
		return l.String()
	}
	titles := paint.Row(width, false)
	lines = append(lines, across(titles, func(c Column[T]) {
		if c.Right {
			titles.Right(paint.Bold, c.Title, titles.Left())
		} else {
			titles.Add(paint.Bold, c.Title)
		}
	}))

	t.firstLine, t.itemLines = len(lines), 1
	if slices.ContainsFunc(columns, func(c Column[T]) bool { return c.More != nil }) {
		t.itemLines = 2
	}
	room := height - len(lines) - 1
	detailLines := min(t.spec.DetailLines, room/3)
	if t.spec.DetailLines > 0 {
		detailLines = max(detailLines, room-len(t.content.Items)*t.itemLines)
	}
	var detail []string
	if item, ok := t.Current(); ok && t.spec.Detail != nil {
		detail = t.spec.Detail(item, width)
	}
	if t.wholeDetail {
		detailLines = max(detailLines, min(len(detail), room-t.itemLines))
	}
	start, end := t.window.Show(len(t.shown), (room-detailLines)/t.itemLines)
	for at := start; at < end; at++ {
		item, l := t.content.Items[t.shown[at]], paint.Row(width, at == t.window.Cursor)
		if lines = append(lines, across(l, func(c Column[T]) { c.Draw(l, item) })); t.itemLines == 1 {
			continue
		}
		more := paint.NewLine(width)
		more.Tone = l.Tone
		lines = append(lines, across(more.Space(1), func(c Column[T]) {
			if c.More != nil {
				c.More(more, item)
			}
		}))
	}
	summary := t.summary()
	if hidden := len(detail) - detailLines; hidden > 0 && !t.wholeDetail {
		summary = figure.Join(summary, "z shows "+figure.Plural(hidden, "more line"))
	}
	return slices.Concat(paint.Fill(lines, height-detailLines-1), []string{paint.NewLine(width).Rule(paint.Plain, summary).String()}, detail)
}

func (t *Table[T]) summary() string {
	place, narrowed, order := figure.Count(min(t.window.Cursor+1, len(t.shown)))+" of "+figure.Plural(len(t.shown), t.spec.Noun), "", ""
	if item, ok := t.Current(); ok && t.spec.Position != nil && t.typed == "" {
		place = t.spec.Position(item)
	}
	if t.typed != "" {
		narrowed = `narrowed by "` + t.typed + `"`
	}
	if len(t.spec.Orders) > 0 {
		order = "by " + t.spec.Orders[t.order].Name
	}
	return figure.Join(place, narrowed, order)
}

// Text is a column of plain text.
func Text[T any](title string, width int, text func(T) string) Column[T] {
	return Column[T]{Title: title, Width: width, Draw: func(l *paint.Line, item T) { l.Add(paint.Plain, text(item)) }}
}

// Count is a column of numbers. Zero is a faint dot, so that the others stand out.
func Count[T any](title string, width int, style paint.Style, count func(T) int) Column[T] {
	return Column[T]{Title: title, Width: width, Right: true, Draw: func(l *paint.Line, item T) {
		if n := count(item); n != 0 {
			l.Right(style, figure.Count(n), l.Left())
		} else {
			l.Right(paint.Faint, "·", l.Left())
		}
	}}
}

// Time is a column of times.
func Time[T any](s *session.Session, title string, at func(T) time.Time) Column[T] {
	return Text(title, s.WhenWidth(), func(item T) string { return s.WhenBriefly(at(item)) })
}

// Spans is a column of bars on the bundle's axis of time. spans calls draw for each bar of an item, in time order.
func Spans[T any](s *session.Session, width int, spans func(item T, draw func(first, last time.Time, style paint.Style))) Column[T] {
	start, whole := s.View.First, s.View.Last.Sub(s.View.First)+1
	cell := func(t time.Time) int {
		return max(0, min(width-1, int(float64(t.Sub(start))/float64(whole)*float64(width))))
	}
	layout := "15:04"
	if whole > 24*time.Hour {
		layout = "Jan 02"
	}
	title := paint.NewLine(width).Add(paint.Plain, s.Clock.Format(start, layout))
	title.Right(paint.Plain, s.Clock.Format(s.View.Last, layout), title.Left())
	return Column[T]{Title: title.String(), Width: width, Draw: func(l *paint.Line, item T) {
		drawn := 0
		spans(item, func(first, last time.Time, style paint.Style) {
			if !first.IsZero() && cell(last) >= drawn {
				from := max(drawn, cell(first))
				l.Repeat(paint.Faint, "·", from-drawn).Repeat(style, "━", cell(last)+1-from)
				drawn = cell(last) + 1
			}
		})
		if drawn > 0 {
			l.Repeat(paint.Faint, "·", l.Left())
		}
	}}
}

// NodeCounts is a column for each node, if they fit in so many cells.
func NodeCounts[T any](v *session.View, nodes []string, room int, counts func(T) map[string]int) []Column[T] {
	width := max(6, min(v.NodeWidth, 14))
	if len(nodes) < 2 || len(nodes)*(width+1) > room {
		return nil
	}
	var columns []Column[T]
	for _, node := range nodes {
		columns = append(columns, Count(paint.FitName(v.NodeName(node), width), width, v.NodeStyle(node),
			func(item T) int { return counts(item)[node] }))
	}
	return columns
}

// DescribeNodes writes counts by node on one line, the greatest first.
func DescribeNodes(v *session.View, width int, counts map[string]int) string {
	nodes := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(nodes, func(a, b string) int { return counts[b] - counts[a] })
	l := paint.NewLine(width)
	for _, node := range nodes {
		l.Space(1).Add(v.NodeStyle(node), v.NodeName(node)).Space(1).Add(paint.Plain, figure.Count(counts[node])).Space(1)
	}
	return l.String()
}
