package index

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"time"

	"braid/index/internal/bitset"
	"braid/index/internal/format"
	"braid/index/internal/parallel"
	"braid/model"
)

// scanColumns returns the ids of within that pass. test returns a bit for each of the 64 rows from at on.
func (ix *Index) scanColumns(ctx context.Context, within bitset.Set, test func(c *chunk, at int) uint64) (bitset.Set, error) {
	const words = chunkRows / bitset.WordBits
	ids := bitset.New(ix.size)
	return ids, parallel.Each(ctx, len(ix.chunks), func(_, n int) {
		for w := n * words; w < min(len(ids), (n+1)*words); w++ {
			if within[w] != 0 {
				ids[w] = within[w] & test(ix.chunks[n], w%words*bitset.WordBits)
			}
		}
	})
}

// verdicts tests each value of a dictionary once, so that a record costs one lookup.
func verdicts(values int, passes func(value uint32) bool) []uint8 {
	table := make([]uint8, values)
	for value := range table {
		if passes(uint32(value)) {
			table[value] = 1
		}
	}
	return table
}

func lookUp[T uint32 | state](table []uint8, values []T) (word uint64) {
	for bit, value := range values[:bitset.WordBits] {
		word |= uint64(table[value]) << bit
	}
	return word
}

func (ix *Index) matchOrigins(ctx context.Context, within bitset.Set, passes func(origin uint32) bool) (bitset.Set, error) {
	table := verdicts(len(ix.origins), passes)
	return ix.scanColumns(ctx, within, func(c *chunk, at int) uint64 { return lookUp(table, c.origin[at:]) })
}

// matchPods tests values of the pod column: 1 + an index into pods, or 0.
func (ix *Index) matchPods(ctx context.Context, within bitset.Set, passes func(id uint32) bool) (bitset.Set, error) {
	table := verdicts(len(ix.pods)+1, passes)
	return ix.scanColumns(ctx, within, func(c *chunk, at int) uint64 { return lookUp(table, c.pod[at:]) })
}

func (f *filter) severity(key model.Key, values []string, within bitset.Set) (bitset.Set, error) {
	var wanted [severityMask + 1]bool
	for _, value := range values {
		least, err := model.ParseSeverity(value)
		if err != nil {
			return nil, &UsageError{err}
		}
		for s := least; s == least || key == model.KeyMinSeverity && s <= model.Fatal; s++ {
			wanted[s] = true
		}
	}
	table := verdicts(1<<8, func(s uint32) bool { return wanted[state(s).severity()] })
	return f.scanColumns(f.ctx, within, func(c *chunk, at int) uint64 { return lookUp(table, c.state[at:]) })
}

// time applies since, which is inclusive, or until, which is not. An undated record passes neither.
func (f *filter) time(key model.Key, values []string, within bitset.Set) (bitset.Set, error) {
	earliest, latest := int64(math.MaxInt64), int64(math.MinInt64)
	for _, value := range values {
		t, err := f.ResolveTime(value)
		if err != nil {
			return nil, err
		}
		earliest, latest = min(earliest, toNanos(t)), max(latest, toNanos(t))
	}
	from, to := earliest, int64(format.Undated)
	if key == model.KeyUntil {
		from, to = math.MinInt64, latest
	}
	return f.scanColumns(f.ctx, within, func(c *chunk, at int) (word uint64) {
		for bit, t := range c.time[at:][:bitset.WordBits] {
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
			bounds[term.Key], _ = f.ResolveTime(term.Values[0])
		}
	}
	if since, until := bounds[model.KeySince], bounds[model.KeyUntil]; len(bounds) == 2 && !since.Before(until) {
		f.warn(fmt.Sprintf("no time is both since %s and before %s", since.Format(time.RFC3339Nano), until.Format(time.RFC3339Nano)))
	}
}
