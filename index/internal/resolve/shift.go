package resolve

import (
	"context"
	"slices"
	"time"

	"braid/index/internal/chunk"
	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
)

// Shift returns a table like old, but with these shifts of its nodes' clocks in place of its own.
// It has its own times and order, and shares all else. Duplicates and pods stay as they were resolved.
func Shift(ctx context.Context, old *columns.Table, shifts map[string]time.Duration) (*columns.Table, error) {
	r := resolver{Table: old.Unsealed(), ctx: ctx, live: old.All().IDs()}
	r.Shifts, r.Time, r.Origins = shifts, chunk.Make[int64](old.IDs), slices.Clone(old.Origins)
	changes := make([]time.Duration, len(r.Origins))
	for i := range r.Origins {
		o := &r.Origins[i]
		changes[i] = r.ShiftOf(o) - old.ShiftOf(o)
		if o.First <= o.Last {
			o.First, o.Last = shifted(o.First, changes[i]), shifted(o.Last, changes[i])
		}
	}
	for run := range ingest.Runs(r.Pieces...) {
		origins, times := r.Origin.Of(run), r.Time.Of(run)
		for i, t := range old.Time.Of(run) {
			times[i] = shifted(t, changes[origins[i]])
		}
	}
	for _, src := range r.Sources {
		r.inOrder = append(r.inOrder, src.Pieces...)
	}
	err := r.sortByTime()
	if err != nil {
		return nil, err
	}
	r.Order = slices.DeleteFunc(r.Order, func(id uint32) bool { return !r.live.Has(int(id)) })
	r.Seal(r.live)
	return r.Table, nil
}

// shifted leaves alone a record with no time, and one so wild that the sum would overflow.
func shifted(nanos int64, by time.Duration) int64 {
	sum := nanos + int64(by)
	if nanos == stamp.Undated || sum == stamp.Undated || (sum > nanos) != (by > 0) {
		return nanos
	}
	return sum
}
