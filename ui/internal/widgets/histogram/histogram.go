// Package histogram draws a lane for each node on one axis of time, and picks ranges from it.
package histogram

import (
	"context"
	"time"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/axis"
)

const (
	zoomFactor = 4
	stride     = 10 // cells that a long move covers
)

// span is a stretch of time. The zero value is none.
type span struct{ first, last time.Time }

type request struct {
	view  *session.View
	zoom  span
	bins  int
	lanes int
}

// chart is the answer to a request.
type chart struct {
	request
	axis        axis.Axis
	lanes       []lane
	peak        index.Bin // the greatest counts of any cell
	usualErrors int       // the mean of the cells that have any
}

// Histogram is the widget.
type Histogram struct {
	s     *session.Session
	asked request
	chart *chart
	left  int // the cell of the first bin

	focused bool
	zooms   []span
	at      time.Time // the pointer, while focused
	seen    time.Time // the timeline's cursor when the pointer was last set
	from    time.Time // the other end of the range that is being selected
}

// New returns the session's histogram.
func New(s *session.Session) *Histogram { return &Histogram{s: s} }

func (h *Histogram) refresh(bins, lanes int) {
	want := request{view: h.s.View, bins: bins, lanes: lanes}
	if len(h.zooms) > 0 {
		want.zoom = h.zooms[len(h.zooms)-1]
	}
	if want != h.asked {
		h.asked = want
		jobs.Start(h.s.Jobs, jobs.Job{Slot: "histogram"}, want.count, func(c *chart, _ error) { h.chart = c })
	}
}

// count keeps the bundle's axis under any filter but one on time, so that the lanes stay comparable.
func (r request) count(context.Context) (*chart, error) {
	whole := span{r.view.First, r.view.Last}
	when, _ := session.Divide(r.view.Query, model.KeySince, model.KeyUntil)
	asked, bounded := r.bounds(when)
	first, last := r.view.Rows.Span()
	switch {
	case r.zoom != span{}:
		whole = r.zoom
	case bounded:
		whole = asked
	case first.IsZero():
	case !when.IsEmpty() || last.Before(whole.first) || first.After(whole.last):
		whole.first, whole.last = r.view.Rows.UsualSpan()
	}
	a := axis.New(whole.first, whole.last, r.bins)
	c := &chart{request: r, axis: a, lanes: countLanes(r.view, a, r.lanes)}
	errors, cells := 0, 0
	for i, ln := range c.lanes {
		if r.view.Coverage != nil {
			c.lanes[i].markUncollected(r.view.Coverage, a)
		}
		for _, bin := range ln.bins {
			c.peak.Records, c.peak.Errors = max(c.peak.Records, bin.Records), max(c.peak.Errors, bin.Errors)
			errors, cells = errors+bin.Errors, cells+min(1, bin.Errors)
		}
	}
	c.usualErrors = errors / max(1, cells)
	return c, nil
}

// bounds is the stretch of the bundle that since: and until: ask for, where they name a single one.
func (r request) bounds(when model.Query) (span, bool) {
	within := span{r.view.First, r.view.Last}
	for _, term := range when.Terms() {
		if len(term.Values) != 1 {
			return within, false
		}
		switch t, err := r.view.Index.ResolveTime(term.Values[0]); {
		case err != nil:
			return within, false
		case term.Key == model.KeySince && t.After(within.first):
			within.first = t
		case term.Key == model.KeyUntil && !t.After(within.last):
			within.last = t.Add(-1)
		}
	}
	return within, !when.IsEmpty() && within.first.Before(within.last)
}

// Focused reports whether the histogram has the keys.
func (h *Histogram) Focused() bool { return h.focused }

// Focus gives the histogram the keys.
func (h *Histogram) Focus() {
	if h.s.View.First.IsZero() {
		h.s.Say("No record has a time.")
		return
	}
	h.focused, h.at, h.seen = true, h.s.Cursor.Time(), h.s.Cursor.Time()
}

func (h *Histogram) leave() { h.focused, h.zooms, h.from = false, nil, time.Time{} }

// Keys are those of the focused histogram.
func (h *Histogram) Keys() screen.Keymap {
	selects, applies := "start a range", "back"
	if !h.from.IsZero() {
		selects, applies = "drop it", "filter by it"
	}
	return screen.Keymap{Title: "Histogram, after H", Bindings: []screen.Binding{
		screen.Between("h left", "l right", "earlier, later", h.move).Hinted("move"),
		screen.Between("[", "]", "the same, by ten cells", func(step int) { h.move(step * stride) }).Hinted("by ten"),
		screen.Pair("+ =", "-", "zoom in, out", h.zoom).Hinted("zoom"),
		screen.Bind("space", "start or drop a range", h.toggleRange).Hinted(selects),
		screen.Bind("enter", "filter by the range, and leave", h.apply).Hinted(applies),
		screen.Bind("esc H", "leave", h.leave),
	}}
}

// Click goes to the time of the cell.
func (h *Histogram) Click(x int) {
	if h.chart != nil && h.chart.axis.Holds(x-h.left) {
		h.point(h.chart.axis.At(x - h.left))
	}
}

func (h *Histogram) point(t time.Time) {
	h.s.Cursor.MoveToTime(t)
	h.at, h.seen = t, h.s.Cursor.Time()
}

// pointer is the bin that the cursor, or while focused the pointer, is in.
func (h *Histogram) pointer() int {
	if now := h.s.Cursor.Time(); !h.focused || !now.Equal(h.seen) {
		h.at, h.seen = now, now
	}
	if h.focused {
		return h.chart.axis.Clamp(h.chart.axis.BinOf(h.at))
	}
	return h.chart.axis.BinOf(h.at)
}

func (h *Histogram) move(cells int) {
	if h.chart == nil {
		return
	}
	a := h.chart.axis
	bin := h.pointer() + cells
	if last := len(h.zooms) - 1; last >= 0 && !a.Holds(bin) { // a zoomed axis pans
		shift := time.Duration(bin-a.Clamp(bin)) * a.Step
		h.zooms[last] = span{h.zooms[last].first.Add(shift), h.zooms[last].last.Add(shift)}
	} else {
		bin = a.Clamp(bin)
	}
	h.point(a.At(bin))
}

func (h *Histogram) zoom(step int) {
	if h.chart == nil {
		return
	}
	a := h.chart.axis
	switch {
	case step < 0:
		h.zooms = h.zooms[:max(0, len(h.zooms)-1)]
	case a.Step > time.Millisecond:
		// The pointer stays in its cell, and time spreads out round it.
		bin, finer := h.pointer(), a.Step/zoomFactor
		first := h.at.Add(-time.Duration(bin) * finer)
		if !a.Holds(a.BinOf(h.at)) {
			first = a.At(bin).Add(-time.Duration(bin) * finer)
		}
		h.zooms = append(h.zooms, span{first, first.Add(time.Duration(a.Bins)*finer - 1)})
	}
}

func (h *Histogram) toggleRange() {
	if !h.from.IsZero() {
		h.from = time.Time{}
	} else if h.chart != nil {
		h.from = h.chart.axis.At(h.pointer())
	}
}

// selected returns the time under the pointer, or that of the range; its end is exclusive.
func (h *Histogram) selected() span {
	a := h.chart.axis
	bin := h.pointer()
	chosen := span{a.At(bin), a.At(bin + 1)}
	switch {
	case h.from.IsZero():
	case h.from.Before(chosen.first):
		chosen.first = h.from
	default:
		chosen.last = h.from.Add(a.Step)
	}
	return chosen
}

// Range returns the records' bounds for the range that is being selected, if one is; to is exclusive.
func (h *Histogram) Range() (from, to index.Row, ok bool) {
	if h.from.IsZero() {
		return 0, 0, false
	}
	chosen, ix := h.selected(), h.s.View.Index
	return ix.RowAt(chosen.first), ix.RowAt(chosen.last), true
}

func (h *Histogram) apply() {
	if !h.from.IsZero() {
		chosen := h.selected()
		h.s.Filter.Set(model.And(h.s.Filter.Query().Without(model.KeySince, model.KeyUntil),
			model.Term(model.KeySince, h.s.View.Spell(chosen.first)), model.Term(model.KeyUntil, h.s.View.Spell(chosen.last))))
	}
	h.leave()
}
