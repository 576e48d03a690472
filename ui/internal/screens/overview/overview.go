// Package overview is the screen that says what state the cluster was in, over lanes that say how it got there.
package overview

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/axis"
)

// detailLines is the room under the list for the whole of the cursor's entry.
const detailLines = 2

// entry is a line of the screen. The cursor stops only on those that open.
type entry struct {
	key    string // by which the cursor stays on it while the diagnosis fills in
	draw   func(*paint.Line)
	detail string
	open   func()
	hint   string
	object func() // shows its object, or lists its objects
	lane   *lane
}

// Screen is the overview. It is of the whole bundle, whatever the filter.
type Screen struct {
	s        *session.Session
	expanded map[string]bool // the sections that list all that they have
	whole    bool            // every section does, and no text is cut
	window   screen.Window
	span     int // which of the cursor's lane's spans is picked

	// These are as last drawn.
	width, height int
	entries       []entry
	abridged      bool // a text or a section was cut
	axis          axis.Axis
	lastBin       int // the axis is rounded up, and can run on past the bundle's end
	axisLine      int // the index of the entry that labels the axis
}

// New returns the screen.
func New(s *session.Session) screen.Screen { return &Screen{s: s, expanded: map[string]bool{}} }

// Draw implements screen.Screen.
func (o *Screen) Draw(width, height int) []string {
	d := &o.s.Diagnosis
	switch {
	case d.Status == nil && d.Err != nil:
		return append([]string{""}, paint.Paragraph(width, paint.Trouble, d.Err.Error())...)
	case d.Status == nil:
		return []string{"", paint.Say(width, paint.Faint, "This comes once the whole bundle is read.")}
	}
	o.width, o.height = width, height
	o.list()
	room := height - 1 - detailLines
	start, end := o.window.Show(len(o.entries), room)
	var lines []string
	for at := start; at < end; at++ {
		l := paint.Row(width, at == o.window.Cursor)
		o.entries[at].draw(l)
		lines = append(lines, l.String())
	}
	rule := paint.NewLine(width)
	switch {
	case start > o.axisLine:
		o.drawAxis(rule.Space(1))
	case end < len(o.entries):
		rule.Rule(paint.Faint, "↓ "+figure.Plural(len(o.entries)-end, "more line"))
	default:
		rule.Rule(paint.Plain, "")
	}
	return slices.Concat(paint.Fill(lines, room), []string{rule.String()}, paint.Excerpt(width, detailLines, paint.Plain, o.detail()))
}

// list makes the entries anew, and keeps the cursor on the one that it was on.
func (o *Screen) list() {
	key := o.current().key
	o.entries, o.axisLine, o.abridged = o.entries[:0], math.MaxInt, false
	o.addVerdict()
	o.addCase()
	o.addFacts()
	o.addProblems()
	o.addAlerts()
	o.addGaps()
	o.addLanes()
	if at := slices.IndexFunc(o.entries, func(e entry) bool { return e.key == key }); at >= 0 && key != "" {
		o.window.Cursor = at
	}
}

func (o *Screen) current() entry {
	if o.window.Cursor < len(o.entries) {
		return o.entries[o.window.Cursor]
	}
	return entry{}
}

func (o *Screen) detail() string {
	if e := o.current(); e.lane != nil {
		return e.lane.describe(o.s, o.span)
	}
	return o.current().detail
}

func (o *Screen) addHeading(title string) {
	o.entries = append(o.entries, entry{draw: func(l *paint.Line) { l.Rule(paint.Bold, title) }})
}

// addSome adds the first of a section's n entries, and a line that opens the rest. A taller screen starts with more.
func (o *Screen) addSome(section, noun string, n int, entryAt func(i int) entry) {
	shown := max(3, o.height/8)
	if o.whole || o.expanded[section] || n <= shown+1 {
		shown = n
	}
	for i := range shown {
		e := entryAt(i)
		e.key = section + strconv.Itoa(i)
		o.entries = append(o.entries, e)
	}
	if shown < n {
		o.abridged = true
		more := "and " + figure.Plural(n-shown, "more "+noun)
		o.entries = append(o.entries, entry{key: section + strconv.Itoa(shown), hint: "show them",
			draw: func(l *paint.Line) { l.Space(1).Add(paint.Key, more) }, open: func() { o.expanded[section] = true }})
	}
}

// move goes n entries on, and then to the nearest that opens.
func (o *Screen) move(n int) {
	o.window.Move(n)
	o.land(n)
}

func (o *Screen) land(direction int) {
	o.span = 0
	for _, step := range []int{cmp.Compare(direction, 0) | 1, -cmp.Compare(direction, 0) | 1} {
		for at := o.window.Cursor; at >= 0 && at < len(o.entries); at += step {
			if o.entries[at].open != nil {
				o.window.Cursor = at
				return
			}
		}
	}
}

// Keys implements screen.Screen.
func (o *Screen) Keys() []screen.Keymap {
	e := o.current()
	open := screen.Bind("enter", "go to its records", func() {
		if e.open != nil {
			e.open()
		}
	}).Hinted(cmp.Or(e.hint, "records"))
	object := screen.Bind("O", "its object, or objects", func() {
		if e.object != nil {
			e.object()
		}
	})
	spans := screen.Between("h left", "l right", "earlier, later on a lane", func(step int) {
		if e.lane != nil {
			o.span = max(0, min(o.span+step, len(e.lane.spans)-1))
		}
	})
	whole := screen.Bind("z", "all of each text and section, or less", func() { o.whole = !o.whole })
	if o.abridged {
		whole = whole.Hinted("in full")
	}
	if e.object != nil {
		object = object.Hinted("object")
	}
	if e.lane != nil && len(e.lane.spans) > 1 {
		spans = spans.Hinted("along the lane")
	}
	return []screen.Keymap{
		{Title: "Overview", Bindings: []screen.Binding{open, object, spans, whole}},
		screen.Movement(o.move, func(pages int) { o.Scroll(pages * max(1, o.height-detailLines-2)) }),
	}
}

// Scroll implements screen.Screen.
func (o *Screen) Scroll(lines int) {
	o.window.Scroll(lines)
	o.land(lines)
}

// Click implements screen.Screen.
func (o *Screen) Click(x, y int) {
	o.window.Point(y)
	o.land(-1)
	if ln := o.current().lane; ln != nil {
		o.span = ln.nearest(o.axis.At(x - o.laneLeft()))
	}
}
