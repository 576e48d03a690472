package analyze

import (
	"math"
	"slices"
	"time"

	"braid/index"
	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/model"
)

// activity is when a node has records, and of which programs. It comes from the whole index, since under
// a filter, having no match is a fact about a node.
type activity struct {
	name        string
	first, last int64
	components  map[string]bool
	hasLogs     bool
}

// activityOf leaves out the nodes that are only named in events and objects, unless too few would remain.
// Such a node lacks every pattern, and its few records would shrink the shared window.
func activityOf(ix *index.Index, groups []index.Group) []*activity {
	nodes, byName := make([]*activity, len(groups)), map[string]*activity{}
	for i, g := range groups {
		nodes[i] = &activity{name: g.Name, first: math.MaxInt64, last: math.MinInt64, components: map[string]bool{}}
		byName[g.Name] = nodes[i]
	}
	origins := (*columns.Handle)(ix).Table().Origins
	for i := range origins {
		if node := byName[origins[i].Node]; node != nil {
			node.add(&origins[i])
		}
	}
	if logging := slices.DeleteFunc(slices.Clone(nodes), func(node *activity) bool { return !node.hasLogs }); len(logging) >= 2 {
		return logging
	}
	return nodes
}

// add widens the span by an origin's. Once a node has logs only they count: an object can tell of a time long before them.
func (a *activity) add(o *columns.Origin) {
	a.components[o.Component] = true
	isLog := o.Kind == model.KindLog || o.Kind == model.KindAudit
	if isLog && !a.hasLogs {
		a.hasLogs, a.first, a.last = true, math.MaxInt64, math.MinInt64
	}
	if isLog == a.hasLogs && o.First <= o.Last {
		a.first, a.last = min(a.first, o.First), max(a.last, o.Last)
	}
}

// minutes says for how long the node logged from first to last, and at least 1. It is 0 if the node did not.
// Undated records have no span to miss.
func (a *activity) minutes(first, last int64) float64 {
	if first == stamp.Undated || a.first > a.last {
		return 1
	}
	from, to := max(first, a.first), min(last, a.last)
	if to < from {
		return 0
	}
	return max(time.Duration(to-from).Minutes(), 1)
}
