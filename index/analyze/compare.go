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
	Pattern             // counted within the window; Nodes has every compared node, with 0 where it has none
	Summary string      // such as "only on master-2" or "12 times more on master-0"
	Query   model.Query // selects the records that were counted
}

// CompareNodes finds what sets the nodes of sel apart.
func (r *Rules) CompareNodes(ctx context.Context, sel *index.Selection, window Window) (Comparison, error) {
	ix := sel.Index()
	c := Comparison{Window: window}
	c.Nodes = slices.DeleteFunc(sel.Groups(index.ByNode), func(g index.Group) bool { return g.Name == "" })
	c.First, c.Last = sel.Span()
	if len(c.Nodes) < 2 {
		c.Window = WholeSpan
		return c, nil
	}
	// A node's coverage comes from all of its logs: under a filter, no match is a fact about the node.
	coverage := map[string]index.Group{}
	for _, g := range ix.All().Groups(index.ByNode) {
		coverage[g.Name] = g
	}
	first, last := c.First, c.Last
	var names []string
	for _, g := range c.Nodes {
		first, last = laterOf(first, coverage[g.Name].First), earlierOf(last, coverage[g.Name].Last)
		names = append(names, g.Name)
	}
	within := model.Query{}
	if window == SharedWindow && first.Before(last) {
		c.First, c.Last, within = first, last, between(first, last.Add(time.Nanosecond))
	} else {
		c.Window = WholeSpan
	}
	counted, err := sel.Select(ctx, model.And(within, model.Term(model.KeyNode, names...)))
	if err != nil {
		return Comparison{}, err
	}
	patterns, err := r.Patterns(ctx, counted, 0)
	if err != nil {
		return Comparison{}, err
	}
	minutes := map[string]float64{}
	for _, node := range names {
		minutes[node] = max(earlierOf(c.Last, coverage[node].Last).Sub(laterOf(c.First, coverage[node].First)).Minutes(), 1)
	}
	scores := map[string]float64{}
	for _, p := range patterns {
		if summary, score := contrast(ix, p, minutes); summary != "" {
			for _, node := range names {
				p.Nodes[node] += 0
			}
			scores[p.ID] = score
			c.Differences = append(c.Differences, Difference{p, summary, model.And(model.Term(model.KeyPattern, p.ID), within)})
		}
	}
	slices.SortStableFunc(c.Differences, func(a, b Difference) int {
		return cmp.Or(compareTelling(&a.Pattern, &b.Pattern), cmp.Compare(scores[b.ID], scores[a.ID]))
	})
	return c, nil
}

// contrast says how a pattern is uneven over the nodes, if it is, and how surprising that is.
func contrast(ix *index.Index, p Pattern, minutes map[string]float64) (summary string, score float64) {
	having := slices.Sorted(maps.Keys(p.Nodes))
	if len(having) < len(minutes) {
		names := map[string]int{}
		for _, node := range having {
			names[ix.ShortNode(node)] = p.Nodes[node]
		}
		return "only on " + sumUp(names, word{}), float64(p.Count) * math.Log(float64(len(minutes))/float64(len(having)))
	}
	rate := func(node string) float64 { return float64(p.Nodes[node]) / minutes[node] }
	slices.SortStableFunc(having, func(a, b string) int { return cmp.Compare(rate(b), rate(a)) })
	top, factor := having[0], rate(having[0])/rate(having[1])
	if factor < farHigher || p.Nodes[top] < enoughRecords {
		return "", 0
	}
	return fmt.Sprintf("%.0f times more on %s", factor, ix.ShortNode(top)), float64(p.Nodes[top]) * (1 - farHigher/2/factor)
}

// compareTelling puts noise last, and before that the worst severity first.
func compareTelling(a, b *Pattern) int {
	return cmp.Or(compareNoise(a, b), cmp.Compare(max(b.Severity, model.Info), max(a.Severity, model.Info)))
}

func laterOf(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func earlierOf(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
