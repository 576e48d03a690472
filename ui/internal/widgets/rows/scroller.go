package rows

import (
	"slices"

	"braid/index"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
)

// margin is how many lines stay in view beyond the cursor.
const margin = 2

// Sheet is records in the order in which they are drawn.
type Sheet interface {
	// Step returns the record after (1) or before (-1) row.
	Step(row index.Row, step int) (index.Row, bool)
	// End returns the last (1) or first (-1) record.
	End(step int) (index.Row, bool)
	// Lines draws a record: what stands between it and the one before, then its own lines.
	Lines(row index.Row, width int) (lead, own []string)
}

// Scroller draws a sheet outwards from the cursor, so it needs to know neither how long the
// sheet is nor how tall its other records are.
type Scroller struct {
	s      *session.Session
	above  int       // lines above the cursor's record
	cursor index.Row // as last drawn
	view   *session.View
	shown  *index.Selection
	drawn  []line
	placed bool // above already suits the cursor
}

// NewScroller returns a Scroller that follows the session's cursor.
func NewScroller(s *session.Session) *Scroller { return &Scroller{s: s} }

// Draw returns the lines round the cursor.
func (sc *Scroller) Draw(sheet Sheet, width, height int) []string {
	cursor, _ := sc.s.Cursor.Row()
	lead, own := sheet.Lines(cursor, width)
	sc.follow(cursor, height)
	edge := min(margin, max(0, height-len(own))/2)
	sc.above = max(edge, min(sc.above, height-len(own)-edge))

	up, down := strip{step: -1, last: cursor}, strip{step: 1, last: cursor}
	up.add(lead, nil)
	down.add(nil, own)
	up.grow(sheet, width, sc.above)
	down.grow(sheet, width, height-min(sc.above, len(up.lines)))
	sc.above = max(sc.above, height-len(down.lines)) // at the end of the sheet, fill the screen from above
	up.grow(sheet, width, sc.above)
	sc.above = min(sc.above, len(up.lines))

	slices.Reverse(up.lines[:sc.above])
	sc.drawn = slices.Concat(up.lines[:sc.above], down.lines)
	sc.drawn = sc.drawn[:min(len(sc.drawn), max(0, height))]
	lines := make([]string, len(sc.drawn))
	for y, line := range sc.drawn {
		lines[y] = line.text
	}
	return paint.Fill(lines, height)
}

// follow leaves the lines where they are if the cursor has moved to one in view, and centres a jump or a context.
func (sc *Scroller) follow(cursor index.Row, height int) {
	if cursor != sc.cursor && !sc.placed && sc.view == sc.s.View {
		if sc.above = sc.lineOf(cursor); sc.above < 0 {
			sc.above = height / 3
		}
	}
	if sc.s.Shown() != sc.shown && sc.s.Shown() != sc.s.View.Rows { // new context, of which half stands above
		sc.above = height / 2
	}
	sc.cursor, sc.view, sc.shown, sc.placed = cursor, sc.s.View, sc.s.Shown(), false
}

func (sc *Scroller) lineOf(row index.Row) int {
	return slices.IndexFunc(sc.drawn, func(l line) bool { return l.row == row && l.first })
}

// Pin keeps the cursor's record so many lines from the top in the next frame.
func (sc *Scroller) Pin(lines int) { sc.above, sc.placed = lines, true }

// PinAt keeps the cursor on the line where row was drawn.
func (sc *Scroller) PinAt(row index.Row) { sc.Pin(max(0, sc.lineOf(row))) }

// Move moves the cursor by n records.
func (sc *Scroller) Move(sheet Sheet, n int) {
	sc.advance(sheet, n)
	if cursor, _ := sc.s.Cursor.Row(); sc.lineOf(cursor) < 0 {
		sc.Pin(max(0, min(1, n)) * len(sc.drawn)) // at the edge that it left by
	}
}

// Scroll moves the cursor by n records, and the sheet under it.
func (sc *Scroller) Scroll(sheet Sheet, n int) {
	sc.advance(sheet, n)
	sc.placed = true
}

// PageSize is the number of records that a page key moves by.
func (sc *Scroller) PageSize() int {
	records := slices.CompactFunc(slices.Clone(sc.drawn), func(a, b line) bool { return a.row == b.row })
	return max(1, len(records)-1)
}

func (sc *Scroller) advance(sheet Sheet, n int) {
	row, ok := sc.s.Cursor.Row()
	step := max(-1, min(1, n))
	if n *= step; n == screen.Far {
		row, ok = sheet.End(step)
		n = 0
	}
	for ; ok && n > 0; n-- {
		next, more := sheet.Step(row, step)
		if !more {
			break
		}
		row = next
	}
	if ok {
		sc.s.Cursor.MoveTo(row)
	}
}

// Point moves the cursor to the record on line y, and reports whether there is one.
func (sc *Scroller) Point(y int) bool {
	found := y >= 0 && y < len(sc.drawn) && sc.view == sc.s.View && sc.s.Shown().Contains(sc.drawn[y].row)
	if found {
		sc.s.Cursor.MoveTo(sc.drawn[y].row)
	}
	return found
}

type line struct {
	text  string
	row   index.Row
	first bool // of the record's own lines
}

// strip is the lines on one side of the cursor, nearest first.
type strip struct {
	step  int
	last  index.Row
	lines []line
}

func (st *strip) grow(sheet Sheet, width, length int) {
	for len(st.lines) < length {
		row, ok := sheet.Step(st.last, st.step)
		if !ok {
			return
		}
		st.last = row
		st.add(sheet.Lines(row, width))
	}
}

func (st *strip) add(lead, own []string) {
	start := len(st.lines)
	for i, text := range slices.Concat(lead, own) {
		st.lines = append(st.lines, line{text, st.last, i == len(lead)})
	}
	if st.step < 0 {
		slices.Reverse(st.lines[start:])
	}
}
