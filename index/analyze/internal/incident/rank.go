package incident

import (
	"cmp"
	"slices"

	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/rules"
)

// rank sorts by impact, then what is certain, then gravity.
// Causes that no rule knows go by time instead, since the later ones are so often symptoms.
func rank(incidents []*Incident) {
	slices.SortStableFunc(incidents, func(a, b *Incident) int {
		byKind := cmp.Or(cmp.Compare(b.Impact, a.Impact), FalseFirst(a.Rule.Fallback, b.Rule.Fallback),
			FalseFirst(a.Rule.Guess, b.Rule.Guess), FalseFirst(a.Rest != nil, b.Rest != nil))
		byTime := cmp.Or(a.First.Compare(b.First), cmp.Compare(a.firstRow(), b.firstRow()))
		if a.Rule.Fallback || a.Impact == rules.Context {
			return cmp.Or(byKind, byTime)
		}
		return cmp.Or(byKind, compareGravity(a, b), byTime)
	})
}

// compareGravity puts first what has not recovered, and then what lasted longest.
func compareGravity(a, b *Incident) int {
	return cmp.Or(cmp.Compare(b.Impact, a.Impact), FalseFirst(a.Recovery != interval.NotRecovered, b.Recovery != interval.NotRecovered), cmp.Compare(b.Duration, a.Duration))
}

// FalseFirst compares two truths for sorting.
func FalseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
