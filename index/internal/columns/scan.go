package columns

import (
	"context"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/parallel"
)

const wordsPerChunk = chunk.Size / bitset.WordBits

// Scan returns the ids of within that pass. test returns a bit for each id of a run of 64.
func (table *Table) Scan(ctx context.Context, within bitset.Set, test func(chunk.Run) uint64) (bitset.Set, error) {
	ids := bitset.New(table.IDs)
	return ids, parallel.Each(ctx, chunk.Count(table.IDs), func(_, n int) {
		for w := n * wordsPerChunk; w < min(len(ids), (n+1)*wordsPerChunk); w++ {
			if within[w] != 0 {
				ids[w] = within[w] & test(chunk.Run{First: w * bitset.WordBits, Len: bitset.WordBits})
			}
		}
	})
}

// Verdicts tests each of a column's possible values once, so that a record costs one lookup.
// It returns a test for Scan.
func Verdicts[T ~uint8 | ~uint32](column chunk.Column[T], values int, passes func(T) bool) func(chunk.Run) uint64 {
	verdicts := make([]uint8, max(1, values))
	for value := range values {
		if passes(T(value)) {
			verdicts[value] = 1
		}
	}
	return func(run chunk.Run) (word uint64) {
		for bit, value := range column.Of(run)[:bitset.WordBits] {
			word |= uint64(verdicts[value]) << bit
		}
		return word
	}
}
