package analyze

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/wording"
	"braid/model"
)

const (
	// A rate is far higher at this many times the other, given enough records for it not to be chance.
	farHigher     = 4
	enoughRecords = 10
)

// Window is the stretch of time over which nodes are compared.
type Window uint8

// The windows.
const (
	SharedWindow Window = iota // while every node has logs; the whole span where there is no such time
	WholeSpan
)

// Comparison sets nodes against each other.
type Comparison struct {
	Nodes       []index.Group // each node's coverage and severities, over the whole selection
	Window      Window        // the one that was used
	First, Last time.Time     // its bounds
	Differences []Difference  // the most telling first
}

// Difference is a pattern that only some nodes have, or that one has far more of.
type Difference struct {
	Pattern             // Nodes has every compared node, with 0 where it has none
	Summary string      // such as "only on master-2" or "12 times more on master-0"
	Query   model.Query // selects the records that were counted

	surprise float64
	alone    bool // the other nodes do not run its program at all
}

// CompareNodes finds what sets the nodes of sel apart. A pattern that lies wholly outside the
// shared window is not lost: it is compared among the nodes that were logging at the time.
func (r *Rules) CompareNodes(ctx context.Context, sel *index.Selection, window Window) (Comparison, error) {
	c := Comparison{Window: WholeSpan}
	c.Nodes = slices.DeleteFunc(sel.Groups(index.ByNode), func(g index.Group) bool { return g.Name == "" })
	c.First, c.Last = sel.Span()
	if len(c.Nodes) < 2 {
		return c, nil
	}
	s := matching.NewSession(ctx, sel.Index())
	nodes := coverageOf(s, withLogs(s, c.Nodes))
	onNodes, err := sel.Select(ctx, model.Term(model.KeyNode, slices.Collect(maps.Keys(nodes.spans))...))
	if err != nil {
		return Comparison{}, err
	}
	everywhen, err := r.Patterns(ctx, onNodes, 0)
	if err != nil {
		return Comparison{}, err
	}
	inWindow, within := everywhen, model.Query{}
	if first, last := nodes.shared(c.First, c.Last); window == SharedWindow && first.Before(last) {
		c.Window, c.First, c.Last, within = SharedWindow, first, last, moment.Between(first, moment.JustAfter(last))
		rows := sel.Index().SelectRange(sel.Index().RowAt(first), sel.Index().RowAt(moment.JustAfter(last)))
		if inWindow, err = r.Patterns(ctx, onNodes.And(rows), 0); err != nil {
			return Comparison{}, err
		}
	}
	c.Differences = nodes.differences(everywhen, inWindow, nodes.minutes(c.First, c.Last), within)
	return c, s.Err()
}

// coverage is when each compared node has logs. It comes from the whole index, since under
// a filter, having no match is a fact about a node.
type coverage struct {
	ix           *index.Index
	spans        map[string]index.Group
	nodesRunning map[string]int // by component
}

// withLogs leaves out the nodes that are only named in events, unless too few would remain.
// Such a node lacks every pattern, and its few records would shrink the shared window.
func withLogs(s *matching.Session, nodes []index.Group) []index.Group {
	logs := s.Logs()
	kept := slices.DeleteFunc(slices.Clone(nodes), func(g index.Group) bool {
		return logs.And(s.Select(model.Term(model.KeyNode, g.Name))).Len() == 0
	})
	if len(kept) < 2 {
		return nodes
	}
	return kept
}

func coverageOf(s *matching.Session, compared []index.Group) coverage {
	c := coverage{s.Index, map[string]index.Group{}, map[string]int{}}
	for _, g := range compared {
		records := s.Select(model.Term(model.KeyNode, g.Name))
		g.First, g.Last = records.Span()
		c.spans[g.Name] = g
		for _, component := range records.Groups(index.ByComponent) {
			c.nodesRunning[component.Name]++
		}
	}
	return c
}

func (c coverage) shared(first, last time.Time) (time.Time, time.Time) {
	for _, g := range c.spans {
		first, last = moment.Later(first, g.First), moment.Earlier(last, g.Last)
	}
	return first, last
}

// minutes says for how long each node logged from first to last, and leaves out those that did not.
func (c coverage) minutes(first, last time.Time) map[string]float64 {
	minutes := map[string]float64{}
	for node, g := range c.spans {
		if overlap := moment.Earlier(last, g.Last).Sub(moment.Later(first, g.First)); overlap >= 0 {
			minutes[node] = max(overlap.Minutes(), 1)
		}
	}
	return minutes
}

func (c coverage) differences(everywhen, inWindow []Pattern, minutes map[string]float64, within model.Query) (list []Difference) {
	counted := make(map[string]*Pattern, len(inWindow))
	for i := range inWindow {
		counted[inWindow[i].ID] = &inWindow[i]
	}
	for _, whole := range everywhen {
		d := Difference{Pattern: whole, Query: model.Term(model.KeyPattern, whole.ID)}
		if p := counted[whole.ID]; p != nil {
			d.Pattern, d.Query = *p, model.And(d.Query, within)
			d.Summary, d.surprise = contrast(c.ix, d.Pattern, minutes)
		} else if d.Summary, d.surprise = contrast(c.ix, whole, c.minutes(whole.First, whole.Last)); d.Summary != "" {
			d.Summary += ", outside the shared window"
		}
		if d.Summary == "" {
			continue
		}
		if d.alone = len(d.Nodes) < len(c.spans) && len(d.Nodes) == c.nodesRunning[whole.Component]; d.alone {
			d.Summary += ", like all of " + whole.Component
		}
		if len(whole.Nodes) == 1 { // no other node ever logs it
			d.surprise *= farHigher
		}
		for node := range c.spans {
			d.Nodes[node] += 0
		}
		list = append(list, d)
	}
	slices.SortStableFunc(list, func(a, b Difference) int {
		return cmp.Or(compareNoise(&a.Pattern, &b.Pattern), incident.FalseFirst(a.alone, b.alone), compareTelling(&a.Pattern, &b.Pattern), cmp.Compare(b.surprise, a.surprise))
	})
	return list
}

// contrast says how a pattern is uneven over the nodes, if it is, and how surprising that is.
func contrast(ix *index.Index, p Pattern, minutes map[string]float64) (summary string, score float64) {
	having := slices.Sorted(maps.Keys(p.Nodes))
	if len(having) < len(minutes) {
		names := map[string]int{}
		for _, node := range having {
			names[ix.ShortNode(node)] = p.Nodes[node]
		}
		return "only on " + wording.List(names), float64(p.Count) * math.Log(float64(len(minutes))/float64(len(having)))
	}
	if len(having) < 2 {
		return "", 0
	}
	rate := func(node string) float64 { return float64(p.Nodes[node]) / max(minutes[node], 1) }
	slices.SortStableFunc(having, func(a, b string) int { return cmp.Compare(rate(b), rate(a)) })
	top, factor := having[0], rate(having[0])/rate(having[1])
	if factor < farHigher || p.Nodes[top] < enoughRecords {
		return "", 0
	}
	return fmt.Sprintf("%.0f times more on %s", factor, ix.ShortNode(top)), float64(p.Nodes[top]) * (1 - 1/factor)
}

// compareTelling puts noise last, and before that the worst severity first.
func compareTelling(a, b *Pattern) int {
	return cmp.Or(compareNoise(a, b), cmp.Compare(max(b.Severity, model.Info), max(a.Severity, model.Info)))
}
