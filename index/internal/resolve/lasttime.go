package resolve

import (
	"context"
	"time"

	"braid/index/internal/bundle"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
)

// LastTime is when the logs and events end, or the zero time. It heeds a log's last record and not its latest,
// so that a wild stamp in the middle does not count, and neither does one that is still to come.
func LastTime(ctx context.Context, parsed *ingest.Parsed, facts bundle.Facts, opts Options) time.Time {
	r := newResolver(ctx, parsed, facts, nil, opts)
	err := r.resolveTimes()
	if err != nil {
		return time.Time{}
	}
	last, tomorrow := int64(0), stamp.Nanos(time.Now())+dayNanos
	for _, src := range r.Sources {
		end := int64(0)
		for run := range ingest.Runs(src.Pieces...) {
			for _, t := range r.Time.Of(run) {
				if t < tomorrow && (t > end || src.Kind != bundle.Events && !src.Dialect.NewestFirst) {
					end = t
				}
			}
		}
		last = max(last, end)
	}
	if last == 0 {
		return time.Time{}
	}
	return stamp.Time(last)
}
