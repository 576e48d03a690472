package resolve

import (
	"cmp"
	"math"
	"slices"

	"braid/index/internal/ingest"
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

// sortByTime orders every id, duplicates too, so that it need not wait to know them.
func (r *resolver) sortByTime() error {
	bounds := r.bucketBounds()
	shares := r.shareOut(parallel.Workers())
	// next[share][bucket] first counts the share's records in the bucket, then is where the next one goes.
	next := make([][]int, len(shares))
	err := parallel.Each(r.ctx, len(shares), func(_, n int) {
		next[n] = make([]int, len(bounds)+1)
		r.deal(shares[n], bounds, next[n], nil)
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
	r.Order = make([]uint32, starts[len(starts)-1])
	err = parallel.Each(r.ctx, len(shares), func(_, n int) { r.deal(shares[n], bounds, next[n], r.Order) })
	sorters := make([]radixSorter, parallel.Workers())
	return cmp.Or(err, parallel.Each(r.ctx, len(bounds)+1, func(worker, bucket int) {
		sorters[worker].sort(r.Order[starts[bucket]:starts[bucket+1]], r.Time)
	}))
}

// bucketBounds returns the least time of every bucket but the first.
func (r *resolver) bucketBounds() []int64 {
	var samples, bounds []int64
	for id := 0; id < r.IDs; id += bucketRows / samplesPerBucket {
		samples = append(samples, r.Time.At(uint32(id)))
	}
	slices.Sort(samples)
	for i := samplesPerBucket; i < len(samples); i += samplesPerBucket {
		bounds = append(bounds, samples[i])
	}
	return slices.Compact(bounds)
}

// shareOut divides the pieces, in order, into about n runs of equal size.
func (r *resolver) shareOut(n int) (shares [][]*ingest.Piece) {
	start, records := 0, 0
	for i, p := range r.inOrder {
		if records += p.Count; records*n >= r.IDs*(len(shares)+1) || i == len(r.inOrder)-1 {
			shares, start = append(shares, r.inOrder[start:i+1]), i+1
		}
	}
	return shares
}

// deal advances next for the bucket of each record, and writes its id there unless order is nil.
func (r *resolver) deal(pieces []*ingest.Piece, bounds []int64, next []int, order []uint32) {
	bucket, least, greatest := 0, int64(1), int64(0)
	for run := range ingest.Runs(pieces...) {
		for i, t := range r.Time.Of(run) {
			if t < least || t > greatest { // neighbours are mostly in one bucket
				bucket, least, greatest = bucketOf(bounds, t)
			}
			if order != nil {
				order[next[bucket]] = uint32(run.First + i)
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
