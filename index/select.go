package index

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"braid/index/internal/bitset"
	"braid/model"
)

// Select evaluates q over the whole index. A value that cannot be used, such as a time that
// does not fit the bundle, is a *UsageError.
func (ix *Index) Select(ctx context.Context, q model.Query) (*Selection, error) {
	return ix.all.Select(ctx, q)
}

// Select narrows s to what q selects. Text is searched only within s.
func (s *Selection) Select(ctx context.Context, q model.Query) (*Selection, error) {
	if q.IsEmpty() {
		return s, ctx.Err()
	}
	f := filter{Index: s.ix, ctx: ctx}
	ids, err := f.apply(q, s.ids)
	if err != nil {
		return nil, err
	}
	narrowed, err := s.ix.selectIDs(ctx, ids)
	if err != nil {
		return nil, err
	}
	f.warnOfBackwardRange(q)
	narrowed.warnings = f.warnings
	return narrowed, nil
}

// filter evaluates one query. Each step takes the ids that are still in question, and returns those that pass.
type filter struct {
	*Index
	ctx      context.Context
	warnings []string
}

func (f *filter) apply(q model.Query, within bitset.Set) (ids bitset.Set, err error) {
	switch q.Op {
	case model.OpAnd:
		for _, arg := range cheapestFirst(q.Args) {
			if within, err = f.apply(arg, within); err != nil {
				return nil, err
			}
		}
		return within, nil
	case model.OpOr:
		return f.anyOf(cheapestFirst(q.Args), within)
	case model.OpNot:
		if ids, err = f.apply(q.Args[0], within); err != nil {
			return nil, err
		}
		return within.AndNot(ids), nil
	case model.OpText, model.OpRegexp:
		return f.text(q, within)
	}
	return f.term(q.Key, q.Values, within)
}

func (f *filter) anyOf(queries []model.Query, within bitset.Set) (bitset.Set, error) {
	left := within
	for _, q := range queries {
		ids, err := f.apply(q, left)
		if err != nil {
			return nil, err
		}
		left = left.AndNot(ids)
	}
	return within.AndNot(left), nil
}

// cheapestFirst puts the terms that read text last, where few records are left for them.
func cheapestFirst(queries []model.Query) []model.Query {
	return slices.SortedStableFunc(slices.Values(queries), func(a, b model.Query) int { return cmp.Compare(cost(a), cost(b)) })
}

func cost(q model.Query) int {
	total := 0
	if _, isField := q.Key.Field(); isField || q.Op == model.OpRegexp {
		total = 2
	} else if q.Op == model.OpText {
		total = 1
	}
	for _, arg := range q.Args {
		total += cost(arg)
	}
	return total
}

func (f *filter) term(key model.Key, values []string, within bitset.Set) (bitset.Set, error) {
	switch key {
	case model.KeyNode:
		return f.node(values, within)
	case model.KeyComponent:
		return f.byOrigin(key, values, within, BySubsystem, matchesComponent)
	case model.KeyContainer:
		return f.byOrigin(key, values, within, ByContainer, matchesContainer)
	case model.KeySource:
		return f.byOrigin(key, values, within, BySource, matchesSource)
	case model.KeyNamespace:
		return f.namespace(values, within)
	case model.KeyPod:
		return f.podName(values, within)
	case model.KeyUID:
		return f.uid(values, within)
	case model.KeySeverity, model.KeyMinSeverity:
		return f.severity(key, values, within)
	case model.KeySince, model.KeyUntil:
		return f.time(key, values, within)
	case model.KeyPattern:
		return f.pattern(values, within)
	case model.KeyIs:
		return f.isNoise(within)
	}
	if name, ok := key.Field(); ok {
		return f.field(name, values, within)
	}
	return nil, &UsageError{fmt.Errorf("%q is not a field", key)}
}

func (f *filter) pattern(values []string, within bitset.Set) (bitset.Set, error) {
	sel, unknown, err := f.patternRows(f.ctx, values)
	if err != nil {
		return nil, err
	}
	for _, id := range unknown {
		f.warnUnknown(model.KeyPattern, id, nil)
	}
	return within.And(sel.ids), nil
}

func (f *filter) isNoise(within bitset.Set) (bitset.Set, error) {
	if f.noiseRule == nil {
		return bitset.New(f.size), nil
	}
	noise, err := f.noise.get(f.ctx, func() (*Selection, error) { return f.noiseRule(f.ctx, f.Index) })
	if err != nil {
		return nil, err
	}
	return within.And(noise.ids), nil
}
