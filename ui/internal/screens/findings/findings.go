// Package findings is the screen that says what happened, most important first.
package findings

import (
	"context"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
)

// wide is the width of screen from which most titles fit on one line.
const wide = 160

type finding = analyze.Finding

// New returns the screen.
func New(s *session.Session) screen.Screen {
	painter := rows.NewPainter(s)
	return table.New(s, table.Spec[finding]{
		Title: "Findings", Noun: "finding",
		Empty: "No rule found anything. Patterns lists every kind of error.",
		Load: func(ctx context.Context, v *session.View) (table.Content[finding], error) {
			found, err := s.Findings(ctx, v)
			return table.Content[finding]{Items: found}, err
		},
		Name: func(f finding) string {
			return strings.Join(slices.Concat([]string{f.Title, f.Rule, f.First.Format(time.TimeOnly)}, f.Nodes, f.Pods), " ")
		},
		Columns: func(width int) []table.Column[finding] { return columns(s, width) },
		Orders: []table.Order[finding]{
			{Name: "importance"},
			{Name: "time", Compare: func(a, b finding) int { return a.First.Compare(b.First) }},
		},
		Detail: func(f finding, width int) []string { return detail(s, painter, f, width) }, DetailLines: 14,
		OpenHint: "evidence",
		Open: func(f finding) {
			row := s.View.Index.RowAt(f.First)
			if len(f.Evidence) > 0 {
				row = f.Evidence[0]
			}
			s.DrillDownAs("Evidence: "+f.Title, f.Query, row)
		},
	})
}

var impacts = map[analyze.Impact]struct {
	sign  string
	style paint.Style
}{
	analyze.Cluster:      {"!!!", paint.Trouble},
	analyze.ControlPlane: {"!!", paint.Red},
	analyze.Workload:     {"!", paint.Yellow},
	analyze.Context:      {"", paint.Faint},
}

func columns(s *session.Session, width int) []table.Column[finding] {
	title := table.Column[finding]{Title: "what happened", Draw: func(l *paint.Line, f finding) { l.Text(titleOf(f)) }}
	if width < wide {
		title.Draw = func(l *paint.Line, f finding) { l.Text(titleOf(f).Wrap(l.Left(), 2)[0]) }
		title.More = func(l *paint.Line, f finding) {
			for _, rest := range titleOf(f).Wrap(l.Left(), 2)[1:] {
				l.Text(rest)
			}
		}
	}
	columns := []table.Column[finding]{
		{Width: 3, Draw: func(l *paint.Line, f finding) { l.Add(impacts[f.Impact].style, impacts[f.Impact].sign) }},
		table.Time(s, "from", func(f finding) time.Time { return f.First }),
		title,
		{Title: "recovery", Width: s.WhenWidth(), Draw: func(l *paint.Line, f finding) {
			switch f.Recovery {
			case analyze.NotRecovered:
				l.Add(paint.Trouble, "not yet")
			case analyze.Recovered:
				l.Add(paint.Green, s.When(f.RecoveredAt))
			}
		}},
	}
	if width < wide {
		return columns
	}
	return append(columns,
		table.Span(s, width/8, func(f finding) (time.Time, time.Time, paint.Style) { return f.First, f.Last, impacts[f.Impact].style }))
}

func titleOf(f finding) paint.Text {
	if f.Impact == analyze.Context {
		return paint.NewText(paint.Faint, f.Title)
	}
	return paint.NewText(paint.Plain, f.Title)
}

func nodeNames(ix *index.Index, f finding) string {
	names := make([]string, len(f.Nodes))
	for i, node := range f.Nodes {
		names[i] = ix.ShortNode(node)
	}
	return strings.Join(names, ", ")
}

func detail(s *session.Session, painter *rows.Painter, f finding, width int) []string {
	recovery := ""
	switch f.Recovery {
	case analyze.Recovered:
		recovery = "recovered at " + s.When(f.RecoveredAt)
	case analyze.NotRecovered:
		recovery = "not recovered"
	}
	lines := paint.Paragraph(width, paint.Bold, f.Title)
	if width < wide && len(f.Title) < 2*(width-30) { // the list shows all of it
		lines = nil
	}
	lines = slices.Concat(lines,
		paint.Paragraph(width, paint.Plain, figure.Join(s.Between(f.First, f.Last), recovery, "impact: "+f.Impact.String(),
			figure.Plural(f.Records, "record"), nodeNames(s.View.Index, f))))
	if f.Advice != "" {
		lines = append(lines, paint.Paragraph(width, paint.Green, f.Advice)...)
	}
	if len(f.Pods) > 0 {
		lines = append(lines, paint.Say(width, paint.Faint, figure.Plural(len(f.Pods), "pod")+": "+strings.Join(f.Pods, ", ")))
	}
	for _, row := range f.Evidence {
		lines = append(lines, painter.Quote(row, width))
	}
	return lines
}
