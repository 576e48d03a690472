package columns

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"braid/index/internal/chunk"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/parallel"
)

// tally counts the records that share one value of a column.
type tally struct {
	severities  [ingest.SeverityMask + 1]uint32
	first, last int64
}

var emptyTally = tally{first: math.MaxInt64, last: math.MinInt64}

func (t *tally) count(flags ingest.Flags, nanos int64) {
	t.severities[flags.Severity()]++
	if nanos != stamp.Undated {
		t.first, t.last = min(t.first, nanos), max(t.last, nanos)
	}
}

func (t *tally) merge(o *tally) {
	for i, n := range o.severities {
		t.severities[i] += n
	}
	t.first, t.last = min(t.first, o.first), max(t.last, o.last)
}

func (t *tally) records() (n int) {
	for _, count := range t.severities {
		n += int(count)
	}
	return n
}

func (t *tally) group(name string, pod int) Group {
	g := Group{Name: name, Pod: pod, Records: t.records()}
	for i := range g.Severities {
		g.Severities[i] = int(t.severities[i])
	}
	if t.first <= t.last {
		g.First, g.Last = stamp.Time(t.first), stamp.Time(t.last)
	}
	return g
}

// mostCounters bounds the memory of a count, since each worker has counters of its own.
const mostCounters = 4

// inParts calls count, on several cores, for runs of chunks that together make the table.
func inParts[T any](s *Selection, count func(from, to int) T) []T {
	chunks := chunk.Count(s.table.IDs)
	parts := make([]T, max(1, min(parallel.Workers(), mostCounters, chunks)))
	parallel.Each(context.Background(), len(parts), func(_, n int) {
		parts[n] = count(chunks*n/len(parts), chunks*(n+1)/len(parts))
	})
	return parts
}

// wordsOf returns the part of s.ids that covers the n-th chunk.
func (s *Selection) wordsOf(n int) []uint64 {
	return s.ids[n*wordsPerChunk : min(len(s.ids), (n+1)*wordsPerChunk)]
}

func tallyBy[T ~uint32](s *Selection, column chunk.Column[T], values int) []tally {
	parts := inParts(s, func(from, to int) []tally {
		tallies := slices.Repeat([]tally{emptyTally}, values)
		for n := from; n < to; n++ {
			keys, flags, times := column[n], s.table.Flags[n], s.table.Time[n]
			for w, word := range s.wordsOf(n) {
				for ; word != 0; word &= word - 1 {
					i := uint(w*64+bits.TrailingZeros64(word)) % chunk.Size
					tallies[keys[i]].count(flags[i], times[i])
				}
			}
		}
		return tallies
	})
	for _, part := range parts[1:] {
		for i := range part {
			parts[0][i].merge(&part[i])
		}
	}
	return parts[0]
}
