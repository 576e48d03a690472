package bitset

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSetAgreesWithASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 1500
		place := rapid.IntRange(0, size)
		set, has := New(size), make([]bool, size+1)
		for range rapid.IntRange(0, 8).Draw(t, "ranges") {
			from := place.Draw(t, "from")
			to := min(size, from+rapid.IntRange(0, 200).Draw(t, "length"))
			set.AddRange(from, to)
			for i := from; i < to; i++ {
				has[i] = true
			}
		}
		var members []int
		for i, in := range has {
			if in {
				members = append(members, i)
			}
		}
		ranked := NewRanked(set)
		if ranked.Len() != len(members) {
			t.Fatalf("Len is %d, want %d", ranked.Len(), len(members))
		}
		for n, member := range members {
			if ranked.Select(n) != member || ranked.Rank(member) != n {
				t.Fatalf("member %d is %d: Select gives %d, Rank %d", n, member, ranked.Select(n), ranked.Rank(member))
			}
		}
		from := place.Draw(t, "start")
		want := members[ranked.Rank(from):]
		if got := slices.Collect(set.Between(from, size)); !slices.Equal(got, want) {
			t.Fatalf("Between gives %v, want %v", got, want)
		}
		if start, end := set.NextRun(from, size); len(want) > 0 && (start != want[0] || end != start+slices.Index(has[start:], false)) {
			t.Fatalf("NextRun gives %d to %d in %v", start, end, want)
		}
	})
}
