package index

import (
	"cmp"
	"math"
	"slices"

	"braid/index/internal/parallel"
)

// Files are not trusted to be sorted, so this is a sort and not a merge. It is stable, and starts from
// the order of paths and positions, which therefore breaks ties. Ids are first dealt into buckets of
// about equal size by time; each bucket then fits a core's cache, and is radix sorted there.
// Beside the order itself that takes no memory to speak of.

const (
	bucketRows       = 8 << 10
	samplesPerBucket = 8
)

func (s *settler) sortByTime() error {
	bounds := s.bucketBounds()
	shares := s.shareOut(parallel.Workers())
	// next[share][bucket] first counts the share's records in the bucket, then is where the next one goes.
	next := make([][]int, len(shares))
	err := parallel.Each(s.ctx, len(shares), func(_, n int) {
		next[n] = make([]int, len(bounds)+1)
		s.deal(shares[n], bounds, next[n], nil)
	})
	if err != nil {
		return err
	}
	starts := make([]int, len(bounds)+2)
	for bucket := range len(bounds) + 1 {
		at := starts[bucket]
		for _, counts := range next {
			counts[bucket], at = at, at+counts[bucket]
		}
		starts[bucket+1] = at
	}
	s.order = make([]uint32, starts[len(starts)-1])
	err = parallel.Each(s.ctx, len(shares), func(_, n int) { s.deal(shares[n], bounds, next[n], s.order) })
	sorters := make([]radixSorter, parallel.Workers())
	return cmp.Or(err, parallel.Each(s.ctx, len(bounds)+1, func(worker, bucket int) {
		sorters[worker].sort(s.order[starts[bucket]:starts[bucket+1]], &s.table)
	}))
}

// bucketBounds returns the least time of every bucket but the first.
func (s *settler) bucketBounds() []int64 {
	var samples, bounds []int64
	for id := 0; id < s.size; id += bucketRows / samplesPerBucket {
		samples = append(samples, s.timeOf(uint32(id)))
	}
	slices.Sort(samples)
	for i := samplesPerBucket; i < len(samples); i += samplesPerBucket {
		bounds = append(bounds, samples[i])
	}
	return slices.Compact(bounds)
}

// shareOut divides the pieces, in order, into about n runs of equal size.
func (s *settler) shareOut(n int) (shares [][]*piece) {
	start, records := 0, 0
	for i, p := range s.inOrder {
		if records += p.count; records*n >= s.size*(len(shares)+1) || i == len(s.inOrder)-1 {
			shares, start = append(shares, s.inOrder[start:i+1]), i+1
		}
	}
	return shares
}

// deal advances next for the bucket of each live record, and writes its id there unless order is nil.
func (s *settler) deal(pieces []*piece, bounds []int64, next []int, order []uint32) {
	bucket, least, greatest := 0, int64(1), int64(0)
	for st := range s.stretches(pieces...) {
		for i := st.from; i < st.to; i++ {
			if !s.live.Has(st.base + i) {
				continue
			}
			if t := st.time[i]; t < least || t > greatest { // neighbours are mostly in one bucket
				bucket, least, greatest = bucketOf(bounds, t)
			}
			if order != nil {
				order[next[bucket]] = uint32(st.base + i)
			}
			next[bucket]++
		}
	}
}

func bucketOf(bounds []int64, t int64) (bucket int, least, greatest int64) {
	bucket, exact := slices.BinarySearch(bounds, t)
	if exact {
		bucket++
	}
	least, greatest = math.MinInt64, math.MaxInt64
	if bucket > 0 {
		least = bounds[bucket-1]
	}
	if bucket < len(bounds) {
		greatest = bounds[bucket] - 1
	}
	return bucket, least, greatest
}

// comparePlaces orders two records by path and position.
func (ix *Index) comparePlaces(a, b uint32) int {
	originA, startA := ix.startOf(a)
	originB, startB := ix.startOf(b)
	return cmp.Or(cmp.Compare(originA.source.rank, originB.source.rank), cmp.Compare(startA, startB))
}

// startOf returns a record's origin, and where it starts in that origin's source.
func (ix *Index) startOf(id uint32) (*origin, int) {
	c, i := ix.locate(id)
	o := &ix.origins[c.origin[i]]
	return o, o.start(c.offset[i])
}
