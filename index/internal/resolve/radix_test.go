package resolve

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"braid/index/internal/chunk"
)

func TestRadixSortIsAStableSort(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 3))
		column := chunk.Make[int64](chunk.Size)
		times, ids := column[0][:1+r.IntN(3000)], []uint32{}
		centres := []int64{r.Int64(), -r.Int64N(1e18), r.Int64N(1e18), r.Int64N(1e9)}[r.IntN(4):]
		for i := range times { // bursts, far apart
			times[i] = centres[r.IntN(len(centres))] - r.Int64N(1<<r.IntN(40))
			ids = append(ids, uint32(i))
		}
		want := slices.SortedStableFunc(slices.Values(ids), func(a, b uint32) int { return cmp.Compare(times[a], times[b]) })
		if new(radixSorter).sort(ids, column); !slices.Equal(ids, want) {
			t.Fatalf("seed %d: wrong order", seed)
		}
	}
}
