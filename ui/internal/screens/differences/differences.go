// Package differences is the page that says what sets the nodes apart.
package differences

import (
	"context"
	"sync/atomic"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/patterns"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
)

type difference = analyze.Difference

// New returns the page.
func New(s *session.Session) screen.Screen {
	painter := rows.NewPainter(s)
	var wholeSpan atomic.Bool // Load reads it in the background
	t := table.New(s, table.Spec[difference]{
		Title: "Differences", Noun: "difference", Empty: "No pattern sets a node apart.",
		Load: func(ctx context.Context, v *session.View) (table.Content[difference], error) {
			window := analyze.SharedWindow
			if wholeSpan.Load() {
				window = analyze.WholeSpan
			}
			c, err := s.Rules.CompareNodes(ctx, v.Rows, window)
			return table.Content[difference]{Items: c.Differences, Heading: func(width int) []string { return heading(s, c, width) }}, err
		},
		Name:    func(d difference) string { return d.Template + " " + d.Summary + " " + d.Component + " " + d.ID },
		Columns: func(width int) []table.Column[difference] { return columns(s, width) },
		Detail: func(d difference, width int) []string {
			return append([]string{paint.Say(width, paint.Key, d.Summary)}, patterns.Detail(s, painter, d.Pattern, width)...)
		}, DetailLines: 6,
		OpenHint: "records",
		Open: func(d difference) {
			s.DrillDown(model.And(s.Filter.Query(), d.Query), d.Row)
			s.Split = index.ByNode
		},
	})
	t.Bind(screen.Bind("W", "the shared window, or the whole span", func() {
		wholeSpan.Store(!wholeSpan.Load())
		t.Reload()
	}).Hinted("window"))
	return t
}

func heading(s *session.Session, c analyze.Comparison, width int) []string {
	window := "while every node has logs"
	if c.Window == analyze.WholeSpan {
		window = "the whole span"
	}
	lines := []string{paint.NewLine(width).Add(paint.Bold, " Differences ").Add(paint.Plain, s.Between(c.First, c.Last)+", "+window).String()}
	if len(c.Nodes) < 2 {
		lines[0] = paint.Say(width, paint.Bold, "The filter leaves fewer than two nodes to compare.")
	}
	for _, node := range c.Nodes {
		lines = append(lines, paint.NewLine(width).Space(1).
			Cell(s.View.NodeStyle(node.Name), paint.FitName(s.View.NodeName(node.Name), width/5), min(s.View.NodeWidth, width/5)).
			Right(paint.Plain, figure.Plural(node.Records, "record"), 18).
			Right(paint.Red, figure.Count(session.Errors(node))+" E", 10).
			Right(paint.Yellow, figure.Count(node.Severities[model.Warning])+" W", 10).
			Space(2).Add(paint.Plain, s.Between(node.First, node.Last)).String())
	}
	return lines
}

func columns(s *session.Session, width int) []table.Column[difference] {
	return append([]table.Column[difference]{
		table.Text("where", min(width/3, 40), func(d difference) string { return d.Summary }),
		table.Count("count", 6, paint.Plain, func(d difference) int { return d.Count }),
		{Title: "  pattern", Draw: func(l *paint.Line, d difference) { patterns.DrawTemplate(l, d.Pattern) }},
	}, table.NodeCounts(s.View, s.View.Index.Nodes(), (width-70)*2/3, func(d difference) map[string]int { return d.Nodes })...)
}
