package match

import (
	"fmt"
	"math"
	"math/bits"
	"time"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/pods"
	"braid/model"
)

func (f *filter) matchOrigins(within bitset.Set, passes func(origin uint32) bool) (bitset.Set, error) {
	return f.Scan(f.ctx, within, columns.Verdicts(f.Origin, len(f.Origins), passes))
}

func (f *filter) matchPods(within bitset.Set, passes func(pods.ID) bool) (bitset.Set, error) {
	return f.Scan(f.ctx, within, columns.Verdicts(f.Pod, len(f.Pods)+1, passes))
}

func (f *filter) severity(key model.Key, values []string, within bitset.Set) (bitset.Set, error) {
	var wanted [ingest.SeverityMask + 1]bool
	for _, value := range values {
		least, err := model.ParseSeverity(value)
		if err != nil {
			return nil, &UsageError{err}
		}
		for s := least; s == least || key == model.KeyMinSeverity && s <= model.Fatal; s++ {
			wanted[s] = true
		}
	}
	return f.Scan(f.ctx, within, columns.Verdicts(f.Flags, 1<<8, func(flags ingest.Flags) bool { return wanted[flags.Severity()] }))
}

// time applies since, which is inclusive, or until, which is not. An undated record passes neither.
func (f *filter) time(key model.Key, values []string, within bitset.Set) (bitset.Set, error) {
	earliest, latest := int64(math.MaxInt64), int64(math.MinInt64)
	for _, value := range values {
		t, err := Time(f.Table, value)
		if err != nil {
			return nil, err
		}
		earliest, latest = min(earliest, stamp.Nanos(t)), max(latest, stamp.Nanos(t))
	}
	from, to := earliest, int64(stamp.Undated)
	if key == model.KeyUntil {
		from, to = math.MinInt64, latest
	}
	return f.Scan(f.ctx, within, func(run chunk.Run) (word uint64) {
		for bit, t := range f.Time.Of(run)[:bitset.WordBits] {
			_, inside := bits.Sub64(uint64(t-from), uint64(to-from), 0)
			word |= inside << bit
		}
		return word
	})
}

// warnOfBackwardRange says why a query is empty when its since is not before its until.
func (f *filter) warnOfBackwardRange(q model.Query) {
	bounds := map[model.Key]time.Time{}
	for _, term := range q.Terms() {
		if (term.Key == model.KeySince || term.Key == model.KeyUntil) && len(term.Values) == 1 {
			bounds[term.Key], _ = Time(f.Table, term.Values[0])
		}
	}
	if since, until := bounds[model.KeySince], bounds[model.KeyUntil]; len(bounds) == 2 && !since.Before(until) {
		f.warn(fmt.Sprintf("no time is both since %s and before %s", since.Format(time.RFC3339Nano), until.Format(time.RFC3339Nano)))
	}
}
