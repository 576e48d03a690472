// Package pods is the screen that lists pods, and the page that tells one pod's story.
package pods

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/objects"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/table"
	"braid/ui/internal/widgets/verdict"
)

// pod is a pod with its object, if the bundle holds that.
type pod struct {
	analyze.Pod
	object *analyze.Object
}

func (p pod) status() string {
	if p.object == nil {
		return ""
	}
	return p.object.Status
}

// rank puts the unhealthy first, and last the pods that only records tell of.
func (p pod) rank() int {
	switch {
	case p.object == nil:
		return 2
	case p.object.Healthy != nil && !*p.object.Healthy:
		return 0
	}
	return 1
}

func load(ctx context.Context, rules *analyze.Rules, v *session.View) ([]pod, error) {
	found, err := rules.Pods(ctx, v.Rows)
	pods := make([]pod, len(found))
	for i, p := range found {
		pods[i].Pod = p
		if object, ok := analyze.PodObject(v.Index, p.Pod); ok {
			pods[i].object = &object
		}
	}
	return pods, err
}

// New returns the screen.
func New(s *session.Session) screen.Screen {
	var statusWidth atomic.Int32 // set in the background; 0 where no pod has a status
	t := table.New(s, table.Spec[pod]{
		Title: "Pods", Noun: "pod", Empty: "No record is tied to a pod.",
		Load: func(ctx context.Context, v *session.View) (table.Content[pod], error) {
			found, err := load(ctx, s.Rules, v)
			widest := 0
			for _, p := range found {
				widest = max(widest, len(p.status()))
			}
			statusWidth.Store(int32(max(widest, int(statusWidth.Load()))))
			return table.Content[pod]{Items: found, Heading: func(width int) []string { return unlisted(s, v, found, width) }}, err
		},
		Name: func(p pod) string {
			return p.FullName() + " " + p.Node + " " + p.status() + " " + p.UID + " " + strings.Join(p.Aliases, " ")
		},
		Columns: func(width int) []table.Column[pod] { return columns(s, width, int(statusWidth.Load())) },
		Orders: []table.Order[pod]{
			{Name: "health and name", Compare: func(a, b pod) int { return a.rank() - b.rank() }},
			{Name: "errors", Compare: func(a, b pod) int { return b.Errors - a.Errors }},
			{Name: "restarts", Compare: func(a, b pod) int { return b.Restarts - a.Restarts }},
			{Name: "start", Compare: func(a, b pod) int { return a.First.Compare(b.First) }},
			{Name: "node", Compare: func(a, b pod) int { return strings.Compare(a.Node, b.Node) }},
		},
		Detail: func(p pod, width int) []string {
			return append(identity(s, p.Pod.Pod, width), paint.Say(width, paint.Plain, figure.Join(p.status(), s.Between(p.First, p.Last),
				figure.Plural(p.Records, "record"), figure.Plural(p.Errors, "error"), figure.Plural(p.Restarts, "restart"))))
		}, DetailLines: 3,
		OpenHint: "story",
		Open:     func(p pod) { s.Push(Story(s, p.Number)) },
	})
	t.Bind(screen.Bind("P", "follow this pod on the timeline", t.With(func(p pod) {
		s.DrillDown(p.Query(), s.View.Index.RowAt(p.First))
	})).Hinted("records"), objectKey(s, func() (model.Pod, bool) {
		p, ok := t.Current()
		return p.Pod.Pod, ok
	}))
	return t
}

// unlisted says how many pods the bundle holds that no record names, and that the list therefore lacks.
func unlisted(s *session.Session, v *session.View, listed []pod, width int) []string {
	if s.Diagnosis.Status == nil || !v.Query.IsEmpty() {
		return nil
	}
	silent := 0
	for _, count := range s.Diagnosis.Status.Pods {
		silent += count
	}
	for _, p := range listed {
		if p.object != nil {
			silent--
		}
	}
	if silent <= 0 {
		return nil
	}
	return []string{paint.Say(width, paint.Faint, "Objects (6) also has "+figure.Plural(silent, "pod")+" that no record names.")}
}

// objectKey opens the object of the pod that current gives.
func objectKey(s *session.Session, current func() (model.Pod, bool)) screen.Binding {
	return screen.Bind(">", "its object", func() {
		p, ok := current()
		if !ok {
			return
		}
		if object, found := analyze.PodObject(s.View.Index, p); found {
			objects.Open(s, object)
		} else {
			s.Say("The bundle does not hold this pod's object.")
		}
	}).Hinted("object")
}

func columns(s *session.Session, width, statusWidth int) []table.Column[pod] {
	v := s.View
	nodeWidth := max(len("node"), min(v.NodeWidth, width/8))
	columns := []table.Column[pod]{
		{Title: "pod", Draw: drawName},
		{Title: "node", Width: nodeWidth, Draw: func(l *paint.Line, p pod) {
			l.Add(v.NodeStyle(p.Node), paint.FitName(v.Index.ShortNode(p.Node), nodeWidth))
		}},
		table.Spans(s, max(12, (width-50)/3-statusWidth), func(p pod, draw func(first, last time.Time, style paint.Style)) {
			draw(p.First, p.Last, v.NodeStyle(p.Node))
		}),
		table.Count("errors", 6, paint.Red, func(p pod) int { return p.Errors }),
		table.Count("restarts", 8, paint.Bold, func(p pod) int { return p.Restarts }),
	}
	if statusWidth > 0 {
		if width < 100 { // the status takes the place of the bar
			columns = slices.Delete(columns, 2, 3)
		}
		columns = slices.Insert(columns, 1, table.Column[pod]{Title: "status", Width: max(len("status"), min(statusWidth, width/5)), Draw: drawStatus})
	}
	if width < 140 {
		return columns
	}
	return append(columns,
		table.Count("records", 8, paint.Plain, func(p pod) int { return p.Records }),
		table.Text("uid", 8, func(p pod) string { return session.ShortUID(p.Pod.Pod) }))
}

func drawStatus(l *paint.Line, p pod) {
	if p.object == nil {
		l.Add(paint.Faint, "·")
	} else {
		l.Add(verdict.Health(p.object.Healthy), p.object.Status)
	}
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
