package columns

import (
	"fmt"
	"slices"
	"time"

	"braid/index"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/rows"
	"braid/ui/internal/session"
)

const (
	// silence is the shortest time without a record that is shown as a gap.
	silence = time.Minute
	// leastEmpty holds a short node name, and a span such as 10:26–11:31.
	leastEmpty = 12
	// writerFrom is the width of column from which the message can spare room for who wrote it.
	writerFrom  = 75
	writerWidth = 16
)

// share gives each visible column its width. One with no record takes only what its header needs.
func (c *Columns) share(width int) {
	visible, filled := c.visible(), 0
	for _, col := range visible {
		filled += min(1, len(col.rows))
	}
	room := width - rows.GutterWidth - len(visible)
	even := room / len(visible)
	spare := min(even, max(leastEmpty, even*2/5))
	if filled == 0 {
		spare = even
	}
	room -= spare * (len(visible) - filled)
	c.widths = map[*column]int{}
	for _, col := range visible {
		if c.widths[col] = spare; len(col.rows) > 0 {
			c.widths[col] = room / filled
			room, filled = room-c.widths[col], filled-1
		}
	}
}

// across draws a cell for each visible column, after the gutter that l holds. Only the cell of own takes l's tone.
func (c *Columns) across(l *paint.Line, own *column, divider string, cell func(*column)) string {
	tone := l.Tone
	for _, col := range c.visible() {
		l.Tone = paint.Normal
		if l.Add(paint.Faint, divider); col == own {
			l.Tone = tone
		}
		l.Within(c.widths[col], func() { cell(col) })
	}
	l.Tone = paint.Normal
	return l.String()
}

// Lines implements rows.Sheet.
func (c *Columns) Lines(row index.Row, width int) (lead, own []string) {
	header := c.s.View.Index.Header(row)
	home := c.layout.columns[c.layout.columnOf(row)]
	stamp := c.s.Clock.Stamp(header.Time)
	if c.layout.aligned && !header.Time.IsZero() {
		stamp = session.Offset(c.layout.offset(home, row))
	} else if before, ok := c.Step(row, -1); ok {
		lead = rows.DayRule(c.s, width, before, row)
	}
	line := func(l *paint.Line, draw func()) string {
		return c.across(l, home, "│", func(col *column) {
			if col == home {
				draw()
			} else if t := c.timeIn(col, home, header.Time); !t.IsZero() && (t.Before(col.first) || t.After(col.last)) {
				l.Add(paint.Faint, "░")
			}
		})
	}
	if before, ok := c.layout.neighbour(home, row, -1); ok {
		if gap := header.Time.Sub(c.s.View.Index.Header(before).Time); gap >= silence {
			l := paint.NewLine(width).Space(rows.GutterWidth)
			lead = append(lead, line(l, func() { l.Add(paint.Faint, "  ↕ "+figure.Duration(gap)+" gap") }))
		}
	}

	first, message := rows.Begin(c.s, width, row, stamp), c.painter.Message(row)
	indent := 2
	if c.widths[home] >= writerFrom {
		indent += writerWidth + 1
	}
	for i, text := range c.painter.Lines(message, c.widths[home]-indent) {
		l := first
		if i > 0 {
			l = rows.Continue(c.s, width, row)
		}
		own = append(own, line(l, func() {
			l.Within(indent, func() {
				if i == 0 {
					rows.DrawSeverity(l, header.Severity)
					c.drawWriter(l, header)
				}
			})
			c.painter.Draw(l, message, text)
		}))
	}
	return lead, slices.Concat(own, rows.Notes(c.s, width, row))
}

// drawWriter says who wrote a record, less what its column says.
func (c *Columns) drawWriter(l *paint.Line, h index.Header) {
	if v := c.s.View; c.layout.facet == index.ByComponent {
		l.Cell(v.NodeStyle(h.Node), paint.FitName(v.Index.ShortNode(h.Node), writerWidth), l.Left()-1)
	} else if h.Component == v.MainProgram && h.Subsystem != "" {
		l.Cell(paint.Blue, h.Subsystem, l.Left()-1)
	} else {
		l.Cell(paint.Blue, h.Component, l.Left()-1)
	}
}

// timeIn converts a time of column from to the time at the same place on the axis in column to.
func (c *Columns) timeIn(to, from *column, t time.Time) time.Time {
	if !c.layout.aligned || t.IsZero() {
		return t
	}
	return to.origin.Add(t.Sub(from.origin))
}

func (c *Columns) drawHead(width int) []string {
	position := ""
	if total := len(c.layout.columns); total > c.perPage {
		position = fmt.Sprintf("%d–%d of %d", c.page*c.perPage+1, c.page*c.perPage+len(c.visible()), total)
	}
	titles := paint.NewLine(width).Space(2).Cell(paint.Bold, position, rows.GutterWidth-2)
	spans := paint.NewLine(width).Space(2).Cell(paint.Faint, "logs cover", rows.GutterWidth-2)
	states := paint.NewLine(width)
	states.Within(rows.GutterWidth, func() {
		if c.layout.aligned {
			states.Rule(paint.Bold, "aligned")
		}
		states.Rule(paint.Plain, "")
	})
	return []string{
		c.across(titles, nil, "│", func(col *column) { drawTitle(titles, col) }),
		c.across(spans, nil, "│", func(col *column) { c.drawCoverage(spans, col) }),
		c.across(states, nil, "┼", func(col *column) {
			if label := c.describe(col); termtext.Width(label)+3 > states.Left() {
				states.Add(paint.Plain, label).Rule(paint.Plain, "")
			} else {
				states.Rule(paint.Plain, label)
			}
		}),
	}
}

func drawTitle(l *paint.Line, col *column) {
	errors := ""
	if col.errors > 0 {
		errors = " " + figure.Count(col.errors) + " E"
	}
	title := paint.FitName(col.title, l.Left()-len(errors)-min(1, len(col.detail))*(len(col.detail)+1))
	l.Add(col.style|paint.Bold, title)
	if col.detail != "" {
		l.Space(1).Add(paint.Faint, col.detail)
	}
	l.Add(paint.Red, errors)
}

func (c *Columns) drawCoverage(l *paint.Line, col *column) {
	span := c.s.Between(col.first, col.last)
	if termtext.Width(span) > l.Left() {
		layout := "15:04"
		if !c.s.Clock.SameDay(col.first, col.last) {
			layout = "Jan 02"
		}
		span = c.s.Clock.Format(col.first, layout) + "–" + c.s.Clock.Format(col.last, layout)
	}
	if count := " · " + figure.Plural(len(col.rows), "record"); termtext.Width(span+count) <= l.Left() {
		span += count
	}
	l.Add(paint.Faint, span)
}

// describe says why a column has nothing at the cursor's time: not collected, or quiet.
func (c *Columns) describe(col *column) string {
	cursor, _ := c.s.Cursor()
	now := c.timeIn(col, c.layout.columns[c.layout.columnOf(cursor)], c.s.Time())
	switch {
	case c.layout.aligned && col.anchored:
		return "0 = " + c.s.When(col.origin)
	case c.layout.aligned:
		return "no anchor"
	case now.IsZero() || col.first.IsZero():
		return ""
	case now.Before(col.first):
		return "no logs yet"
	case now.After(col.last):
		return "logs ended"
	case len(col.rows) == 0:
		return "no match"
	case col == c.layout.columns[c.layout.columnOf(cursor)]:
		return ""
	}
	from, to := col.first, col.last
	if row, ok := c.layout.neighbour(col, cursor, -1); ok {
		from = c.s.View.Index.Header(row).Time
	}
	if row, ok := c.layout.neighbour(col, cursor, 1); ok {
		to = c.s.View.Index.Header(row).Time
	}
	if to.Sub(from) < silence {
		return ""
	}
	if c.s.View.Query.IsEmpty() {
		return "quiet for " + figure.Duration(to.Sub(from))
	}
	return "no match for " + figure.Duration(to.Sub(from))
}

// drawFoot shows the cursor's record across the whole width, since its column cuts it short.
func (c *Columns) drawFoot(width int) []string {
	const lines = 2
	cursor, _ := c.s.Cursor()
	h := c.s.View.Index.Header(cursor)
	label := figure.Join(c.s.Clock.Format(h.Time, "15:04:05.000"), c.s.View.Index.ShortNode(h.Node), rows.Writer(h))
	foot := []string{paint.NewLine(width).Rule(paint.Plain, label).String()}
	for _, text := range c.painter.Message(cursor).Text().Wrap(width-1, lines) {
		foot = append(foot, paint.NewLine(width).Space(1).Text(text).String())
	}
	return paint.Fill(foot, lines+1)
}
