package analyze

import (
	"cmp"
	"context"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/model"
)

// rowsPerCheck is few enough rows to notice a cancellation within milliseconds.
const rowsPerCheck = 8192

// Pattern sums up the records of a selection that share a template.
type Pattern struct {
	ID, Template string
	Component    string         // of its first record
	Severity     model.Severity // the worst among its records
	Count        int
	First, Last  time.Time      // zero when undated
	Row          index.Row      // its first record
	Nodes        map[string]int // records by node; "" is no node
	Bins         []int          // records in equal stretches of the selection's UsualSpan
	Noise        string         // why it is harmless; "" unless all of its records are
}

// Patterns lists the patterns of sel: worst severity first, then noise last, then the most frequent.
// With no bins, Pattern.Bins is nil.
func (r *Rules) Patterns(ctx context.Context, sel *index.Selection, bins int) ([]Pattern, error) {
	ix := sel.Index()
	column, err := ix.Patterns(ctx)
	if err != nil {
		return nil, err
	}
	noise, err := r.noise(ctx, ix)
	if err != nil {
		return nil, err
	}
	first, last := sel.UsualSpan()
	binsPerSecond := float64(bins) / max(last.Sub(first).Seconds(), 1)

	var patterns []Pattern
	var runs []nodeRun
	places := make([]int32, column.Len()) // in patterns, from 1
	counted := 0
	for row := range sel.Rows() {
		if counted++; counted%rowsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		h, n, harmless := ix.Header(row), column.Of(row), noise.Contains(row)
		if places[n] == 0 {
			p := Pattern{ID: column.ID(n), Template: column.Template(n), Component: h.Component, First: h.Time, Row: row, Nodes: map[string]int{}}
			if harmless {
				p.Noise = noise.RuleOf(row).Reason
			}
			if bins > 0 {
				p.Bins = make([]int, bins)
			}
			patterns, runs = append(patterns, p), append(runs, nodeRun{node: h.Node})
			places[n] = int32(len(patterns))
		}
		p, run := &patterns[places[n]-1], &runs[places[n]-1]
		p.Count, p.Severity = p.Count+1, max(p.Severity, h.Severity)
		if !harmless {
			p.Noise = ""
		}
		if h.Node != run.node {
			p.Nodes[run.node] += run.records
			*run = nodeRun{node: h.Node}
		}
		run.records++
		if !h.Time.IsZero() {
			if p.Last = h.Time; bins > 0 {
				p.Bins[int(min(max(h.Time.Sub(first).Seconds()*binsPerSecond, 0), float64(bins-1)))]++
			}
		}
	}
	for i, run := range runs {
		patterns[i].Nodes[run.node] += run.records
	}
	slices.SortFunc(patterns, func(a, b Pattern) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), compareNoise(&a, &b), cmp.Compare(b.Count, a.Count), cmp.Compare(a.Row, b.Row))
	})
	return patterns, nil
}

// nodeRun counts a pattern's latest records from one node, which spares most updates of a map.
type nodeRun struct {
	node    string
	records int
}

// compareNoise sorts noise last.
func compareNoise(a, b *Pattern) int { return incident.FalseFirst(a.Noise != "", b.Noise != "") }
