package pods

import (
	"context"
	"slices"
	"time"

	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
)

// step is a step of a story, with how long after the first it came.
type step struct {
	analyze.Step
	age time.Duration
}

// Story returns the page that tells the life of a pod, given as an index into the loaded bundle's Pods.
func Story(s *session.Session, number int) screen.Screen {
	subject, painter := s.View.Index.Pods()[number], rows.NewPainter(s)
	t := table.New(s, table.Spec[step]{
		Title: "Story", Noun: "step", Unfiltered: true,
		Empty: "The logs show no step of this pod's life. P shows its records.",
		Load: func(ctx context.Context, v *session.View) (table.Content[step], error) {
			told, err := s.Rules.Story(ctx, v.Index, number)
			var steps []step
			var last *analyze.Step // the latest that says why, which would else be far down the list, and cut
			for _, each := range told {
				steps = append(steps, step{each, each.Time.Sub(told[0].Time)})
				if under := steps[len(steps)-1]; under.Detail != "" {
					under.Text, under.Trouble, under.Count = "  "+under.Detail, false, 1
					steps, last = append(steps, under), &each
				}
			}
			return table.Content[step]{Items: steps, Heading: func(width int) []string {
				lines := identity(s, subject, width)
				if last != nil {
					lines = append(lines, paint.Excerpt(width, 2, paint.Red, s.When(last.Time)+" "+last.Text+"; "+last.Detail)...)
				}
				return lines
			}}, err
		},
		Name: func(st step) string { return st.Text + " " + st.Kind },
		Columns: func(int) []table.Column[step] {
			return []table.Column[step]{
				table.Time(s, "time", func(st step) time.Time { return st.Time }),
				{Title: "after", Width: 7, Right: true, Draw: func(l *paint.Line, st step) { l.Right(paint.Faint, figure.Duration(st.age), l.Left()) }},
				{Title: "  story", Draw: drawStep},
			}
		},
		Detail: func(st step, width int) []string {
			return slices.Concat(paint.Paragraph(width, paint.Bold, st.Text), []string{painter.Quote(st.Row, width)})
		}, DetailLines: 3,
		OpenHint: "its record",
		Open:     func(st step) { s.DrillDown(subject.Query(), st.Row) },
	})
	t.Bind(screen.Bind("P", "follow this pod on the timeline", func() { s.DrillDown(subject.Query(), 0) }).Hinted("all records"),
		objectKey(s, func() (model.Pod, bool) { return subject, true }))
	return t
}

func drawStep(l *paint.Line, st step) {
	repeats := ""
	if length := st.Last.Sub(st.Time); st.Count > 1 && length >= time.Second {
		repeats = "  ×" + figure.Count(st.Count) + " in " + figure.Duration(length)
	}
	sign, style := "  ", paint.Plain
	if st.Trouble {
		sign, style = "! ", paint.Red
	}
	l.Add(paint.Trouble, sign).Add(style, termtext.Truncate(termtext.Clean(st.Text), l.Left()-len(repeats))).Add(paint.Faint, repeats)
}
