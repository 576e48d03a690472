// Package columns sets nodes, pods or components side by side on one shared axis of time.
package columns

import (
	"slices"

	"braid/index"
	"braid/ui/internal/jobs"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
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

	anchor         index.Anchor
	aligned        bool
	toAnchor       bool // move there when the layout is ready
	opening        bool // the layout is the first since the timeline was merged
	toFirst        bool // move to the first page when the layout is ready
	mixed, dimming bool
	asked          request
	layout         *layout

	pages    [][]*column
	page     int
	widths   map[*column]int
	followed index.Row // the cursor that the page was last turned to
}

// New returns the columns of the session's Split.
func New(s *session.Session, painter *rows.Painter, scroller *rows.Scroller) *Columns {
	return &Columns{s: s, painter: painter, scroller: scroller}
}

// Ready reports whether the records are dealt into columns. Until then the merged timeline is shown.
func (c *Columns) Ready() bool {
	return c.layout != nil && c.layout.shown == c.s.Repeats.Drawn() && c.layout.facet == c.s.Split && c.layout.shown.Len() > 0
}

// Arrange keeps the columns up to date, and returns the lines that stand above and below them.
func (c *Columns) Arrange(width int) (head, foot []string) {
	if c.s.Split == index.ByNothing {
		c.s.Jobs.Drop(slot)
		c.asked, c.layout, c.aligned, c.mixed = request{}, nil, false, false
		return nil, nil
	}
	if want := (request{c.s.View, c.s.Repeats.Drawn(), c.s.Shown(), c.s.Split, c.anchor, c.aligned, c.mixed, c.dimming}); want != c.asked && want.shown.Len() > 0 {
		c.asked = want
		jobs.Start(c.s.Jobs, jobs.Job{Slot: slot, Label: "laying out columns"}, want.build, c.adopt)
	}
	if !c.Ready() {
		return nil, nil
	}
	room := width - rows.GutterWidth
	c.pages = c.layout.pages(max(1, min(3, room/narrowest), room/comfortable))
	c.open()
	// A page with no record leaves the cursor behind on another, until it next moves.
	cursor, _ := c.s.Cursor.Row()
	if _, filled := c.End(1); filled || cursor != c.followed || len(c.visible()) == 0 {
		c.page, c.followed = c.pageOf(c.layout.columns[c.layout.columnOf(cursor)]), cursor
	}
	c.share(width)
	return append(c.drawSkew(width), c.drawHead(width)...), c.drawFoot(width)
}

// open chooses the first page to show. Someone who has not moved yet wants the first columns of the
// cursor's role, and someone on a record of no node wants the very first.
func (c *Columns) open() {
	cursor, _ := c.s.Cursor.Row()
	own := c.layout.columns[c.layout.columnOf(cursor)]
	page := c.pageOf(own)
	switch {
	case c.toFirst && c.layout.mixed == c.mixed, c.opening && own.name == "":
		page, c.toFirst = 0, false
	case c.opening && len(c.layout.peers(own)) == 1: // it has nothing to be compared with
		page = max(0, slices.IndexFunc(c.pages, func(columns []*column) bool { return len(columns) > 1 }))
	case c.opening && cursor == c.layout.shown.Row(0):
		page = c.pageOf(c.layout.peers(own)[0])
	}
	if page != c.pageOf(own) {
		c.moveInto(c.pages[page])
	}
	c.opening = false
}

func (c *Columns) pageOf(col *column) int {
	return slices.IndexFunc(c.pages, func(columns []*column) bool { return slices.Contains(columns, col) })
}

func (c *Columns) adopt(l *layout, err error) {
	if c.s.Fail(err) {
		if !c.aligned {
			c.s.Split = index.ByNothing
		}
		c.aligned = false
		return
	}
	c.opening, c.layout, c.pages, c.followed = c.layout == nil, l, nil, -1
	if cursor, ok := c.s.Cursor.Row(); ok && c.toAnchor && c.Ready() {
		own := l.columns[l.columnOf(cursor)]
		at := own.rows.Rank(l.view.Index.RowAt(own.origin))
		c.s.Cursor.MoveTo(own.rows.Row(min(at, own.records-1)))
		c.scroller.Pin(0)
	}
	c.toAnchor = false
}

func (c *Columns) visible() []*column {
	if c.page >= len(c.pages) {
		return nil
	}
	return c.pages[c.page]
}

// nearest returns, of each column's candidate, the one that comes first going by step.
// Of those on one line it prefers the cursor's column.
func (c *Columns) nearest(columns []*column, step int, candidate func(*column) (index.Row, bool)) (best index.Row, found bool) {
	cursor, _ := c.s.Cursor.Row()
	home := c.layout.columns[c.layout.columnOf(cursor)]
	var bestPlace place
	for _, col := range columns {
		if row, ok := candidate(col); ok {
			at := c.layout.placeOf(row)
			if order := at.compare(bestPlace) * step; !found || order < 0 || order == 0 && col == home {
				best, bestPlace, found = row, at, true
			}
		}
	}
	return best, found
}

// Step implements rows.Sheet.
func (c *Columns) Step(row index.Row, step int) (index.Row, bool) {
	at := c.layout.placeOf(row)
	return c.nearest(c.visible(), step, func(col *column) (index.Row, bool) { return c.layout.near(col, at, step) })
}

// End implements rows.Sheet.
func (c *Columns) End(step int) (index.Row, bool) {
	return c.nearest(c.visible(), -step, func(col *column) (index.Row, bool) {
		if col.records == 0 {
			return 0, false
		}
		return col.rows.Row(max(0, step*(col.records-1))), true
	})
}

// Point moves the cursor along its line to the column at x, if that has a record there.
func (c *Columns) Point(x int) {
	cursor, _ := c.s.Cursor.Row()
	left := rows.GutterWidth
	for _, col := range c.visible() {
		if row, ok := c.layout.near(col, c.layout.placeOf(cursor), 0); ok && x >= left && x <= left+c.widths[col] {
			c.s.Cursor.MoveTo(row)
			c.scroller.PinAt(cursor)
		}
		left += c.widths[col] + 1
	}
}

// Keys are those that work only side by side.
func (c *Columns) Keys() screen.Keymap {
	page, align := screen.Between("[", "]", "previous, next page of columns", c.turn), "align"
	role := screen.Bind("R", "the next role, then all nodes", c.nextRole)
	if c.Ready() && len(c.visible()) > 0 {
		peers := c.layout.peers(c.visible()[0])
		if len(peers) > len(c.visible()) {
			page = page.Hinted("more columns")
		}
		if len(peers) < len(c.layout.columns) || c.mixed {
			role = role.Hinted("role")
		}
	}
	if c.aligned {
		align = "by clock"
	}
	return screen.Keymap{Title: "Side by side", Bindings: []screen.Binding{
		role,
		page,
		screen.Bind("d", "dim what every column says", c.toggleDimming).Hinted("dim"),
		screen.Between("<", ">", "to the column on the left, right", c.cross),
		screen.Bind("A", "align on this pattern, or by clock", c.toggleAnchor).Hinted(align),
	}}
}

func (c *Columns) turn(step int) {
	pages := len(c.pages)
	if pages <= 1 {
		c.s.Say("All columns are in view.")
		return
	}
	c.page = (c.page + step + pages) % pages
	c.moveInto(c.visible())
}

func (c *Columns) cross(step int) {
	cursor, _ := c.s.Cursor.Row()
	for i := c.layout.columnOf(cursor) + step; i >= 0 && i < len(c.layout.columns); i += step {
		if c.moveInto(c.layout.columns[i : i+1]) {
			return
		}
	}
}

// moveInto moves the cursor to the nearest record of the columns, and reports whether they have one.
func (c *Columns) moveInto(columns []*column) (found bool) {
	cursor, _ := c.s.Cursor.Row()
	at, least := c.layout.placeOf(cursor), int64(0)
	for _, side := range []int{0, 1, -1} {
		row, ok := c.nearest(columns, side, func(col *column) (index.Row, bool) { return c.layout.near(col, at, side) })
		if !ok {
			continue
		}
		if distance := (c.layout.placeOf(row).step - at.step) * int64(side); !found || distance < least {
			c.s.Cursor.MoveTo(row)
			least, found = distance, true
		}
		if side == 0 {
			c.scroller.PinAt(cursor)
		}
	}
	return found
}

func (c *Columns) toggleAnchor() {
	cursor, _ := c.s.Cursor.Row()
	if !c.aligned && c.s.Cursor.Time().IsZero() {
		c.s.Say("This record has no time to align on.")
		return
	}
	c.anchor, c.aligned = c.s.View.Index.Anchor(cursor), !c.aligned
	c.toAnchor = c.aligned
}
