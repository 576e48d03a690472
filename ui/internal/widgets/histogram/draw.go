package histogram

import (
	"slices"
	"time"

	"braid/index"
	"braid/model/figure"
	"braid/ui/internal/paint"
)

const (
	// shortest is the height of screen under which the histogram gives way, unless it has the focus.
	shortest    = 16
	fewestBins  = 10
	totalsWidth = 11
	mostLanes   = 12
	// markedFindings keeps the axis readable: the Findings screen has the rest.
	markedFindings = 10
)

// Draw returns the histogram for a screen of the size, or no lines where there is no room or no time.
func (h *Histogram) Draw(width, height int) []string {
	const groupNameWidth = 10
	v := h.s.View
	h.left = 1 + max(groupNameWidth, min(v.NodeWidth, width/6)) + 1
	bins := width - h.left - totalsWidth
	if v.First.IsZero() || bins < fewestBins || height < shortest && !h.focused {
		h.chart, h.asked = nil, request{}
		h.leave()
		return nil
	}
	room := max(1, min(mostLanes, height/5))
	if h.refresh(bins, room); h.chart == nil {
		return nil
	}
	var lines []string
	apart := 2*max(len(h.chart.lanes), len(v.Nodes)) <= room // whatever the filter, so that the screen keeps still
	for _, ln := range h.chart.lanes {
		if apart {
			lines = append(lines, h.drawVolume(paint.NewLine(width), ln), h.drawErrors(paint.NewLine(width), ln))
		} else {
			lines = append(lines, h.drawBoth(paint.NewLine(width), ln))
		}
	}
	return append(lines, h.drawRule(paint.NewLine(width)), h.drawLabels(paint.NewLine(width)))
}

// lit returns the bins that are selected, both included.
func (h *Histogram) lit() (from, to int) {
	if !h.focused {
		return 0, -1
	}
	chosen := h.selected()
	return h.chart.axis.BinOf(chosen.first), h.chart.axis.BinOf(chosen.last.Add(-1))
}

func (h *Histogram) drawVolume(l *paint.Line, ln lane) string {
	h.drawLane(l, ln, func(index.Bin) paint.Style { return ln.style })
	return l.Right(paint.Faint, figure.Count(ln.records)+"  ", l.Left()).String()
}

func (h *Histogram) drawErrors(l *paint.Line, ln lane) string {
	h.drawBars(l.Space(h.left), ln, func(_ int, bin index.Bin) (string, paint.Style) {
		return figure.Bar(bin.Errors, h.chart.peak.Errors), paint.Red
	})
	return drawErrorTotal(l, ln)
}

// drawBoth puts volume and errors on one line. In real logs most cells hold some error, so those
// are underlined, and only the cells with more than the usual number are red.
func (h *Histogram) drawBoth(l *paint.Line, ln lane) string {
	h.drawLane(l, ln, func(bin index.Bin) paint.Style {
		switch {
		case bin.Errors == 0:
			return paint.Faint
		case bin.Errors < h.chart.usualErrors:
			return paint.Underline
		}
		return paint.Red | paint.Underline
	})
	return drawErrorTotal(l, ln)
}

func drawErrorTotal(l *paint.Line, ln lane) string {
	if ln.errors > 0 {
		l.Right(paint.Red, figure.Count(ln.errors)+" E", l.Left())
	}
	return l.String()
}

// drawLane draws a lane's name, its volume and its reboots.
func (h *Histogram) drawLane(l *paint.Line, ln lane, styleOf func(index.Bin) paint.Style) {
	l.Space(1).Cell(ln.style, paint.FitName(ln.name, h.left-2), h.left-1)
	var reboots []int
	for _, node := range ln.nodes {
		for _, t := range h.s.Diagnosis.Boots[node] {
			reboots = append(reboots, h.chart.axis.BinOf(t))
		}
	}
	h.drawBars(l, ln, func(i int, bin index.Bin) (string, paint.Style) {
		if slices.Contains(reboots, i) {
			return "↻", paint.Bold
		}
		if ln.uncollected != nil && ln.uncollected[i] {
			return paint.NotCollected, paint.Faint
		}
		return figure.Bar(bin.Records, h.chart.peak.Records), styleOf(bin)
	})
}

func (h *Histogram) drawBars(l *paint.Line, ln lane, bar func(int, index.Bin) (string, paint.Style)) {
	from, to := h.lit()
	for i, bin := range ln.bins {
		glyph, style := bar(i, bin)
		if i >= from && i <= to {
			if style = paint.Blue | paint.Bold; glyph == " " {
				glyph = "▒"
			}
		}
		l.Repeat(style, glyph, 1)
	}
}

// drawRule is the axis itself, with the findings, the marks, the range and the cursor on it.
func (h *Histogram) drawRule(l *paint.Line) string {
	type symbol struct {
		glyph string
		style paint.Style
	}
	a := h.chart.axis
	cells := slices.Repeat([]symbol{{"─", paint.Faint}}, a.Bins)
	place := func(t time.Time, s symbol) {
		if bin := a.BinOf(t); a.Holds(bin) {
			cells[bin] = s
		}
	}
	for from, to := h.lit(); from <= to; from++ {
		cells[a.Clamp(from)] = symbol{"━", paint.Blue | paint.Bold}
	}
	for _, f := range h.s.Diagnosis.Alarms[:min(len(h.s.Diagnosis.Alarms), markedFindings)] {
		place(f.First, symbol{"!", paint.Trouble})
	}
	for row := range h.s.Marks.Rows().Rows() {
		place(h.s.View.Index.Header(row).Time, symbol{"◆", paint.Marker})
	}
	switch bin := h.pointer(); {
	case h.at.IsZero() && !h.focused:
	case bin < 0:
		cells[0] = symbol{"◀", paint.Bold}
	case bin >= a.Bins:
		cells[a.Bins-1] = symbol{"▶", paint.Bold}
	default:
		cells[bin] = symbol{"▲", paint.Bold}
	}
	l.Space(h.left)
	for _, cell := range cells {
		l.Repeat(cell.style, cell.glyph, 1)
	}
	return l.String()
}

func (h *Histogram) drawLabels(l *paint.Line) string {
	a := h.chart.axis
	if !h.focused {
		l.Space(1).Cell(paint.Faint, figure.Duration(a.Step)+"/cell", h.left-1)
		a.DrawLabels(l, h.s.Clock)
		return l.String()
	}
	records, errors := 0, 0
	from, to := h.lit()
	for _, ln := range h.chart.lanes {
		for _, bin := range ln.bins[a.Clamp(from) : a.Clamp(to)+1] {
			records, errors = records+bin.Records, errors+bin.Errors
		}
	}
	chosen := h.selected()
	counts := figure.Join(figure.Plural(records, "record"), figure.Plural(errors, "error"))
	if !a.Holds(from) || !a.Holds(to) { // part of the range is out of sight, and uncounted
		counts = ""
	}
	return l.Space(h.left).Add(paint.Blue|paint.Bold,
		figure.Join(h.s.Between(chosen.first, chosen.last), figure.Duration(chosen.last.Sub(chosen.first)), counts)).String()
}
