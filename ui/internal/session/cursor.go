package session

import (
	"time"

	"braid/index"
)

// cursor is the record that the user chose. A filter that hides it puts the bar on the nearest
// record but leaves the choice, so undoing the filter comes back to it.
type cursor struct {
	chosen   bool
	anchor   index.Anchor
	time     time.Time
	row      index.Row // where the bar is in the current view
	lastJump Target
	// rangeStart is the other end of the range that is being picked.
	rangeStart *index.Anchor
}

// Cursor returns the record that the bar is on, unless no record is shown.
func (s *Session) Cursor() (index.Row, bool) {
	return s.cursor.row, s.View != nil && s.Shown().Len() > 0
}

// WithCursor makes a key's action from one that needs the cursor's record.
func (s *Session) WithCursor(do func(index.Row)) func() {
	return func() {
		if row, ok := s.Cursor(); ok {
			do(row)
		}
	}
}

// Time is the time of the cursor's record. It is zero where there is none.
func (s *Session) Time() time.Time {
	if row, ok := s.Cursor(); ok {
		return s.View.Index.Header(row).Time
	}
	return time.Time{}
}

// MoveTo puts the cursor on a record that is shown.
func (s *Session) MoveTo(row index.Row) {
	s.choose(row)
	s.cursor.row = row
}

// MoveToTime puts the cursor on the first record at or after t, or on the last.
func (s *Session) MoveToTime(t time.Time) {
	if shown := s.Shown(); shown.Len() > 0 {
		s.MoveTo(shown.Row(min(shown.Rank(s.View.Index.RowAt(t)), shown.Len()-1)))
	}
}

func (s *Session) choose(row index.Row) {
	ix := s.View.Index
	s.cursor.chosen, s.cursor.anchor, s.cursor.time = true, ix.Anchor(row), ix.Header(row).Time
}

// aim chooses a record that the view, or the one that is on its way, may not show.
func (s *Session) aim(row index.Row) {
	s.choose(row)
	s.placeCursor()
}

func (s *Session) placeCursor() {
	ix, shown := s.View.Index, s.Shown()
	if shown.Len() == 0 {
		return
	}
	if !s.cursor.chosen {
		s.cursor.row = shown.Row(0)
		return
	}
	row, found := ix.Find(s.cursor.anchor)
	if !found {
		row = ix.RowAt(s.cursor.time)
	}
	after, hasAfter := shown.Next(row - 1)
	before, hasBefore := shown.Prev(row)
	distance := func(r index.Row) time.Duration { return ix.Header(r).Time.Sub(s.cursor.time).Abs() }
	if s.cursor.row = after; !hasAfter || after != row && hasBefore && distance(before) < distance(after) {
		s.cursor.row = before
	}
}

// ToggleRange starts a range at the cursor, or drops the range.
func (s *Session) ToggleRange() {
	if row, ok := s.Cursor(); ok && !s.DropRange() {
		anchor := s.View.Index.Anchor(row)
		s.cursor.rangeStart = &anchor
		s.Say("Move to the other end of the range; S saves it, Esc drops it.")
	}
}

// DropRange ends the picking of a range, and reports whether there was one.
func (s *Session) DropRange() bool {
	picking := s.cursor.rangeStart != nil
	s.cursor.rangeStart = nil
	return picking
}

// Range returns the bounds of the picked range; to is exclusive. They are equal where there is none.
func (s *Session) Range() (from, to index.Row) {
	if row, ok := s.Cursor(); ok && s.cursor.rangeStart != nil {
		if start, found := s.View.Index.Find(*s.cursor.rangeStart); found {
			return min(start, row), max(start, row) + 1
		}
	}
	return 0, 0
}
