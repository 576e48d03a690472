// Package timeline is the main screen: the histogram, over the records merged or side by side.
package timeline

import (
	"slices"

	"braid/index"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/columns"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/histogram"
	"braid/ui/internal/widgets/rows"
)

// Screen is the timeline.
type Screen struct {
	s         *session.Session
	painter   *rows.Painter
	scroller  *rows.Scroller
	histogram *histogram.Histogram
	columns   *columns.Columns
	layout    *layout

	verdictLines, histogramLines, firstRecordLine int // as last drawn
}

// New returns the session's timeline.
func New(s *session.Session) *Screen {
	t := &Screen{s: s, painter: rows.NewPainter(s), scroller: rows.NewScroller(s), histogram: histogram.New(s)}
	t.layout = &layout{s: s, widths: map[string]int{}}
	t.columns = columns.New(s, t.painter, t.scroller)
	return t
}

func (t *Screen) sheet() rows.Sheet {
	if t.columns.Ready() {
		return t.columns
	}
	return stream{t.s, t.painter, t.layout}
}

// Draw implements screen.Screen.
func (t *Screen) Draw(width, height int) []string {
	t.painter.BeginFrame()
	top := t.histogram.Draw(width, height)
	t.verdictLines = 0
	if height >= bannerFrom {
		t.verdictLines = 1
		top = slices.Concat([]string{drawVerdict(t.s, width)}, top, drawCoverage(t.s.View, width))
	}
	t.histogramLines = len(top)
	head, foot := t.columns.Arrange(width)
	if _, ok := t.s.Cursor.Row(); !ok {
		return append(top, t.s.View.ExplainEmpty(width)...)
	}
	lines := t.drawRecords(top, head, foot, width, height)
	if t.layout.grown { // a field's value was wider than its column
		lines = t.drawRecords(top, head, foot, width, height)
	}
	return lines
}

func (t *Screen) drawRecords(top, head, foot []string, width, height int) []string {
	if !t.columns.Ready() {
		t.layout.arrange(width)
		head = t.layout.drawTitles(width)
	}
	t.firstRecordLine = len(top) + len(head)
	return slices.Concat(top, head, t.scroller.Draw(t.sheet(), width, height-t.firstRecordLine-len(foot)), foot)
}

// Range is the range that is being picked: on the histogram, or else among the records. To is exclusive.
func (t *Screen) Range() (from, to index.Row, ok bool) {
	if from, to, ok = t.histogram.Range(); ok {
		return from, to, true
	}
	from, to = t.s.Cursor.Range()
	return from, to, from < to
}

// Reachable leaves out of targets what a jump should pass over: folded repeats, and side by side the other roles.
func (t *Screen) Reachable(targets *index.Selection) *index.Selection {
	return t.columns.Among(t.s.Repeats.Unfolded(targets))
}

// Scroll implements screen.Screen.
func (t *Screen) Scroll(lines int) { t.scroller.Scroll(t.sheet(), lines) }

// Click implements screen.Screen.
func (t *Screen) Click(x, y int) {
	if y < t.verdictLines {
		t.s.SwitchTab(screen.OverviewTab)
		return
	}
	if y < t.histogramLines {
		t.histogram.Click(x)
		return
	}
	if t.scroller.Point(y-t.firstRecordLine) && t.columns.Ready() {
		t.columns.Point(x)
	}
}

// Keys implements screen.Screen.
func (t *Screen) Keys() []screen.Keymap {
	var keymaps []screen.Keymap
	if t.histogram.Focused() {
		keymaps = append(keymaps, t.histogram.Keys())
	}
	if t.columns.Ready() {
		keymaps = append(keymaps, t.columns.Keys())
	}
	return append(keymaps, t.ownKeys()...)
}

// AllKeys is Keys with those of the histogram and the columns, in force or not.
func (t *Screen) AllKeys() []screen.Keymap {
	return append(t.ownKeys(), t.columns.Keys(), t.histogram.Keys())
}

func (t *Screen) ownKeys() []screen.Keymap {
	return []screen.Keymap{
		screen.Movement(
			func(n int) { t.scroller.Move(t.sheet(), n) },
			func(pages int) { t.Scroll(pages * t.scroller.PageSize()) }),
		{Title: "Timeline", Bindings: []screen.Binding{
			screen.Between("h left", "l right", "scroll sideways", t.painter.ScrollSideways),
			screen.Bind("z", "wrap long lines", t.painter.ToggleWrap),
			screen.Bind("Z", "fold repeats, or unfold them", t.s.Repeats.Toggle),
			screen.Bind("|", "choose the columns", func() { chooseColumns(t.s) }),
			screen.Bind("C", "context: the timeline, its file, none", t.s.Context.Cycle),
			screen.Bind("H", "focus the histogram", t.histogram.Focus),
			screen.Bind("r", "pick a range from here, to save", t.s.Cursor.ToggleRange),
		}},
	}
}
