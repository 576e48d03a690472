package index

import (
	"math/bits"
	"time"

	"braid/index/internal/format"
	"braid/model"
)

// Bin counts the records of one stretch of time.
type Bin struct{ Records, Warnings, Errors int } // Errors includes fatals

// Histogram counts s in equal bins from first to last inclusive, for each node ("" for none).
func (s *Selection) Histogram(first, last time.Time, bins int) map[string][]Bin {
	histogram := map[string][]Bin{}
	if bins <= 0 || last.Before(first) {
		return histogram
	}
	nodes, laneOf := s.ix.lanes()
	start := toNanos(first)
	width := uint64(min(toNanos(last), format.Undated-1) - start)
	// A record's bin is the high half of its offset times this: a division for each would cost more than the rest.
	scale, _ := bits.Div64(min(uint64(bins), width), 0, width+1)
	type counts [severityMask + 1]uint32
	parts := inParts(s, func(from, to int) []counts {
		cells := make([]counts, len(nodes)*bins)
		for n := from; n < to; n++ {
			c := s.ix.chunks[n]
			for w, word := range s.wordsOf(n) {
				for ; word != 0; word &= word - 1 {
					i := uint(w*64+bits.TrailingZeros64(word)) % chunkRows
					if offset := uint64(c.time[i] - start); offset <= width {
						bin, _ := bits.Mul64(offset, scale)
						cells[laneOf[c.origin[i]]*bins+int(bin)][c.state[i]&severityMask]++
					}
				}
			}
		}
		return cells
	})
	for _, cells := range parts {
		for i, cell := range cells {
			if cell == (counts{}) {
				continue
			}
			node := nodes[i/bins]
			if histogram[node] == nil {
				histogram[node] = make([]Bin, bins)
			}
			bin := &histogram[node][i%bins]
			bin.Records += (&tally{severities: cell}).records()
			bin.Warnings += int(cell[model.Warning])
			bin.Errors += int(cell[model.Error] + cell[model.Fatal])
		}
	}
	return histogram
}

// lanes numbers the nodes, and gives the number of each origin's.
func (ix *Index) lanes() (nodes []string, laneOf []int) {
	numbers := map[string]int{}
	laneOf = make([]int, len(ix.origins))
	for i := range ix.origins {
		node := ix.origins[i].node
		if _, ok := numbers[node]; !ok {
			numbers[node], nodes = len(nodes), append(nodes, node)
		}
		laneOf[i] = numbers[node]
	}
	return nodes, laneOf
}
