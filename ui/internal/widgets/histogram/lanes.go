package histogram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/axis"
)

// lane is the counts of one node, or of several that share a line.
type lane struct {
	name            string
	style           paint.Style
	nodes           []string
	bins            []index.Bin
	uncollected     []bool // by bin; nil where the filter names no component, pod or container
	records, errors int
}

// countLanes gives each node a lane. Where they are too many it drops those with nothing to
// show, then joins the nodes of one role, or whose names start alike, and at last neighbours.
func countLanes(v *session.View, a axis.Axis, most int) []lane {
	counts := v.Rows.Histogram(a.Start, a.At(a.Bins).Add(-1), a.Bins)
	var lanes []lane
	for _, node := range append(slices.Clone(v.Index.Nodes()), "") {
		l := lane{name: v.NodeName(node), style: v.NodeStyle(node), bins: make([]index.Bin, a.Bins)}
		if l.absorb(lane{nodes: []string{node}, bins: counts[node]}); node != "" || !l.empty() || len(lanes) == 0 {
			lanes = append(lanes, l)
		}
	}
	if len(v.Index.Nodes()) == 0 {
		lanes[0].name = "records"
	}
	if v.Coverage != nil {
		lanes = concerned(v, a, lanes)
	}
	if len(lanes) > most && slices.ContainsFunc(lanes, func(l lane) bool { return !l.empty() }) {
		lanes = slices.DeleteFunc(lanes, lane.empty)
	}
	if len(lanes) <= most {
		return lanes
	}
	roleOf := func(i int) string { return cmp.Or(v.Roles[lanes[i].nodes[0]], lanes[i].name) }
	if byRole := merge(lanes, roleOf); len(byRole) <= most {
		return byRole
	}
	if byWord := merge(lanes, func(i int) string { return firstWord(lanes[i].name) }); len(byWord) <= most {
		return byWord
	}
	size := (len(lanes) + most - 1) / most
	if most == 1 {
		return merge(lanes, func(int) string { return "nodes" })
	}
	return merge(lanes, func(i int) string { return lanes[i/size*size].name + "…" })
}

// concerned drops the lanes of nodes that would never have the logs that the filter names, where "not collected" would mislead.
// A node is concerned if it has such logs or records; for a program, unlike a pod, so are the others of its role.
func concerned(v *session.View, a axis.Axis, lanes []lane) []lane {
	namesPod := slices.ContainsFunc(v.Query.Terms(), func(term model.Query) bool { return term.Key == model.KeyPod || term.Key == model.KeyUID })
	has := func(l lane) bool { return !l.empty() || v.Coverage.Covers(l.nodes[0], a.Start, a.At(a.Bins)) }
	roles := map[string]bool{}
	for _, l := range lanes {
		if has(l) && l.nodes[0] != "" {
			roles[v.Roles[l.nodes[0]]] = true
		}
	}
	if len(roles) == 0 {
		return lanes
	}
	return slices.DeleteFunc(lanes, func(l lane) bool { return !has(l) && (namesPod || !roles[v.Roles[l.nodes[0]]]) })
}

// markUncollected finds the empty bins in which no node of the lane has the logs that the filter names.
func (l *lane) markUncollected(coverage *analyze.Coverage, a axis.Axis) {
	l.uncollected = make([]bool, a.Bins)
	for i, bin := range l.bins {
		covers := func(node string) bool { return coverage.Covers(node, a.At(i), a.At(i+1)) }
		l.uncollected[i] = bin.Records == 0 && !slices.ContainsFunc(l.nodes, covers)
	}
}

// firstWord is "gpu" for a node whose short name is "gpu-12".
func firstWord(name string) string {
	if end := strings.IndexAny(name, "-._0123456789"); end > 0 {
		return name[:end]
	}
	return name
}

func merge(lanes []lane, groupOf func(i int) string) []lane {
	var merged []lane
	places := map[string]int{}
	for i, l := range lanes {
		group := groupOf(i)
		at, seen := places[group]
		if !seen {
			places[group] = len(merged)
			l.bins, l.nodes = slices.Clone(l.bins), slices.Clone(l.nodes)
			merged = append(merged, l)
			continue
		}
		m := &merged[at]
		m.absorb(l)
		m.name, m.style = fmt.Sprintf("%s ×%d", group, len(m.nodes)), paint.Plain
	}
	return merged
}

func (l *lane) absorb(other lane) {
	l.nodes = append(l.nodes, other.nodes...)
	for i, bin := range other.bins {
		l.bins[i].Records += bin.Records
		l.bins[i].Errors += bin.Errors
		l.records, l.errors = l.records+bin.Records, l.errors+bin.Errors
	}
}

func (l lane) empty() bool { return l.records == 0 }
