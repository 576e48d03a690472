package columns

import (
	"fmt"
	"slices"

	"braid/index"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/widgets/rows"
)

func (c *Columns) drawHead(width int) []string {
	// The role stands in the corner, unless the place among its pages needs that.
	visible := c.visible()
	position, label := c.roleTitle(), ""
	if peers := c.layout.peers(visible[0]); len(peers) > len(visible) {
		first := slices.Index(peers, visible[0])
		position, label = fmt.Sprintf("%d–%d of %d", first+1, first+len(visible), len(peers)), position
	}
	if c.layout.aligned {
		label = "aligned"
	}
	titles := paint.NewLine(width).Space(2).Cell(paint.Bold, position, rows.GutterWidth-2)
	spans := paint.NewLine(width).Space(2).Cell(paint.Faint, "logs cover", rows.GutterWidth-2)
	states := paint.NewLine(width)
	states.Within(rows.GutterWidth, func() {
		states.Rule(paint.Bold, label)
	})
	return []string{
		c.across(titles, "│", func(col *column) { drawTitle(titles, col) }),
		c.across(spans, "│", func(col *column) { c.drawCoverage(spans, col) }),
		c.across(states, "┼", func(col *column) {
			if label := c.describe(col); termtext.Width(label)+3 > states.Left() {
				states.Add(paint.Plain, label).Rule(paint.Plain, "")
			} else {
				states.Rule(paint.Plain, label)
			}
		}),
	}
}

// drawSkew warns that the order of the lines is not to be trusted, where the clock of a node in view is known to be off.
func (c *Columns) drawSkew(width int) []string {
	for _, skew := range c.s.Skews() {
		if c.layout.facet != index.ByNode || slices.ContainsFunc(c.visible(), func(col *column) bool { return col.title == skew.Shift.Node }) {
			return []string{paint.Say(width, paint.Yellow, "~ shifts: "+skew.Summary)}
		}
	}
	return nil
}

func (c *Columns) roleTitle() string {
	switch role := c.visible()[0].role; {
	case role == noNode || role == "" && !c.layout.mixed:
		return ""
	case role == "":
		return "all roles"
	default:
		return role + " ×" + figure.Count(len(c.layout.peers(c.visible()[0])))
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
	if col.lacks(col.first, col.last) {
		l.Add(paint.Faint, "none")
		return
	}
	span := c.s.Between(col.first, col.last)
	if termtext.Width(span) > l.Left() {
		layout := "15:04"
		if !c.s.Clock.SameDay(col.first, col.last) {
			layout = "Jan 02"
		}
		span = c.s.Clock.Format(col.first, layout) + "–" + c.s.Clock.Format(col.last, layout)
	}
	if count := " · " + figure.Plural(col.records+col.repeats, "record"); termtext.Width(span+count) <= l.Left() {
		span += count
	}
	l.Add(paint.Faint, span)
}

// describe says why a column has nothing at the cursor's time: not collected, or quiet.
func (c *Columns) describe(col *column) string {
	cursor, _ := c.s.Cursor.Row()
	now := c.timeIn(col, c.layout.columns[c.layout.columnOf(cursor)], c.s.Cursor.Time())
	switch {
	case c.layout.aligned && col.anchored:
		return "0 = " + c.s.When(col.origin)
	case c.layout.aligned:
		return "no anchor"
	case now.IsZero() || col.first.IsZero():
		return ""
	case col.lacks(now, now):
		return "not collected"
	case now.Before(col.first):
		return "no logs yet"
	case now.After(col.last):
		return "logs ended"
	case col.records == 0:
		return "no match"
	case c.layout.folded() || col == c.layout.columns[c.layout.columnOf(cursor)]:
		return ""
	}
	from, to := col.first, col.last
	if row, ok := c.layout.near(col, c.layout.placeOf(cursor), -1); ok {
		from = c.s.View.Index.Header(row).Time
	}
	if row, ok := c.layout.near(col, c.layout.placeOf(cursor), 1); ok {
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
	cursor, _ := c.s.Cursor.Row()
	h := c.s.View.Index.Header(cursor)
	count, length := c.s.Repeats.Badge(cursor)
	label := figure.Join(c.s.Clock.Format(h.Time, "15:04:05.000"), c.s.View.Index.ShortNode(h.Node), rows.Writer(h), count+length)
	foot := []string{paint.NewLine(width).Rule(paint.Plain, label).String()}
	for _, text := range c.painter.Message(cursor).Text().Wrap(width-1, lines) {
		foot = append(foot, paint.NewLine(width).Space(1).Text(text).String())
	}
	return paint.Fill(foot, lines+1)
}
