package fields

import (
	"strings"
	"unicode"

	"braid/model"
)

// namedUnits are the last words of a name that give the unit of a plain number, as in duration_ms=12 or sizeBytes=40.
var namedUnits = []struct {
	words []string
	scale Scale
}{
	{[]string{"ns", "nanos", "nanoseconds"}, Scale{model.Seconds, 1e9}},
	{[]string{"us", "usec", "micros", "microseconds"}, Scale{model.Seconds, 1e6}},
	{[]string{"ms", "msec", "millis", "milliseconds"}, Scale{model.Seconds, 1e3}},
	{[]string{"s", "sec", "secs", "seconds"}, Scale{model.Seconds, 1}},
	{[]string{"bytes"}, Scale{model.Bytes, 1}},
}

// Scale is what a field's name says of its plain numbers. The zero value says nothing.
type Scale struct {
	unit    model.Unit
	perUnit float64
}

// ScaleOf reads the last word of a field's name.
func ScaleOf(name string) Scale {
	word := name[strings.LastIndexAny(name, "_.-")+1:]
	if lastLower := strings.LastIndexFunc(word, unicode.IsLower); lastLower >= 0 { // camelCase
		word = word[max(0, strings.LastIndexFunc(word[:lastLower], unicode.IsUpper)):]
	}
	for _, named := range namedUnits {
		for _, each := range named.words {
			// Alone, "ns" is a namespace and "s" is anything.
			if strings.EqualFold(word, each) && (word != name || len(name) > len("ns")) {
				return named.scale
			}
		}
	}
	return Scale{}
}

// Number reads a value of the field.
func (s Scale) Number(text string) (model.Number, bool) {
	n, ok := model.ParseNumber(text)
	return s.apply(n), ok
}

func (s Scale) apply(n model.Number) model.Number {
	if n.Unit == model.NoUnit && s.unit != model.NoUnit {
		return model.Number{Value: n.Value / s.perUnit, Unit: s.unit}
	}
	return n
}

// Comparison is a compiled field.NAME>BOUND.
type Comparison struct {
	Name  string
	Bound model.Number
	op    model.Op
	scale Scale
}

// NewComparison compiles a query whose Op compares. It fails where the query has no field or no number.
func NewComparison(q model.Query) (c Comparison, ok bool) {
	name, isField := q.Key.Field()
	if !isField || len(q.Values) != 1 {
		return c, false
	}
	c = Comparison{Name: name, op: q.Op, scale: ScaleOf(name)}
	c.Bound, ok = c.scale.Number(q.Values[0])
	return c, ok
}

// Number reads a value of the compared field.
func (c Comparison) Number(text string) (model.Number, bool) { return c.scale.Number(text) }

// Fits reports whether n can be set against the bound: a duration cannot against a size.
// A plain number counts as seconds or bytes, whichever the other side is.
func (c Comparison) Fits(n model.Number) bool {
	return n.Unit == c.Bound.Unit || n.Unit == model.NoUnit || c.Bound.Unit == model.NoUnit
}

// Holds reports whether n is on the right side of the bound.
func (c Comparison) Holds(n model.Number) bool {
	switch {
	case !c.Fits(n):
		return false
	case n.Value < c.Bound.Value:
		return c.op == model.OpLess || c.op == model.OpAtMost
	case n.Value > c.Bound.Value:
		return c.op == model.OpGreater || c.op == model.OpAtLeast
	}
	return c.op == model.OpAtMost || c.op == model.OpAtLeast
}
