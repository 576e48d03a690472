package index

import (
	"context"
	"time"

	"braid/index/internal/aggregate"
)

// Run is a record and its repeats: those of the same writer, pod, severity and pattern that follow with no pause of over a minute.
type Run struct {
	First  Row
	Count  int           // with the first
	Length time.Duration // from the first to the last
}

// Runs divides s into runs, in order of their first records.
func (s *Selection) Runs(ctx context.Context) ([]Run, error) {
	found, err := aggregate.Runs(ctx, s.set())
	runs := make([]Run, len(found))
	for i, run := range found {
		runs[i] = Run{Row(run.First), run.Count, run.Length}
	}
	return runs, err
}
