package objects

import (
	"slices"
	"strings"

	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/widgets/table"
	"braid/ui/internal/widgets/verdict"
)

// The widths under which a name is not worth showing, and over which one cell would crowd out the others.
const (
	leastName      = 30
	leastNamespace = 12
	widestCell     = 60
)

// grid is the columns of a list, with the width of the widest cell in each.
type grid struct {
	titles []string
	narrow int // how many of them kubectl shows without -o wide
	widths []int
}

func (g *grid) measure(cells []string) {
	if g.widths == nil {
		g.widths = make([]int, len(g.titles))
	}
	for i, cell := range cells[:min(len(cells), len(g.titles))] {
		g.widths[i] = max(g.widths[i], len(g.titles[i]), min(termtext.Width(termtext.Clean(cell)), widestCell))
	}
}

// fit returns the widths for a screen; 0 drops a column. Kubectl's wide columns give way first, from the right.
// Then names are shortened, and at last other columns go.
func (g *grid) fit(screen int) []int {
	widths, gap := slices.Clone(g.widths), table.Gap(screen)
	excess := func() int {
		total := 2 - screen
		for _, width := range widths {
			total += width + gap*min(1, width)
		}
		return total
	}
	shorten := func(title string, least int) {
		if i := slices.Index(g.titles, title); i >= 0 && widths[i] > least {
			widths[i] = max(least, widths[i]-max(0, excess()))
		}
	}
	dropFrom := func(first int) {
		for i := len(widths) - 1; i >= first && excess() > 0; i-- {
			widths[i] = 0
		}
	}
	dropFrom(g.narrow)
	shorten("NAMESPACE", leastNamespace)
	if i := slices.Index(g.titles, "RESTARTS"); i >= 0 && excess() > 0 {
		widths[i] = len("RESTARTS") // without "(5m ago)"
	}
	shorten("NAME", leastName)
	for i, title := range g.titles {
		if i > slices.Index(g.titles, "NAME") && title != "STATUS" {
			shorten(title, max(len(title), leastNamespace))
		}
	}
	dropFrom(max(slices.Index(g.titles, "NAME"), slices.Index(g.titles, "STATUS")) + 1)
	shorten("NAME", leastNamespace)
	if i := slices.Index(g.titles, "NAME"); i >= 0 && excess() < 0 { // a dropped column has left room over
		widths[i] = min(g.widths[i], widths[i]-excess())
	}
	return widths
}

func (g *grid) columns(screen int) (columns []table.Column[listed]) {
	for i, width := range g.fit(screen) {
		if width == 0 {
			continue
		}
		columns = append(columns, table.Column[listed]{Title: g.titles[i], Width: width, Draw: func(l *paint.Line, o listed) {
			cells := o.cells()
			if i >= len(cells) {
				return
			}
			switch g.titles[i] {
			case "NAMESPACE":
				l.Add(paint.Faint, termtext.TruncateLeft(termtext.Clean(cells[i]), width))
			case "NAME", "STATUS":
				l.Add(verdict.Health(o.Healthy), paint.FitName(cells[i], width))
			case "RESTARTS":
				count, _, _ := strings.Cut(cells[i], " ")
				if width >= g.widths[i] {
					count = cells[i]
				}
				l.Add(paint.Plain, count)
			default:
				l.Add(paint.Plain, cells[i])
			}
		}})
	}
	return columns
}

// leftOut is what the screen has no room to show of a row: "AGE 19m · NODE master-1".
func (g *grid) leftOut(cells []string, screen int) string {
	var parts []string
	for i, width := range g.fit(screen) {
		described := slices.Contains([]string{"NAMESPACE", "NAME"}, g.titles[i])
		if !described && i < len(cells) && termtext.Width(cells[i]) > width && cells[i] != "<none>" {
			parts = append(parts, g.titles[i]+" "+cells[i])
		}
	}
	return figure.Join(parts...)
}
