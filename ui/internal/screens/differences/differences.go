// Package differences is the page that says what sets the nodes apart.
package differences

import (
	"context"
	"sync/atomic"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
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
	var wholeSpan, acrossRoles atomic.Bool // Load reads them in the background
	t := table.New(s, table.Spec[difference]{
		Title: "Differences", Noun: "difference", Empty: "No pattern sets a node apart.",
		Load: func(ctx context.Context, v *session.View) (table.Content[difference], error) {
			window := analyze.SharedWindow
			if wholeSpan.Load() {
				window = analyze.WholeSpan
			}
			compare := s.Rules.CompareNodes
			if acrossRoles.Load() {
				compare = s.Rules.CompareAcrossRoles
			}
			c, err := compare(ctx, v.Rows, window)
			return table.Content[difference]{Items: c.Differences, Heading: func(width int) []string { return heading(s, c, width) }}, err
		},
		Name: func(d difference) string {
			return d.Template + " " + d.Summary + " " + d.Role + " " + d.Component + " " + d.ID
		},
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
	}).Hinted("window"), screen.Bind("R", "like with like, or across roles", func() {
		acrossRoles.Store(!acrossRoles.Load())
		t.Reload()
	}).Hinted("roles"))
	return t
}

func columns(s *session.Session, width int) []table.Column[difference] {
	return append([]table.Column[difference]{
		table.Text("where", min(width/3, 40), func(d difference) string { return d.Summary }),
		table.Count("count", 6, paint.Plain, func(d difference) int { return d.Count }),
		{Title: "  pattern", Draw: func(l *paint.Line, d difference) { patterns.DrawTemplate(l, d.Pattern) }},
	}, table.NodeCounts(s.View, s.View.Index.Nodes(), (width-70)*2/3, func(d difference) map[string]int { return d.Nodes })...)
}
