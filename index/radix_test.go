package index

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRadixSortIsAStableSort(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 3))
		var columns table
		rows, ids := make([]row, 1+r.IntN(3000)), []uint32{}
		centres := []int64{r.Int64(), -r.Int64N(1e18), r.Int64N(1e18), r.Int64N(1e9)}[r.IntN(4):]
		for i := range rows { // bursts, far apart
			rows[i].time = centres[r.IntN(len(centres))] - r.Int64N(1<<r.IntN(40))
			ids = append(ids, uint32(i))
		}
		var p piece
		columns.reserve(&p, len(rows))
		columns.fill(&p, rows)
		want := slices.SortedStableFunc(slices.Values(ids), func(a, b uint32) int { return cmp.Compare(rows[a].time, rows[b].time) })
		if new(radixSorter).sort(ids, &columns); !slices.Equal(ids, want) {
			t.Fatalf("seed %d: wrong order", seed)
		}
	}
}
