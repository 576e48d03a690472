package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"braid/index/internal/bitset"
	"braid/index/internal/columns"
	"braid/model"
)

// UsageError is a fault in what the user asked for (a time, a limit, a glob), not in the bundle.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }

// Select narrows s to what q selects. Text is searched only within s.
// A value that cannot be used, such as a time that does not fit the bundle, is a *UsageError.
func Select(ctx context.Context, s *columns.Selection, q model.Query) (*columns.Selection, error) {
	if q.IsEmpty() {
		return s, ctx.Err()
	}
	f := filter{Table: s.Table(), ctx: ctx}
	ids, err := f.compileAndApply(q, s.IDs())
	if err != nil {
		return nil, err
	}
	f.warnOfBackwardRange(q)
	return f.SelectIDs(ctx, ids, f.warnings)
}

// filter evaluates one query. Each step takes the ids that are still in question, and returns those that pass.
type filter struct {
	*columns.Table
	ctx       context.Context
	warnings  []string
	quiet     bool // nobody will read the warnings
	excluding int  // how many negated groups the term at hand is in
}

func (f *filter) compileAndApply(q model.Query, within bitset.Set) (bitset.Set, error) {
	compiled, err := Compile(q)
	if err != nil {
		return nil, err
	}
	return f.apply(compiled, within)
}

func (f *filter) apply(q *Query, within bitset.Set) (ids bitset.Set, err error) {
	switch {
	case q.term != "":
		return f.term(q.Source.Key, q.Source.Values, within)
	case q.text != nil:
		return f.searchAndExplain(q, within)
	case q.Source.Op == model.OpOr:
		return f.anyOf(cheapestFirst(q.args), within)
	case q.Source.Op == model.OpNot:
		if len(q.args[0].args) > 0 {
			f.excluding++
			defer func() { f.excluding-- }()
		}
		if ids, err = f.apply(q.args[0], within); err != nil {
			return nil, err
		}
		return within.AndNot(ids), nil
	}
	for _, arg := range q.byCost {
		if within, err = f.apply(arg, within); err != nil {
			return nil, err
		}
	}
	return within, nil
}

func (f *filter) anyOf(queries []*Query, within bitset.Set) (bitset.Set, error) {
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
func cheapestFirst(queries []*Query) []*Query {
	return slices.SortedStableFunc(slices.Values(queries), func(a, b *Query) int { return cmp.Compare(a.cost(), b.cost()) })
}

func (q *Query) cost() (total int) {
	if q.Source.Op == model.OpText {
		total = 1
	} else if q.text != nil {
		total = 8 // it may have to decode
	}
	for _, arg := range q.args {
		total += arg.cost()
	}
	return total
}

func (f *filter) term(key model.Key, values []string, within bitset.Set) (bitset.Set, error) {
	switch key {
	case model.KeyNode:
		return f.node(values, within)
	case model.KeyComponent:
		return f.byOrigin(key, values, within, columns.BySubsystem, matchesComponent)
	case model.KeyContainer:
		return f.byOrigin(key, values, within, columns.ByContainer, matchesContainer)
	case model.KeySource:
		return f.byOrigin(key, values, within, columns.BySource, matchesSource)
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
	case model.KeyFinding:
		return f.finding(values, within)
	case model.KeyIs:
		return f.is(values, within)
	}
	return nil, &UsageError{fmt.Errorf("%q is not a field", key)}
}

func (f *filter) pattern(values []string, within bitset.Set) (bitset.Set, error) {
	sel, unknown, err := f.SelectPatterns(f.ctx, values)
	if err != nil {
		return nil, err
	}
	for _, id := range unknown {
		f.warnUnknown(model.KeyPattern, id, nil)
	}
	return within.And(sel.IDs()), nil
}

// finding selects the evidence of findings.
func (f *filter) finding(values []string, within bitset.Set) (bitset.Set, error) {
	if f.Finding == nil {
		return nil, &UsageError{errors.New("finding: needs rules: set index.Options.Finding to the Evidence method of analyze.Rules")}
	}
	ids := bitset.New(f.IDs)
	for _, id := range values {
		switch evidence, err := f.Finding(f.ctx, id); {
		case err != nil:
			return nil, err
		case evidence == nil:
			f.warnUnknown(model.KeyFinding, id, nil)
		default:
			ids = ids.Or(evidence.IDs())
		}
	}
	return within.And(ids), nil
}

// is selects records of the named kinds, and noise.
func (f *filter) is(values []string, within bitset.Set) (bitset.Set, error) {
	ids, err := f.matchOrigins(within, func(i uint32) bool { return slices.Contains(values, f.Origins[i].Kind.String()) })
	if err != nil || !slices.Contains(values, "noise") {
		return ids, err
	}
	noise, err := f.isNoise(within)
	if err != nil {
		return nil, err
	}
	return ids.Or(noise), nil
}

func (f *filter) isNoise(within bitset.Set) (bitset.Set, error) {
	if f.Noise == nil {
		return nil, &UsageError{errors.New("is:noise needs rules: set index.Options.Noise to the Noise method of analyze.Rules")}
	}
	noise, err := f.Noise(f.ctx)
	if err != nil {
		return nil, err
	}
	return within.And(noise.IDs()), nil
}
