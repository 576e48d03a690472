// Package columns sets nodes, pods or components side by side on one shared axis of time.
//
// Each record has a line of its own, so none is ever drawn above an earlier one.
package columns

import (
	"slices"

	"braid/index"
	"braid/ui/internal/jobs"
	"braid/ui/internal/rows"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
)

const (
	slot = "columns"
	// narrowest lets three columns fit 80 cells.
	narrowest = 21
	// comfortable is the least width to which further columns are squeezed in.
	comfortable = 30
)

// Columns is the side-by-side sheet.
type Columns struct {
	s        *session.Session
	painter  *rows.Painter
	scroller *rows.Scroller

	anchor   index.Anchor
	aligned  bool
	toAnchor bool // move there when the layout is ready
	asked    request
	layout   *layout

	page, perPage int
	widths        map[*column]int
	followed      index.Row // the cursor that the page was last turned to
}

// New returns the columns of the session's Split.
func New(s *session.Session, painter *rows.Painter, scroller *rows.Scroller) *Columns {
	return &Columns{s: s, painter: painter, scroller: scroller, perPage: 1}
}

// Ready reports whether the records are dealt into columns. Until then the merged timeline is shown.
func (c *Columns) Ready() bool {
	return c.layout != nil && c.layout.shown == c.s.Shown() && c.layout.facet == c.s.Split && c.layout.shown.Len() > 0
}

// Arrange keeps the columns up to date, and returns the lines that stand above and below them.
func (c *Columns) Arrange(width int) (head, foot []string) {
	if c.s.Split == index.ByNothing {
		c.s.Jobs.Drop(slot)
		c.asked, c.layout, c.aligned = request{}, nil, false
		return nil, nil
	}
	if want := (request{c.s.View, c.s.Shown(), c.s.Split, c.anchor, c.aligned}); want != c.asked && want.shown.Len() > 0 {
		c.asked = want
		jobs.Start(c.s.Jobs, jobs.Job{Slot: slot, Label: "laying out columns"}, want.build, c.adopt)
	}
	if !c.Ready() {
		return nil, nil
	}
	room := width - rows.GutterWidth
	c.perPage = max(1, min(3, room/narrowest), room/comfortable)
	cursor, _ := c.s.Cursor()
	// A page with no record leaves the cursor behind on another, until it next moves.
	if _, filled := c.End(1); filled || cursor != c.followed || len(c.visible()) == 0 {
		c.page, c.followed = c.layout.columnOf(cursor)/c.perPage, cursor
	}
	c.share(width)
	return c.drawHead(width), c.drawFoot(width)
}

func (c *Columns) adopt(l *layout, err error) {
	if c.s.Fail(err) {
		if !c.aligned {
			c.s.Split = index.ByNothing
		}
		c.aligned = false
		return
	}
	c.layout, c.followed = l, -1
	if cursor, ok := c.s.Cursor(); ok && c.toAnchor && c.Ready() {
		own := l.columns[l.columnOf(cursor)]
		at, _ := slices.BinarySearch(own.rows, l.view.Index.RowAt(own.origin))
		c.s.MoveTo(own.rows[min(at, len(own.rows)-1)])
		c.scroller.Pin(min(len(l.columns), c.perPage))
	}
	c.toAnchor = false
}

func (c *Columns) visible() []*column {
	all := c.layout.columns
	return all[min(len(all), c.page*c.perPage):min(len(all), (c.page+1)*c.perPage)]
}

// nearest returns, of each visible column's candidate, the one that comes first going by step.
func (c *Columns) nearest(step int, candidate func(*column) (index.Row, bool)) (best index.Row, found bool) {
	var bestColumn *column
	for _, col := range c.visible() {
		if row, ok := candidate(col); ok && (!found || c.layout.compare(col, row, bestColumn, best)*step < 0) {
			best, bestColumn, found = row, col, true
		}
	}
	return best, found
}

// Step implements rows.Sheet.
func (c *Columns) Step(row index.Row, step int) (index.Row, bool) {
	return c.nearest(step, func(col *column) (index.Row, bool) { return c.layout.neighbour(col, row, step) })
}

// End implements rows.Sheet.
func (c *Columns) End(step int) (index.Row, bool) {
	return c.nearest(-step, func(col *column) (index.Row, bool) {
		if len(col.rows) == 0 {
			return 0, false
		}
		return col.rows[max(0, step*(len(col.rows)-1))], true
	})
}

// Keys are those that work only side by side.
func (c *Columns) Keys() screen.Keymap {
	page, align := screen.Pair("]", "[", "next, previous page of columns", c.turn), "align"
	if c.Ready() && len(c.layout.columns) > c.perPage {
		page = page.Hinted("more columns")
	}
	if c.aligned {
		align = "by clock"
	}
	return screen.Keymap{Title: "Side by side", Bindings: []screen.Binding{
		page,
		screen.Pair(">", "<", "to the column on the right, left", c.cross),
		screen.Bind("A", "align on this pattern, or by clock", c.toggleAnchor).Hinted(align),
	}}
}

func (c *Columns) turn(step int) {
	pages := (len(c.layout.columns) + c.perPage - 1) / c.perPage
	if pages == 1 {
		c.s.Say("All columns are in view.")
		return
	}
	c.page = (c.page + step + pages) % pages
	c.moveNear(c.Step)
}

func (c *Columns) cross(step int) {
	cursor, _ := c.s.Cursor()
	for i := c.layout.columnOf(cursor) + step; i >= 0 && i < len(c.layout.columns); i += step {
		if col := c.layout.columns[i]; len(col.rows) > 0 {
			c.moveNear(func(row index.Row, step int) (index.Row, bool) { return c.layout.neighbour(col, row, step) })
			return
		}
	}
}

// moveNear moves the cursor to the record that next finds after it, or else before it.
func (c *Columns) moveNear(next func(index.Row, int) (index.Row, bool)) {
	cursor, _ := c.s.Cursor()
	for _, step := range []int{1, -1} {
		if row, ok := next(cursor, step); ok {
			c.s.MoveTo(row)
			return
		}
	}
}

func (c *Columns) toggleAnchor() {
	cursor, _ := c.s.Cursor()
	if !c.aligned && c.s.Time().IsZero() {
		c.s.Say("This record has no time to align on.")
		return
	}
	c.anchor, c.aligned = c.s.View.Index.Anchor(cursor), !c.aligned
	c.toAnchor = c.aligned
}
