package fields

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
)

// numberBins is how finely a number is plotted over time.
const numberBins = 120

// numbers is the page of a number's percentiles, for each value of another key.
type numbers struct {
	*table.Table[group]
	s       *session.Session
	of      index.Key
	by      []index.Key
	painter *rows.Painter
	found   *index.Aggregate // what the table shows, as last drawn
	height  int
}

func newNumbers(s *session.Session, of, by index.Key) screen.Screen {
	n := &numbers{s: s, of: of, by: []index.Key{by}, painter: rows.NewPainter(s)}
	descending := func(name string, figure func(group) float64) table.Order[group] {
		return table.Order[group]{Name: name, Compare: func(a, b group) int { return cmp.Compare(figure(b), figure(a)) }}
	}
	n.Table = table.New(s, table.Spec[group]{
		Title: fmt.Sprintf("Percentiles of %s by %s", of, by), Noun: "group",
		Empty: fmt.Sprintf("No record has a number in %s; # lists its values.", of),
		Load:  n.load, Name: nameOf, Columns: n.columns,
		Orders: []table.Order[group]{
			{Name: "p99"},
			descending("max", func(g group) float64 { return g.Max }),
			descending("sum", func(g group) float64 { return g.Sum }),
			descending("count", func(g group) float64 { return float64(g.Count) }),
			{Name: "name", Compare: byName},
		},
		Detail: n.detail, DetailLines: 2,
		OpenHint: "records",
		Open: withTerm(s, n.by, func(term model.Query, g group) {
			s.DrillDown(model.And(s.Filter.Query(), having(of), term), g.Largest)
		}),
	})
	n.Bind(screen.Bind(">", "go to the largest, or slowest", n.With(func(group) {
		s.DrillDown(model.And(s.Filter.Query(), having(of)), n.found.Total.Largest)
		s.Say("This record has the largest %s: %s. Esc goes back.", of, n.number(n.found.Total.Max))
	})).Hinted("largest"))
	bindGroupKeys(s, n.Table, of, n.by, func(k index.Key) screen.Screen { return newNumbers(s, of, k) })
	n.Bind(screen.Bind("#", "percentiles, or values", func() { swap(s, page(s, of, false)) }).Hinted("values"))
	return n
}

// Draw implements screen.Screen.
func (n *numbers) Draw(width, height int) []string {
	n.height = height
	return n.Table.Draw(width, height)
}

func (n *numbers) load(ctx context.Context, v *session.View) (table.Content[group], error) {
	found, err := v.Rows.Aggregate(ctx, index.Aggregation{By: n.by, Of: n.of, Sort: "p99", Bins: numberBins})
	if err != nil {
		return table.Content[group]{}, err
	}
	return table.Content[group]{Items: found.Groups, Heading: func(width int) []string {
		n.found = found
		return n.heading(v, width)
	}}, nil
}

func (n *numbers) number(value float64) model.Number {
	return model.Number{Value: value, Unit: n.found.Unit}
}

func (n *numbers) heading(v *session.View, width int) []string {
	all := n.found.Total
	if all.Count == 0 {
		return nil
	}
	facts, plotted := "in "+figure.Count(all.Count)+" of "+figure.Plural(v.Rows.Len(), "record"), !all.First.IsZero() && all.Max > 0
	if plotted {
		facts += " · the plot has each moment's largest"
	}
	lines := []string{heading(width, n.of.String(), facts)}
	lines = append(lines, paint.Say(width, paint.Plain, fmt.Sprintf("min %s · p50 %s · p90 %s · p99 %s · max %s · sum %s",
		n.number(all.Min), n.number(all.P50), n.number(all.P90), n.number(all.P99), n.number(all.Max), n.number(all.Sum))))
	if len(n.found.Warnings) > 0 {
		lines = append(lines, paint.Say(width, paint.Yellow, strings.Join(n.found.Warnings, "; ")))
	}
	if !plotted {
		return lines
	}
	first, last := v.Rows.UsualSpan()
	lines = append(lines, drawPlot(width, max(1, min(10, n.height/2-len(lines)-2)), all.Bins, n.number(all.Max))...)
	return append(lines, drawAxis(n.s, width, plotMargin, first, last))
}

func (n *numbers) columns(width int) []table.Column[group] {
	const figureCells = 7
	measure := func(title string, value func(group) float64) table.Column[group] {
		return table.Column[group]{Title: title, Width: figureCells, Right: true, Draw: func(l *paint.Line, g group) {
			l.Right(paint.Plain, n.number(value(g)).String(), l.Left())
		}}
	}
	columns := []table.Column[group]{
		table.Count("count", countWidth(n.s), paint.Plain, func(g group) int { return g.Count }),
		measure("p50", func(g group) float64 { return g.P50 }),
		measure("p90", func(g group) float64 { return g.P90 }),
		measure("p99", func(g group) float64 { return g.P99 }),
		measure("max", func(g group) float64 { return g.Max }),
	}
	if width >= 120 {
		columns = append(columns, measure("sum", func(g group) float64 { return g.Sum }))
		columns[len(columns)-1].Width += 3 // hours, minutes and seconds
	}
	const leastPlot = 10
	columns = slices.Concat(keyColumns(n.s, n.by, n.found.Groups, min(width/2, roomAfter(columns, 2, width)-leastPlot)), columns)
	return append(columns, table.Column[group]{Title: "over time", Draw: func(l *paint.Line, g group) {
		l.Add(paint.Blue, figure.Sparkline(peaks(g.Bins, l.Left()), float32(n.found.Total.Max)))
	}})
}

func (n *numbers) detail(g group, width int) []string {
	return []string{paint.Say(width, paint.Faint, "Its largest, "+n.number(g.Max).String()+":"), n.painter.Quote(g.Largest, width)}
}
