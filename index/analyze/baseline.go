package analyze

import (
	"cmp"
	"context"
	"slices"

	"braid/index"
)

// ChangeKind is how a pattern, a finding or an object differs from a baseline.
type ChangeKind string

// The kinds of change.
const (
	ChangeNew  ChangeKind = "new"
	ChangeMore ChangeKind = "more"
	ChangeGone ChangeKind = "gone"

	// Of a finding or an object, beside ChangeNew.
	ChangeSame     ChangeKind = "same"
	ChangeWorse    ChangeKind = "worse"
	ChangeResolved ChangeKind = "resolved"
	ChangeVersion  ChangeKind = "version"
)

// Change is a pattern that sets a bundle apart from a healthy one.
type Change struct {
	Pattern  // in the bad bundle; for one that is gone, Count is 0, Nodes is empty and Row is -1
	Kind     ChangeKind
	Baseline int     // its count in the healthy bundle
	Factor   float64 // for ChangeMore, how many times higher its rate is
}

// CompareBaseline lists the patterns that are new, much more frequent or gone in bad, the most telling first.
func (r *Rules) CompareBaseline(ctx context.Context, good, bad *index.Selection) ([]Change, error) {
	before, err := r.Patterns(ctx, good, 0)
	if err != nil {
		return nil, err
	}
	after, err := r.Patterns(ctx, bad, 0)
	if err != nil {
		return nil, err
	}
	baseline := make(map[string]int, len(before))
	for _, p := range before {
		baseline[p.ID] = p.Count
	}
	longer := minutesOf(bad) / minutesOf(good)
	var changes []Change
	for _, p := range after {
		count := baseline[p.ID]
		delete(baseline, p.ID)
		if count == 0 {
			changes = append(changes, Change{Pattern: p, Kind: ChangeNew})
			continue
		}
		// The count must have grown too, or a short bundle would make every start-up line seem frequent.
		if factor := float64(p.Count) / float64(count) / longer; factor >= farHigher && p.Count >= max(enoughRecords, 2*count) {
			changes = append(changes, Change{p, ChangeMore, count, factor})
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(compareTelling(&a.Pattern, &b.Pattern), cmp.Compare(b.Count-b.Baseline, a.Count-a.Baseline))
	})
	for _, p := range before {
		if count, gone := baseline[p.ID]; gone {
			p.Count, p.Nodes, p.Row = 0, map[string]int{}, -1
			changes = append(changes, Change{Pattern: p, Kind: ChangeGone, Baseline: count})
		}
	}
	return changes, nil
}

// minutesOf is how long the logs behind sel run, whatever a filter has left of them.
func minutesOf(sel *index.Selection) float64 {
	first, last := sel.Index().All().UsualSpan()
	return max(last.Sub(first).Minutes(), 1)
}
