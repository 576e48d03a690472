package resolve

import (
	"math"
	"math/bits"
	"slices"

	"braid/index/internal/chunk"
)

const radixBits = 11

type timedID struct {
	time uint64
	id   uint32
}

type radixSorter struct{ items, spare []timedID }

// sort orders ids by time, stably.
func (r *radixSorter) sort(ids []uint32, times chunk.Column[int64]) {
	items := slices.Grow(r.items[:0], len(ids))[:len(ids)]
	least, greatest, sorted := int64(math.MaxInt64), int64(math.MinInt64), true
	for i, id := range ids {
		nanos := times.At(id)
		items[i] = timedID{uint64(nanos), id}
		sorted = sorted && nanos >= greatest
		least, greatest = min(least, nanos), max(greatest, nanos)
	}
	if r.items = items; sorted {
		return
	}
	for i := range items {
		items[i].time -= uint64(least)
	}
	r.spare = slices.Grow(r.spare[:0], len(ids))[:len(ids)]
	sortByLowBits(items, r.spare, bits.Len64(uint64(greatest-least)))
	for i, item := range items {
		ids[i] = item.id
	}
}

// sortByLowBits sorts items whose times differ only in their lowest bits, stably. Two passes over the top
// of those leave few items together, so the other bits are looked at only inside those clumps.
func sortByLowBits(items, spare []timedID, width int) {
	const fewItems = 128 // for which clearing the counts would cost more than insertion
	shift := max(0, width-2*radixBits)
	var low, high [1 << radixBits]uint32
	for _, item := range items {
		digits := item.time >> (shift & 63)
		low[digits%(1<<radixBits)]++
		high[digits>>radixBits%(1<<radixBits)]++
	}
	scatter(spare, items, &low, shift)
	scatter(items, spare[:len(items)], &high, shift+radixBits)
	for start, end := 0, 1; shift > 0 && end < len(items); start, end = end, end+1 {
		for top := items[start].time >> (shift & 63); end < len(items) && items[end].time>>(shift&63) == top; {
			end++
		}
		if clump := items[start:end]; len(clump) > fewItems {
			sortByLowBits(clump, spare, shift)
		} else {
			insertionSort(clump)
		}
	}
}

func scatter(to, from []timedID, counts *[1 << radixBits]uint32, shift int) {
	at := uint32(0)
	for digit, count := range counts {
		counts[digit], at = at, at+count
	}
	for _, item := range from {
		next := &counts[item.time>>(shift&63)%(1<<radixBits)]
		to[*next] = item
		*next++
	}
}

func insertionSort(items []timedID) {
	for i := 1; i < len(items); i++ {
		item, at := items[i], i
		for ; at > 0 && items[at-1].time > item.time; at-- {
			items[at] = items[at-1]
		}
		items[at] = item
	}
}
