// Package objects is the screen that lists the kinds of object, and the pages for a kind's objects and for one object.
package objects

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/table"
)

// allUnhealthy stands in the list of kinds for the unhealthy objects of every kind.
const allUnhealthy = "(all that is unhealthy)"

type kind = analyze.KindCount

// New returns the screen.
func New(s *session.Session) screen.Screen {
	return table.New(s, table.Spec[kind]{
		Title: "Objects", Noun: "kind", Unfiltered: true,
		Empty: "The bundle holds no Kubernetes object. They are read from YAML, JSON, and the text of kubectl get and kubectl describe.",
		Load: func(_ context.Context, v *session.View) (table.Content[kind], error) {
			return table.Content[kind]{Items: listKinds(v.Index)}, nil
		},
		Name: func(k kind) string { return k.Kind },
		Columns: func(int) []table.Column[kind] {
			return []table.Column[kind]{
				table.Count("objects", 8, paint.Plain, func(k kind) int { return k.Count }),
				table.Count("unhealthy", 10, paint.Trouble, func(k kind) int { return k.Unhealthy }),
				{Title: " kind", Draw: func(l *paint.Line, k kind) {
					name, group, _ := strings.Cut(k.Kind, ".")
					l.Space(1).Add(paint.Plain, name).Space(2).Add(paint.Faint, group)
				}},
			}
		},
		Orders: []table.Order[kind]{
			{Name: "importance"},
			{Name: "name", Compare: func(a, b kind) int { return strings.Compare(a.Kind, b.Kind) }},
			{Name: "count", Compare: func(a, b kind) int { return b.Count - a.Count }},
		},
		OpenHint: "list",
		Open: func(k kind) {
			if k.Kind == allUnhealthy {
				s.Push(List(s, "Unhealthy", analyze.ObjectFilter{Unhealthy: true}))
			} else {
				s.Push(List(s, k.Kind, analyze.ObjectFilter{Kinds: k.Kind}))
			}
		},
	})
}

// usualKinds are those that people look at first. A must-gather has a hundred others.
var usualKinds = []string{
	"ClusterVersion", "ClusterOperator", "Node", "MachineConfigPool", "Pod", "Deployment", "StatefulSet", "DaemonSet", "Job",
	"Service", "Ingress", "Route", "PersistentVolumeClaim", "PersistentVolume", "ConfigMap", "Namespace",
}

func usualRank(k kind) int {
	if i := slices.Index(usualKinds, k.Kind); i >= 0 {
		return i
	}
	return len(usualKinds)
}

// listKinds puts first the kinds that have unhealthy objects, and then the usual ones.
func listKinds(ix *index.Index) []kind {
	kinds := analyze.Kinds(ix)
	slices.SortStableFunc(kinds, func(a, b kind) int {
		return cmp.Or(min(1, b.Unhealthy)-min(1, a.Unhealthy), usualRank(a)-usualRank(b), strings.Compare(a.Kind, b.Kind))
	})
	if len(kinds) < 2 || kinds[1].Unhealthy == 0 {
		return kinds
	}
	all := kind{Kind: allUnhealthy}
	for _, k := range kinds {
		all.Count, all.Unhealthy = all.Count+k.Unhealthy, all.Unhealthy+k.Unhealthy
	}
	return slices.Insert(kinds, 0, all)
}
