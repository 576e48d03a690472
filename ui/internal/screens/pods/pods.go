// Package pods is the screen that lists pods, and the page that tells one pod's story.
package pods

import (
	"context"
	"strings"
	"time"

	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/table"
)

type pod = analyze.Pod

// New returns the screen.
func New(s *session.Session) screen.Screen {
	t := table.New(s, table.Spec[pod]{
		Title: "Pods", Noun: "pod", Empty: "No record is tied to a pod.",
		Load: func(ctx context.Context, v *session.View) (table.Content[pod], error) {
			found, err := s.Rules.Pods(ctx, v.Rows)
			return table.Content[pod]{Items: found}, err
		},
		Name: func(p pod) string {
			return p.FullName() + " " + p.Node + " " + p.UID + " " + strings.Join(p.Aliases, " ")
		},
		Columns: func(width int) []table.Column[pod] { return columns(s, width) },
		Orders: []table.Order[pod]{
			{Name: "name"},
			{Name: "errors", Compare: func(a, b pod) int { return b.Errors - a.Errors }},
			{Name: "restarts", Compare: func(a, b pod) int { return b.Restarts - a.Restarts }},
			{Name: "start", Compare: func(a, b pod) int { return a.First.Compare(b.First) }},
			{Name: "node", Compare: func(a, b pod) int { return strings.Compare(a.Node, b.Node) }},
		},
		Detail: func(p pod, width int) []string {
			return append(identity(s, p.Pod, width), paint.Say(width, paint.Plain, figure.Join(s.Between(p.First, p.Last),
				figure.Plural(p.Records, "record"), figure.Plural(p.Errors, "error"), figure.Plural(p.Restarts, "restart"))))
		}, DetailLines: 3,
		OpenHint: "story",
		Open:     func(p pod) { s.Push(Story(s, p.Number)) },
	})
	t.Bind(screen.Bind("P", "follow this pod on the timeline", t.With(func(p pod) {
		s.DrillDown(p.Query(), s.View.Index.RowAt(p.First))
	})).Hinted("records"))
	return t
}

func columns(s *session.Session, width int) []table.Column[pod] {
	v := s.View
	nodeWidth := max(len("node"), min(v.NodeWidth, width/8))
	columns := []table.Column[pod]{
		{Title: "pod", Draw: drawName},
		{Title: "node", Width: nodeWidth, Draw: func(l *paint.Line, p pod) {
			l.Add(v.NodeStyle(p.Node), paint.FitName(v.Index.ShortNode(p.Node), nodeWidth))
		}},
		table.Span(s, max(12, (width-50)/3), func(p pod) (time.Time, time.Time, paint.Style) { return p.First, p.Last, v.NodeStyle(p.Node) }),
		table.Count("errors", 6, paint.Red, func(p pod) int { return p.Errors }),
		table.Count("restarts", 8, paint.Bold, func(p pod) int { return p.Restarts }),
	}
	if width < 140 {
		return columns
	}
	return append(columns,
		table.Count("records", 8, paint.Plain, func(p pod) int { return p.Records }),
		table.Text("uid", 8, func(p pod) string { return session.ShortUID(p.Pod) }))
}

// drawName gives up the namespace before any of the name.
func drawName(l *paint.Line, p pod) {
	name := p.Name
	if name == "" {
		name = p.UID
	}
	if room := l.Left() - len(name) - 1; p.Namespace != "" && room >= 4 {
		l.Add(paint.Faint, termtext.TruncateLeft(termtext.Clean(p.Namespace), room)+"/")
	}
	l.Add(paint.Plain, paint.FitName(name, l.Left()))
}

func identity(s *session.Session, p model.Pod, width int) []string {
	name := paint.NewLine(width).Space(1).Add(paint.Bold, p.FullName())
	if p.Node != "" {
		name.Add(paint.Plain, " on ").Add(s.View.NodeStyle(p.Node), s.View.NodeName(p.Node))
	}
	uid := "no UID is known"
	if p.UID != "" {
		uid = "uid " + strings.Join(append([]string{p.UID}, p.Aliases...), ", also ")
	}
	return []string{name.String(), paint.Say(width, paint.Faint, uid)}
}
