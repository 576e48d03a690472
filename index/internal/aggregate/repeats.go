package aggregate

import (
	"context"
	"time"

	"braid/index/internal/chunk"
	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/model"
)

// Run is a record and its repeats. It is what an index.Run is made from.
type Run struct {
	First  columns.Row
	Count  int
	Length time.Duration
}

// longestPause is how long a writer may go without repeating itself before the next one is news again.
const longestPause = time.Minute

// Runs divides a selection into runs, in order of their first records. A repeat has the pattern, severity, origin and
// pod of a record at most a minute before it. Other records may stand between the two, as they do in any merged log.
func Runs(ctx context.Context, sel *columns.Selection) ([]Run, error) {
	table := sel.Table()
	patterns, err := table.Patterns(ctx)
	if err != nil {
		return nil, err
	}
	type writing struct {
		origin, pod, pattern uint32
		severity             model.Severity
	}
	type open struct {
		run         int
		first, last int64
	}
	var runs []Run
	latest, seen := map[writing]*open{}, 0
	for row := range sel.Rows() {
		if seen++; seen%chunk.Size == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		id := table.Order[row]
		now := table.Time.At(id)
		key := writing{table.Origin.At(id), uint32(table.Pod.At(id)), uint32(patterns.Of(row)), table.Flags.At(id).Severity()}
		o := latest[key]
		if o == nil || now-o.last > int64(longestPause) || (now == stamp.Undated) != (o.last == stamp.Undated) {
			latest[key], runs = &open{len(runs), now, now}, append(runs, Run{First: row, Count: 1})
			continue
		}
		o.last = now
		runs[o.run].Count++
		runs[o.run].Length = time.Duration(now - o.first)
	}
	return runs, nil
}
