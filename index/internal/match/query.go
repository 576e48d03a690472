// Package match is the one query engine. A query is compiled once, and can then be run three ways,
// which share its leaves and so cannot disagree:
//
//	Select       one query over a table, for filters
//	Cursor.Test  one query on one record
//	Scan         many queries in one pass over a table's bytes, for rules
package match

import (
	"slices"

	"braid/index/internal/needle"
	"braid/index/internal/scan"
	"braid/index/internal/shape"
	"braid/model"
)

// Query is a compiled query. It belongs to no table, and is safe for concurrent use.
type Query struct {
	Source model.Query

	args    []*Query
	byCost  []*Query  // the args, in the order in which an AND tests them
	witness Witness   // a leaf's own bit
	text    *textTest // of a leaf that needs the record's text
	term    string    // of a leaf that the columns answer, as it is written
	steady  bool      // it selects all the records of a shape or none
}

// textTest is a search for text or a regexp, or a test of a field.
type textTest struct {
	needle.Filter                          // what the raw bytes of a record that passes must hold
	needle        *needle.Needle           // looked for in Raw and in Message
	field         func(*model.Record) bool // in place of needle
	comparison    *comparison              // behind field, if it compares
}

// Compile prepares q. Its error is a *UsageError.
func Compile(q model.Query) (*Query, error) {
	var leaves int
	return compile(q, &leaves)
}

func compile(q model.Query, leaves *int) (_ *Query, err error) {
	if q.Op == model.OpText && len(q.Values) > 1 { // a literal each is quicker than one regexp
		texts := q.Values
		q = model.Query{Op: model.OpOr}
		for _, text := range texts {
			q.Args = append(q.Args, model.Text(text))
		}
	}
	c := &Query{Source: q, args: make([]*Query, len(q.Args))}
	for i, arg := range q.Args {
		if c.args[i], err = compile(arg, leaves); err != nil {
			return nil, err
		}
	}
	if len(q.Args) > 0 {
		c.byCost = cheapestFirst(c.args)
		c.steady = !slices.ContainsFunc(c.args, func(arg *Query) bool { return !arg.steady })
		return c, nil
	}
	c.witness = 1 << (*leaves % 64)
	*leaves++
	switch name, isField := q.Key.Field(); {
	case q.Op == model.OpText || q.Op == model.OpRegexp:
		n, err := needle.Compile(q)
		if err != nil {
			return nil, &UsageError{err}
		}
		c.text = &textTest{Filter: n.Filter, needle: n}
		c.steady = q.Op == model.OpText && len(q.Values) == 1 && shape.IsSteady(q.Values[0])
	case q.Op.Compares():
		c.text, err = comparisonTest(q)
	case isField:
		c.text, c.steady = fieldTest(name, q.Values), isSteadyField(name, q.Values)
	case q.Op == model.OpTerm:
		c.term = q.String()
	}
	return c, err
}

// textTester is one goroutine's copy of a textTest.
type textTester struct {
	*textTest
	holds func(text []byte) bool // nil for a field
}

func (t *textTest) newTester() textTester {
	if t.needle == nil {
		return textTester{textTest: t}
	}
	return textTester{t, t.needle.NewMatcher()}
}

// passesRaw reports whether the raw bytes alone are enough to pass, which spares the decoding.
func (t textTester) passesRaw(raw []byte) bool { return t.holds != nil && t.holds(raw) }

// passesDecoded reports whether a record passes by its message or its fields.
func (t textTester) passesDecoded(r *model.Record) bool {
	if t.holds == nil {
		return t.field(r)
	}
	return t.holds(scan.BytesOf(r.Message))
}

func (t textTester) passes(r *model.Record) bool {
	return t.passesRaw(scan.BytesOf(r.Raw)) || t.passesDecoded(r)
}
