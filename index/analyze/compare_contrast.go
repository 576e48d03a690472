package analyze

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/wording"
	"braid/index/internal/format/stamp"
	"braid/model"
)

const (
	// A rate is far higher at this many times the other, given enough records for it not to be chance.
	farHigher     = 4
	enoughRecords = 10
	// mostListedNodes is how many nodes each difference lists whether they have its pattern or not.
	// With hundreds of nodes and thousands of patterns, the zeros would take gigabytes.
	mostListedNodes = 32
	// fewNodes is how many can be taken in at a glance. Among more, the exceptions to a pattern are named.
	fewNodes = 8
)

// contrast finds the patterns that are uneven over a set of nodes.
type contrast struct {
	ix           *index.Index
	nodes        []*activity
	allNodes     int // of the bundle
	byName       map[string]*activity
	nodesRunning map[string]int // by component
	within       model.Query    // the shared window, if one is used
}

func newContrast(ix *index.Index, nodes []*activity) *contrast {
	c := &contrast{ix: ix, nodes: nodes, allNodes: len(ix.Nodes()), byName: map[string]*activity{}, nodesRunning: map[string]int{}}
	for _, node := range nodes {
		c.byName[node.name] = node
		for component := range node.components {
			c.nodesRunning[component]++
		}
	}
	return c
}

// shared narrows a span to when every node has logs.
func (c *contrast) shared(first, last time.Time) (time.Time, time.Time) {
	for _, node := range c.nodes {
		if node.first > node.last {
			return time.Time{}, time.Time{}
		}
		first, last = moment.Later(first, stamp.Time(node.first)), moment.Earlier(last, stamp.Time(node.last))
	}
	return first, last
}

// differences takes the patterns of all time, and those of the window from first to last.
func (c *contrast) differences(everywhen, inWindow []Pattern, first, last time.Time) []Difference {
	counted := make(map[string]*Pattern, len(inWindow))
	for i := range inWindow {
		counted[inWindow[i].ID] = &inWindow[i]
	}
	list, window := make([]Difference, 0, len(everywhen)), c.stretchOf(first, last)
	for _, whole := range everywhen {
		d, when := Difference{Pattern: whole}, model.Query{}
		if p := counted[whole.ID]; p != nil {
			d.Pattern, when = *p, c.within
			d.Summary, d.surprise = c.unevenness(d.Pattern, window)
		} else if d.Summary, d.surprise = c.unevenness(whole, c.stretchOf(whole.First, whole.Last)); d.Summary != "" {
			d.Summary += ", outside the shared window"
		}
		if d.Summary == "" {
			continue
		}
		if d.alone = len(d.Nodes) < len(c.nodes) && len(d.Nodes) == c.nodesRunning[whole.Component]; d.alone {
			d.Summary += ", like all of " + whole.Component
		}
		if len(whole.Nodes) == 1 { // no other node ever logs it
			d.surprise *= farHigher
		}
		if len(c.nodes) <= mostListedNodes {
			for _, node := range c.nodes {
				d.Nodes[node.name] += 0
			}
		}
		d.Query = model.And(model.Term(model.KeyPattern, d.ID), when, c.where(d.Nodes))
		list = append(list, d)
	}
	return list
}

// where keeps a difference's query to its nodes, unless all the bundle's were compared.
func (c *contrast) where(counts map[string]int) model.Query {
	if len(c.nodes) == c.allNodes {
		return model.Query{}
	}
	nodes := slices.Sorted(maps.Keys(counts))
	for i, node := range nodes {
		nodes[i] = c.ix.ShortNode(node)
	}
	return model.Term(model.KeyNode, nodes...)
}

// stretch is a span of time, and how many of the nodes logged in it.
type stretch struct {
	first, last int64
	logging     int
}

func (c *contrast) stretchOf(first, last time.Time) stretch {
	s := stretch{first: stamp.Undated}
	if !first.IsZero() {
		s.first, s.last = stamp.Nanos(first), stamp.Nanos(last)
	}
	for _, node := range c.nodes {
		if node.minutes(s.first, s.last) > 0 {
			s.logging++
		}
	}
	return s
}

// unevenness says how a pattern is uneven over the nodes that logged in a stretch, if it is, and how surprising that is.
func (c *contrast) unevenness(p Pattern, in stretch) (summary string, score float64) {
	having, logging := slices.Sorted(maps.Keys(p.Nodes)), in.logging
	lacking, surprise := logging-len(having), float64(p.Count)*math.Log(float64(logging)/float64(len(having)))
	switch {
	case lacking <= 0:
	case logging <= fewNodes || lacking >= len(having):
		return "only on " + c.list(having, p), surprise
	case !missedByChance(lacking, logging, p.Count):
		return "not on " + c.list(c.lacking(p, in), p), surprise
	}
	if len(having) < 2 {
		return "", 0
	}
	rates := make(map[string]float64, len(having))
	for _, node := range having {
		if active := c.byName[node]; active != nil { // a "*" in a node's name selects others too
			rates[node] = float64(p.Nodes[node]) / max(active.minutes(in.first, in.last), 1)
		}
	}
	slices.SortStableFunc(having, func(a, b string) int { return cmp.Compare(rates[b], rates[a]) })
	top, factor := having[0], rates[having[0]]/rates[having[1]]
	if factor < farHigher || p.Nodes[top] < enoughRecords {
		return "", 0
	}
	return fmt.Sprintf("%.0f times more on %s", factor, c.ix.ShortNode(top)), float64(p.Nodes[top]) * (1 - 1/factor)
}

// missedByChance reports whether so many records, falling on the nodes at random, could well miss that many of them.
func missedByChance(missed, nodes, records int) bool {
	expected := float64(nodes) * math.Exp(-float64(records)/float64(nodes))
	return float64(missed) <= 1.5*expected+3*math.Sqrt(expected)
}

func (c *contrast) lacking(p Pattern, in stretch) (nodes []string) {
	for _, node := range c.nodes {
		if p.Nodes[node.name] == 0 && node.minutes(in.first, in.last) > 0 {
			nodes = append(nodes, node.name)
		}
	}
	return nodes
}

// list names a few of the nodes, those with the most of the pattern first.
func (c *contrast) list(nodes []string, p Pattern) string {
	names := map[string]int{}
	for _, node := range nodes {
		names[c.ix.ShortNode(node)] = p.Nodes[node]
	}
	return wording.List(names)
}
