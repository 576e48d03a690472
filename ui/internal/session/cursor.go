package session

import (
	"time"

	"braid/index"
	"braid/model"
)

// Cursor is the record that the user chose. A filter that hides it puts the bar on the nearest
// record but leaves the choice, so undoing the filter comes back to it.
type Cursor struct {
	notices *Notices
	view    *View
	shown   *index.Selection // the view's rows, and any context

	chosen   bool
	anchor   index.Anchor
	time     time.Time
	row      index.Row // where the bar is in the current view
	lastJump Target
	// rangeStart is the other end of the range that is being picked.
	rangeStart *index.Anchor
}

// Row returns the record that the bar is on, unless no record is shown.
func (c *Cursor) Row() (index.Row, bool) {
	return c.row, c.view != nil && c.shown.Len() > 0
}

// With makes a key's action from one that needs the cursor's record.
func (c *Cursor) With(do func(index.Row)) func() {
	return func() {
		if row, ok := c.Row(); ok {
			do(row)
		}
	}
}

// Time is the time of the cursor's record. It is zero where there is none.
func (c *Cursor) Time() time.Time {
	if row, ok := c.Row(); ok {
		return c.view.Index.Header(row).Time
	}
	return time.Time{}
}

// MoveTo puts the cursor on a record that is shown.
func (c *Cursor) MoveTo(row index.Row) {
	c.choose(c.view.Index, row)
	c.row = row
}

// MoveToTime puts the cursor on the first record at or after t, or on the last.
func (c *Cursor) MoveToTime(t time.Time) {
	if shown := c.shown; shown.Len() > 0 {
		c.MoveTo(shown.Row(min(shown.Rank(c.view.Index.RowAt(t)), shown.Len()-1)))
	}
}

func (c *Cursor) choose(ix *index.Index, row index.Row) {
	c.chosen, c.anchor, c.time = true, ix.Anchor(row), ix.Header(row).Time
}

// aim chooses a record that the view, or the one that is on its way, may not show.
func (c *Cursor) aim(row index.Row) {
	c.choose(c.view.Index, row)
	c.place()
}

// show moves the cursor to another view, or to other rows of the same one.
func (c *Cursor) show(v *View, shown *index.Selection) {
	c.view, c.shown = v, shown
	c.place()
}

// place puts the bar on the chosen record, or on the shown one that is nearest to it in time.
func (c *Cursor) place() {
	ix, shown := c.view.Index, c.shown
	if shown.Len() == 0 {
		return
	}
	if !c.chosen {
		c.row = c.opening()
		return
	}
	row, found := ix.Find(c.anchor)
	if !found {
		row = ix.RowAt(c.time)
	}
	after, hasAfter := shown.Next(row - 1)
	before, hasBefore := shown.Prev(row)
	distance := func(r index.Row) time.Duration { return ix.Header(r).Time.Sub(c.time).Abs() }
	c.row = after
	if !hasAfter || after != row && hasBefore && distance(before) < distance(after) {
		c.row = before
	}
}

// opening is where the bar stands until the user moves it: on the first record, unless the whole bundle is shown and
// begins with state records from before the histogram's axis. Those can go back years.
func (c *Cursor) opening() index.Row {
	v, first := c.view, c.shown.Row(0)
	if v.Query.IsEmpty() && !v.First.IsZero() && v.Index.Header(first).Kind == model.KindState {
		return v.Index.RowAt(v.First)
	}
	return first
}

// ToggleRange starts a range at the cursor, or drops the range.
func (c *Cursor) ToggleRange() {
	row, ok := c.Row()
	dropped := c.DropRange()
	if ok && !dropped {
		anchor := c.view.Index.Anchor(row)
		c.rangeStart = &anchor
		c.notices.Say("Move to the other end of the range; S saves it, Esc drops it.")
	}
}

// DropRange ends the picking of a range, and reports whether there was one.
func (c *Cursor) DropRange() bool {
	picking := c.rangeStart != nil
	c.rangeStart = nil
	return picking
}

// Range returns the bounds of the picked range; to is exclusive. They are equal where there is none.
func (c *Cursor) Range() (from, to index.Row) {
	if row, ok := c.Row(); ok && c.rangeStart != nil {
		if start, found := c.view.Index.Find(*c.rangeStart); found {
			return min(start, row), max(start, row) + 1
		}
	}
	return 0, 0
}
