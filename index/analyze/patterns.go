package analyze

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/matching"
	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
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
	patterns, _, err := r.FirstPatterns(ctx, sel, bins, math.MaxInt)
	return patterns, err
}

// FirstPatterns lists the first few of Patterns, and counts them all. It takes little memory for the others.
func (r *Rules) FirstPatterns(ctx context.Context, sel *index.Selection, bins, limit int) (first []Pattern, total int, err error) {
	ix := sel.Index()
	column, err := ix.Patterns(ctx)
	if err != nil {
		return nil, 0, err
	}
	noise, err := r.noise(ctx, ix)
	if err != nil {
		return nil, 0, err
	}
	ranks := rankPatterns(ctx, sel, column, noise)
	first = sumUpPatterns(ctx, sel, column, ranks[:min(limit, len(ranks))], bins)
	if ctx.Err() != nil {
		return nil, 0, ctx.Err()
	}
	for i := range first {
		if !ranks[i].matters {
			first[i].Noise = noise.RuleOf(first[i].Row).Reason
		}
	}
	return first, len(ranks), nil
}

// rowsUntilDone yields the rows of sel until ctx ends.
func rowsUntilDone(ctx context.Context, sel *index.Selection) iter.Seq[index.Row] {
	return func(yield func(index.Row) bool) {
		counted := 0
		for row := range sel.Rows() {
			counted++
			if counted%rowsPerCheck == 0 && ctx.Err() != nil || !yield(row) {
				return
			}
		}
	}
}

// patternRank is what the order of patterns depends on.
type patternRank struct {
	count    uint32
	row      index.Row // of its first record
	severity model.Severity
	matters  bool // some record of it is not noise
}

func rankPatterns(ctx context.Context, sel *index.Selection, column *index.Patterns, noise *matching.Noise) []patternRank {
	table := (*columns.Selection)(sel).Table()
	ranks := make([]patternRank, column.Len())
	for row := range rowsUntilDone(ctx, sel) {
		rank := &ranks[column.Of(row)]
		if rank.count == 0 {
			rank.row = row
		}
		rank.count++
		rank.severity = max(rank.severity, table.Flags.At(table.Order[row]).Severity())
		rank.matters = rank.matters || !noise.Contains(row)
	}
	ranks = slices.DeleteFunc(ranks, func(rank patternRank) bool { return rank.count == 0 })
	slices.SortFunc(ranks, comparePatterns)
	return ranks
}

func comparePatterns(a, b patternRank) int {
	return cmp.Or(cmp.Compare(b.severity, a.severity), incident.FalseFirst(!a.matters, !b.matters), cmp.Compare(b.count, a.count), cmp.Compare(a.row, b.row))
}

// sumUpPatterns counts the records of some patterns by node and by time.
func sumUpPatterns(ctx context.Context, sel *index.Selection, column *index.Patterns, ranks []patternRank, bins int) []Pattern {
	ix, table := sel.Index(), (*columns.Selection)(sel).Table()
	patterns, runs := slices.Grow([]Pattern(nil), len(ranks)), make([]nodeRun, len(ranks))
	positions := make([]int32, column.Len()) // in patterns, from 1
	for i, rank := range ranks {
		h, n := ix.Header(rank.row), column.Of(rank.row)
		p := Pattern{
			ID: column.ID(n), Template: column.Template(n), Component: h.Component, Severity: rank.severity,
			Count: int(rank.count), First: h.Time, Row: rank.row, Nodes: map[string]int{},
		}
		if bins > 0 {
			p.Bins = make([]int, bins)
		}
		patterns, runs[i].node, positions[n] = append(patterns, p), h.Node, int32(i+1)
	}
	first, last := sel.UsualSpan()
	start, binsPerNano := float64(stamp.Nanos(first)), float64(bins)/float64(max(last.Sub(first), time.Second))
	for row := range rowsUntilDone(ctx, sel) {
		i := positions[column.Of(row)] - 1
		if i < 0 {
			continue
		}
		id, p, run := table.Order[row], &patterns[i], &runs[i]
		if node := table.Origins[table.Origin.At(id)].Node; node != run.node {
			p.Nodes[run.node] += run.records
			*run = nodeRun{node: node}
		}
		run.records++
		nanos := table.Time.At(id)
		if nanos == stamp.Undated {
			continue
		}
		p.Last = stamp.Time(nanos)
		if bins > 0 {
			p.Bins[int(min(max((float64(nanos)-start)*binsPerNano, 0), float64(bins-1)))]++
		}
	}
	for i, run := range runs {
		patterns[i].Nodes[run.node] += run.records
	}
	return patterns
}

// nodeRun counts a pattern's latest records from one node, which spares most updates of a map.
type nodeRun struct {
	node    string
	records int
}

// compareNoise sorts noise last.
func compareNoise(a, b *Pattern) int { return incident.FalseFirst(a.Noise != "", b.Noise != "") }
