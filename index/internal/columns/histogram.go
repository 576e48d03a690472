package columns

import (
	"math/bits"
	"time"

	"braid/index/internal/chunk"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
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
	nodes, laneOf := s.table.lanes()
	start := stamp.Nanos(first)
	width := uint64(min(stamp.Nanos(last), stamp.Undated-1) - start)
	// A record's bin is the high half of its offset times this: a division for each would cost more than the rest.
	scale, _ := bits.Div64(min(uint64(bins), width), 0, width+1)
	type counts [ingest.SeverityMask + 1]uint32
	parts := inParts(s, func(from, to int) []counts {
		cells := make([]counts, len(nodes)*bins)
		for n := from; n < to; n++ {
			times, origins, flags := s.table.Time[n], s.table.Origin[n], s.table.Flags[n]
			for w, word := range s.wordsOf(n) {
				for ; word != 0; word &= word - 1 {
					i := uint(w*64+bits.TrailingZeros64(word)) % chunk.Size
					if offset := uint64(times[i] - start); offset <= width {
						bin, _ := bits.Mul64(offset, scale)
						cells[laneOf[origins[i]]*bins+int(bin)][flags[i].Severity()]++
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
func (table *Table) lanes() (nodes []string, laneOf []int) {
	numbers := map[string]int{}
	laneOf = make([]int, len(table.Origins))
	for i := range table.Origins {
		node := table.Origins[i].Node
		if _, ok := numbers[node]; !ok {
			numbers[node], nodes = len(nodes), append(nodes, node)
		}
		laneOf[i] = numbers[node]
	}
	return nodes, laneOf
}
