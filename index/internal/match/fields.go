package match

import (
	"fmt"
	"slices"
	"sync/atomic"

	"braid/index/internal/fields"
	"braid/index/internal/names"
	"braid/index/internal/needle"
	"braid/index/internal/shape"
	"braid/model"
)

func fieldTest(name string, values []string) *textTest {
	globs := make([]names.Glob, len(values))
	var words [][]string
	for i, value := range values {
		globs[i] = names.NewGlob(value)
		words = append(words, fields.Words(name, globs[i].Parts()...)...)
	}
	matches := func(value string, ok bool) bool {
		return ok && slices.ContainsFunc(globs, func(g names.Glob) bool { return g.Match(value) })
	}
	return &textTest{Filter: needle.Holding(words...), field: func(r *model.Record) bool {
		// An audit event's user is its name, and also the object that is written.
		return matches(fields.Value(r, name)) || r.Kind == model.KindAudit && matches(r.Field(name))
	}}
}

func isSteadyField(name string, values []string) bool {
	varies := func(value string) bool {
		return slices.ContainsFunc(names.NewGlob(value).Parts(), func(part string) bool { return !shape.IsSteady(part) })
	}
	return !shape.Hides(name) && !slices.ContainsFunc(values, varies)
}

// comparison is a test such as field.took>200ms. It notes what kinds of value it meets, for the warnings.
type comparison struct {
	fields.Comparison
	metFitting, metText, metOtherUnit, metPlain, metUnit atomic.Bool
}

func comparisonTest(q model.Query) (*textTest, error) {
	compiled, ok := fields.NewComparison(q)
	if !ok {
		return nil, &UsageError{fmt.Errorf("%s does not compare a field with a number", q)}
	}
	c := &comparison{Comparison: compiled}
	return &textTest{Filter: needle.Holding(fields.Words(c.Name)...), field: c.passes, comparison: c}, nil
}

func (c *comparison) passes(r *model.Record) bool {
	text, ok := fields.Value(r, c.Name)
	if !ok {
		return false
	}
	n, isNumber := c.Number(text)
	switch {
	case !isNumber:
		note(&c.metText)
	case !c.Fits(n):
		note(&c.metOtherUnit)
	case n.Unit == c.Bound.Unit || n.Value == 0 || c.Bound.Value == 0: // zero is zero in any unit
		note(&c.metFitting)
	case n.Unit == model.NoUnit:
		note(&c.metPlain)
	case n.Unit == model.Seconds:
		note(&c.metUnit)
	default: // a plain bound on a size can only mean bytes
		note(&c.metFitting)
	}
	return isNumber && c.Holds(n)
}

// note sets a flag that every core reads, without writing it again for each record.
func note(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}
