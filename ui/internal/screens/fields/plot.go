package fields

import (
	"math"
	"slices"
	"time"

	"braid/model"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

const barCells = 12

// summed adds bins up into fewer cells, which must divide them.
func summed(bins []float32, cells int) []float32 {
	sums := make([]float32, cells)
	for i, bin := range bins {
		sums[i*cells/len(bins)] += bin
	}
	return sums
}

// peaks spreads bins over more or fewer cells. Each cell has the highest of those that it covers.
func peaks(bins []float32, cells int) []float32 {
	highest := make([]float32, max(0, cells))
	for i := range highest {
		from := i * len(bins) / cells
		highest[i] = slices.Max(bins[from:max(from+1, (i+1)*len(bins)/cells)])
	}
	return highest
}

// drawAxis writes the times at the start, the middle and the end of a plot that has a margin on its left.
func drawAxis(s *session.Session, width, margin int, first, last time.Time) string {
	l := paint.NewLine(width - 1).Space(margin)
	if first.IsZero() {
		return l.Add(paint.Faint, "undated").String()
	}
	half := l.Left() / 2
	if half > 2*s.WhenWidth()+4 {
		l.Cell(paint.Faint, "╵"+s.When(first), half).Add(paint.Faint, "╵"+s.When(first.Add(last.Sub(first)/2)))
	} else {
		l.Add(paint.Faint, "╵"+s.When(first))
	}
	return l.Right(paint.Faint, s.When(last)+"╵", l.Left()).String()
}

var heights = []rune(" ▁▂▃▄▅▆▇█")

// plotMargin holds a figure of the scale.
const plotMargin = 9

// drawPlot draws the bins so many lines high, on an even scale from 0 to top.
func drawPlot(width, lines int, bins []float32, top model.Number) (plot []string) {
	cells, steps := peaks(bins, width-plotMargin-1), len(heights)-1
	for line := lines - 1; line >= 0; line-- {
		bars := make([]rune, len(cells))
		for i, cell := range cells {
			height := 0
			if cell > 0 {
				height = max(1, int(math.Round(float64(cell)/max(top.Value, float64(cell))*float64(lines*steps))))
			}
			bars[i] = heights[max(0, min(steps, height-line*steps))]
		}
		label := ""
		if line == lines-1 {
			label = top.String()
		} else if line == 0 {
			label = "0"
		}
		plot = append(plot, paint.NewLine(width).Right(paint.Faint, label+" │", plotMargin).Add(paint.Blue, string(bars)).String())
	}
	return plot
}
