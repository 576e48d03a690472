package columns

import (
	"strings"
	"time"

	"braid/index"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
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
		filled += min(1, col.records)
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
		if c.widths[col] = spare; col.records > 0 {
			c.widths[col] = room / filled
			room, filled = room-c.widths[col], filled-1
		}
	}
}

// across draws a cell for each visible column, after the gutter that l holds.
func (c *Columns) across(l *paint.Line, divider string, draw func(*column)) string {
	for _, col := range c.visible() {
		l.Tone = paint.Normal
		l.Repeat(paint.Faint, divider, 1).Within(c.widths[col], func() { draw(col) })
	}
	l.Tone = paint.Normal
	return l.String()
}

// cell is a record as its column shows it.
type cell struct {
	row     index.Row
	header  index.Header
	message *rows.Message
	badge   string // how many repeats it stands for
	lines   []paint.Text
	gap     time.Duration // since the column's record before it
}

func (c *Columns) indent(col *column) int {
	if c.widths[col] >= writerFrom {
		return 2 + writerWidth + 1
	}
	return 2
}

func (c *Columns) cellsAt(at place) (cells map[*column]cell, height int, anyGap bool) {
	ix := c.s.View.Index
	cells = map[*column]cell{}
	for _, col := range c.visible() {
		row, ok := c.layout.near(col, at, 0)
		if !ok {
			continue
		}
		one := cell{row: row, header: ix.Header(row), message: c.painter.Message(row)}
		room := c.widths[col] - c.indent(col)
		one.badge = rows.Badge(c.s, row, room)
		one.lines = c.painter.Brief(one.message, room, termtext.Width(one.badge))
		if before, ok := c.layout.near(col, at, -1); ok && !c.layout.folded() {
			one.gap = one.header.Time.Sub(ix.Header(before).Time)
		}
		cells[col], height, anyGap = one, max(height, len(one.lines)), anyGap || one.gap >= silence
	}
	return cells, height, anyGap
}

// Lines implements rows.Sheet. It draws the whole line that row stands on.
func (c *Columns) Lines(row index.Row, width int) (lead, own []string) {
	t, home, at := c.s.View.Index.Header(row).Time, c.layout.columns[c.layout.columnOf(row)], c.layout.placeOf(row)
	stamp := c.s.Clock.Stamp(t)
	if c.layout.aligned && !t.IsZero() {
		stamp = strings.TrimSuffix(session.Offset(time.Duration(at.step)*time.Second), ".000")
	} else if before, ok := c.Step(row, -1); ok {
		lead = rows.DayRule(c.s, width, before, row)
	}
	cells, height, anyGap := c.cellsAt(at)
	line := func(l *paint.Line, draw func(*paint.Line, *column, cell)) string {
		return c.across(l, "│", func(col *column) {
			if one, ok := cells[col]; ok {
				draw(l, col, one)
			} else if there := c.timeIn(col, home, t); !t.IsZero() && (there.Before(col.first) || there.After(col.last) || col.lacks(there, there)) {
				l.Repeat(paint.Faint, paint.NotCollected, 1)
			}
		})
	}
	if anyGap {
		lead = append(lead, line(paint.NewLine(width).Space(rows.GutterWidth), drawGap))
	}
	for i := range max(1, height) {
		gutter := rows.Begin(c.s, width, row, stamp)
		if i > 0 {
			gutter = rows.Continue(c.s, width, row)
		}
		own = append(own, line(gutter, func(l *paint.Line, col *column, one cell) { c.drawCell(l, col, one, i) }))
	}
	for _, col := range c.visible() {
		if one, ok := cells[col]; ok {
			own = append(own, rows.Notes(c.s, width, one.row)...)
		}
	}
	return lead, own
}

func drawGap(l *paint.Line, _ *column, one cell) {
	if one.gap >= silence {
		l.Add(paint.Faint, "  ↕ "+figure.Duration(one.gap)+" gap")
	}
}

func (c *Columns) drawCell(l *paint.Line, col *column, one cell, line int) {
	if l.Tone = rows.Tone(c.s, one.row); line >= len(one.lines) {
		return
	}
	if l.Tone == paint.Normal && c.layout.isCommon(col, one.row) {
		l.Tone = paint.Dimmed
	}
	l.Within(c.indent(col), func() {
		if line > 0 {
			return
		}
		if _, marked := c.s.Marks.Note(one.row); marked && c.layout.aligned { // the gutter speaks for one cell only
			l.Add(paint.Marker, "◆")
		}
		rows.DrawSeverity(l, one.header.Severity)
		c.drawWriter(l, one.header)
	})
	if line == 0 {
		l.Add(paint.Marker, one.badge)
	}
	c.painter.DrawBrief(l, one.message, one.lines[line])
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
