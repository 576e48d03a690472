package session

import (
	"time"

	"braid/index"
	"braid/model"
	"braid/ui/internal/screen"
)

// drillDown is a look at the records behind an item of a list, from which there is a back back.
type drillDown struct {
	from    screen.Place
	split   index.Facet
	query   model.Query
	undos   int
	caption string // shown in place of the query
}

// DrillDown shows the records of a list's item on the timeline, with the cursor at row. Return comes back.
func (s *Session) DrillDown(q model.Query, row index.Row) {
	back := &drillDown{from: s.Place, split: s.Split, query: s.Filter.query, undos: len(s.Filter.undo)}
	s.Place = screen.Place{}
	s.Filter.Set(q)
	s.Cursor.aim(row)
	s.drillDown = back
}

// DrillDownAs is DrillDown with a caption, which stands for the query on the screen.
func (s *Session) DrillDownAs(caption string, q model.Query, row index.Row) {
	s.DrillDown(q, row)
	s.drillDown.caption = caption
}

// DrillDownAt is DrillDownAs with the cursor on the record nearest to a time. The zero time is the bundle's end.
func (s *Session) DrillDownAt(caption string, q model.Query, at time.Time) {
	ix := s.View.Index
	if ix.Len() == 0 {
		s.Say("The bundle has no records.")
		return
	}
	if at.IsZero() {
		at = s.View.Last
	}
	s.DrillDownAs(caption, q, min(ix.RowAt(at), index.Row(ix.Len()-1)))
}

// Caption says what the filter is.
func (s *Session) Caption() string {
	if back := s.drillDown; back != nil && back.caption != "" {
		return back.caption
	}
	return s.Filter.query.String()
}

// Return goes back to the list and the filter that DrillDown left, unless the filter has changed since.
func (s *Session) Return() bool {
	back := s.drillDown
	if back == nil {
		return false
	}
	s.Place, s.Split, s.Filter.undo = back.from, back.split, s.Filter.undo[:back.undos]
	s.Filter.apply(back.query)
	return true
}

// InDrillDown reports whether Return has somewhere to go.
func (s *Session) InDrillDown() bool { return s.drillDown != nil }

// SwitchTab shows another screen. The one that a drill-down began on gets its own filter back,
// or it would list only the item that was opened.
func (s *Session) SwitchTab(tab int) {
	if back := s.drillDown; back != nil && back.from.Tab == tab && tab != 0 {
		s.Return()
	}
	s.Place = screen.Place{Tab: tab}
}
