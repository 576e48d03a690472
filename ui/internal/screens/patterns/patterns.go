// Package patterns is the screen that groups records by template.
package patterns

import (
	"context"
	"slices"
	"time"

	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
	"braid/ui/internal/widgets/verdict"
)

// bins is the cells of the widest sparkline. Narrower ones divide it.
const bins = 24

type pattern = analyze.Pattern

// New returns the screen.
func New(s *session.Session) screen.Screen {
	painter := rows.NewPainter(s)
	term := func(p pattern) model.Query { return model.Term(model.KeyPattern, p.ID) }
	t := table.New(s, table.Spec[pattern]{
		Title: "Patterns", Noun: "pattern", Empty: "There is no pattern.",
		Load: func(ctx context.Context, v *session.View) (table.Content[pattern], error) {
			found, err := s.Rules.Patterns(ctx, v.Rows, bins)
			return table.Content[pattern]{Items: found}, err
		},
		Name:    func(p pattern) string { return p.Template + " " + p.Component + " " + p.ID },
		Columns: func(width int) []table.Column[pattern] { return columns(s, width) },
		Orders: []table.Order[pattern]{
			{Name: "severity"},
			{Name: "count", Compare: func(a, b pattern) int { return b.Count - a.Count }},
			{Name: "rarity", Compare: func(a, b pattern) int { return a.Count - b.Count }},
			{Name: "first time", Compare: func(a, b pattern) int { return a.First.Compare(b.First) }},
		},
		Detail: func(p pattern, width int) []string { return Detail(s, painter, p, width) }, DetailLines: 7,
		OpenHint: "records",
		Open:     func(p pattern) { s.DrillDown(model.And(s.Filter.Query(), term(p)), p.Row) },
	})
	t.Bind(
		screen.Bind("=", "keep only this pattern", t.With(func(p pattern) { s.Filter.Narrow(term(p)) })),
		screen.Bind("-", "hide this pattern", t.With(func(p pattern) { s.Filter.Narrow(model.Not(term(p))) })).Hinted("hide"),
		screen.Bind("i", "fold known noise, or unfold it", s.Filter.ToggleNoise).Hinted("fold noise"))
	return t
}

func columns(s *session.Session, width int) []table.Column[pattern] {
	cells := bins
	if width < 140 {
		cells = bins / 3
	}
	columns := []table.Column[pattern]{
		table.Count("count", len(figure.Count(max(10_000, s.View.Rows.Len()))), paint.Plain, func(p pattern) int { return p.Count }),
		{Title: "when", Width: cells, Draw: func(l *paint.Line, p pattern) { drawSparkline(l, p.Bins, cells) }},
	}
	if width >= 120 {
		columns = append(columns,
			table.Time(s, "first", func(p pattern) time.Time { return p.First }),
			table.Time(s, "last", func(p pattern) time.Time { return p.Last }))
	}
	if s.View.MainProgram == "" && width >= 120 {
		columns = append(columns, table.Text("component", 18, func(p pattern) string { return p.Component }))
	}
	return slices.Concat(columns,
		[]table.Column[pattern]{{Title: "  pattern", Draw: func(l *paint.Line, p pattern) {
			if s.Baseline.NewPatterns[p.ID] {
				l.Add(verdict.ChangeStyle(analyze.ChangeNew), "[new] ")
			}
			DrawTemplate(l, p)
		}}},
		table.NodeCounts(s.View, s.View.Index.Nodes(), (width-80)/3, func(p pattern) map[string]int { return p.Nodes }))
}

func drawSparkline(l *paint.Line, counts []int, cells int) {
	sums := make([]int, cells)
	for i, n := range counts {
		sums[i*cells/len(counts)] += n
	}
	most := slices.Max(sums)
	for _, n := range sums {
		l.Add(paint.Blue, figure.Bar(n, most))
	}
}

// DrawTemplate fills l with a pattern's severity and template. Noise is faint, and says so.
func DrawTemplate(l *paint.Line, p pattern) {
	rows.DrawSeverity(l, p.Severity)
	if p.Noise != "" {
		l.Add(paint.Green, "noise ").Add(paint.Faint, p.Template)
	} else {
		l.Add(paint.Plain, p.Template)
	}
}

// Detail says when and where a pattern was seen, and quotes its first record.
func Detail(s *session.Session, painter *rows.Painter, p pattern, width int) []string {
	const templateLines = 2
	template := paint.Paragraph(width, paint.Bold, p.Template)
	lines := append(template[:min(len(template), templateLines)],
		paint.Say(width, paint.Plain, figure.Join(s.Between(p.First, p.Last), p.Component, "pattern:"+p.ID)),
		table.DescribeNodes(s.View, width, p.Nodes))
	if p.Noise != "" {
		lines = append(lines, paint.Paragraph(width, paint.Green, "Noise: "+p.Noise)...)
	}
	return append(lines, painter.Quote(p.Row, width))
}
