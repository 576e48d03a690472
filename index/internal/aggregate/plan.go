package aggregate

import (
	"context"
	"slices"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/columns"
	"braid/index/internal/fields"
	"braid/index/internal/format/stamp"
	"braid/index/internal/parallel"
	"braid/model"
)

// plan is a request made ready for one selection. All counters share it.
type plan struct {
	Request
	sel    *columns.Selection
	table  *columns.Table
	inputs inputs
	scale  fields.Scale
	refuse context.CancelCauseFunc

	patterns  *columns.Patterns
	patternOf []uint32 // by id

	firstBinned  int64
	binsPerNanos float64
}

func newPlan(ctx context.Context, sel *columns.Selection, q Request, refuse context.CancelCauseFunc) (p *plan, err error) {
	p = &plan{Request: q, sel: sel, table: sel.Table(), scale: fields.ScaleOf(q.Of.field), refuse: refuse}
	for _, key := range q.By {
		p.inputs |= key.inputs()
	}
	if p.First.IsZero() {
		p.First, p.Last = sel.UsualSpan()
	}
	p.firstBinned, p.binsPerNanos = stamp.Nanos(p.First), float64(q.Bins)/(float64(p.Last.Sub(p.First))+1)
	if p.inputs&fromPattern == 0 {
		return p, nil
	}
	p.patterns, err = p.table.Patterns(ctx)
	if err != nil {
		return nil, err
	}
	p.patternOf = make([]uint32, p.table.IDs)
	for row := range sel.Rows() {
		p.patternOf[p.table.Order[row]] = uint32(p.patterns.Of(row))
	}
	return p, nil
}

// count returns one counter that holds every group.
func (p *plan) count(ctx context.Context) (*counter, error) {
	counters := make([]*counter, parallel.Workers())
	for worker := range counters {
		counters[worker] = newCounter(p)
	}
	rest := p.sel.IDs()
	if p.hasNumber() || p.inputs&fromText != 0 {
		decoded, err := p.countDecoded(ctx, counters)
		if err != nil {
			return nil, err
		}
		rest = rest.AndNot(decoded)
	}
	if !p.hasNumber() {
		err := parallel.Try(ctx, chunk.Count(p.table.IDs), func(worker, n int) { counters[worker].addChunk(rest, n) })
		if err != nil {
			return nil, err
		}
	}
	for _, other := range counters[1:] {
		counters[0].merge(other)
	}
	return counters[0], ctx.Err()
}

// countDecoded counts the records whose text can matter, and returns their ids.
func (p *plan) countDecoded(ctx context.Context, counters []*counter) (bitset.Set, error) {
	needed := slices.DeleteFunc(slices.Clone(p.By), func(k Key) bool { return k.inputs() != fromText })
	if p.hasNumber() {
		needed = []Key{p.Of}
	}
	admits := func(raw []byte) bool {
		for i := range needed {
			if needed[i].filter.Admits(raw) {
				return true
			}
		}
		return false
	}
	var seen []bitset.Set
	err := p.sel.Visit(ctx, admits, func() func(columns.Row, *model.Record) {
		c, ids := counters[len(seen)], bitset.New(p.table.IDs)
		seen = append(seen, ids)
		return func(row columns.Row, r *model.Record) {
			id := p.table.Order[row]
			ids.Add(int(id))
			c.addRecord(id, row, r)
		}
	})
	decoded := bitset.New(p.table.IDs)
	for _, ids := range seen {
		decoded = decoded.Or(ids)
	}
	return decoded, err
}

// startOf is the start of the stretch of Every that holds a time. Without Every, or a time, it is Undated.
func (p *plan) startOf(nanos int64) int64 {
	if p.Every == 0 || nanos == stamp.Undated {
		return stamp.Undated
	}
	into := nanos % int64(p.Every)
	if into < 0 {
		into += int64(p.Every)
	}
	return nanos - into
}

// binOf puts a wild stamp in the first or the last bin.
func (p *plan) binOf(nanos int64) int {
	return max(0, min(p.Bins-1, int(float64(nanos-p.firstBinned)*p.binsPerNanos)))
}
