package analyze

import (
	"slices"
	"strings"
	"unicode"

	"braid/index/internal/fields"
	"braid/index/internal/names"
	"braid/index/internal/needle"
	"braid/model"
)

// condition is a query compiled to test one record at a time. It means what the query means to the index.
type condition struct {
	query model.Query
	args  []*condition

	witness  witness        // a leaf's own bit
	text     string         // of a text leaf
	needle   *needle.Needle // of text or a regexp
	anyCase  bool
	field    string // of a term on a field
	anyValue bool
	globs    []names.Glob
	name     string // of a term that the index answers, as it is written
}

// witness is the set of a condition's leaves that made it true. Leaves past the 64th share
// bits, which can only leave a needless alternative in a finding's query.
type witness uint64

func compile(q model.Query) *condition {
	leaves := 0
	var build func(model.Query) *condition
	build = func(q model.Query) *condition {
		if q.Op == model.OpText && len(q.Values) > 1 {
			texts := q.Values
			q = model.Query{Op: model.OpOr}
			for _, text := range texts {
				q.Args = append(q.Args, model.Text(text))
			}
		}
		c := &condition{query: q}
		for _, arg := range q.Args {
			c.args = append(c.args, build(arg))
		}
		if len(q.Args) == 0 {
			c.witness = 1 << (leaves % 64)
			leaves++
			c.compileLeaf()
		}
		return c
	}
	return build(q)
}

func (c *condition) compileLeaf() {
	switch q := c.query; {
	case q.Op == model.OpText || q.Op == model.OpRegexp:
		c.needle, _ = needle.Compile(q) // the parser has checked it, but for text that is not UTF-8
		c.text, c.anyCase = q.Values[0], !strings.ContainsFunc(q.Values[0], unicode.IsUpper)
	case q.Op == model.OpTerm:
		field, isField := q.Key.Field()
		if !isField {
			c.name = q.String()
			return
		}
		c.field, c.anyValue = field, slices.Contains(q.Values, "*")
		for _, value := range q.Values {
			c.globs = append(c.globs, names.NewGlob(value))
		}
	}
}

// test reports whether c holds for the cursor's record, and which leaves made it so.
func (c *condition) test(at *cursor) (witness, bool) {
	switch c.query.Op {
	case model.OpAnd:
		var all witness
		for _, arg := range c.args {
			w, ok := arg.test(at)
			if !ok {
				return 0, false
			}
			all |= w
		}
		return all, true
	case model.OpOr:
		for _, arg := range c.args {
			if w, ok := arg.test(at); ok {
				return w, true
			}
		}
		return 0, false
	case model.OpNot:
		return 0, !c.args[0].holds(at)
	}
	return c.witness, c.testLeaf(at)
}

func (c *condition) holds(at *cursor) bool {
	_, ok := c.test(at)
	return ok
}

func (c *condition) testLeaf(at *cursor) bool {
	switch {
	case c.name != "":
		return at.selects(c)
	case c.query.Op == model.OpTerm:
		text, ok := fields.Value(at.record(), c.field)
		return ok && (c.anyValue || slices.ContainsFunc(c.globs, func(g names.Glob) bool { return g.Match(text) }))
	case at.searched[c]:
		return slices.Contains(at.found, c)
	}
	return c.needle != nil && (at.finds(c, at.record().Message) || at.finds(c, at.record().Raw))
}

// triggers returns text leaves of which one must be in a record for c to hold, if there are such.
func (c *condition) triggers() (leaves []*condition, ok bool) {
	switch c.query.Op {
	case model.OpOr:
		for _, arg := range c.args {
			more, ok := arg.triggers()
			if !ok {
				return nil, false
			}
			leaves = append(leaves, more...)
		}
		return leaves, true
	case model.OpAnd:
		for _, arg := range c.args {
			if leaves, ok := arg.triggers(); ok {
				return leaves, true
			}
		}
	case model.OpText:
		from, to := plainPart(c.text)
		return []*condition{c}, to-from >= shortestLiteral && !strings.ContainsFunc(c.text, func(r rune) bool { return r > unicode.MaxASCII })
	}
	return nil, false
}

// bound is a query that needs no text and selects at least what c does.
func (c *condition) bound() model.Query {
	bounds := make([]model.Query, len(c.args))
	for i, arg := range c.args {
		bounds[i] = arg.bound()
	}
	switch {
	case c.query.Op == model.OpAnd:
		return model.And(bounds...)
	case c.query.Op == model.OpOr:
		return model.Or(bounds...)
	case c.name != "":
		return c.query
	}
	return model.Query{}
}

func (c *condition) allLeaves() witness {
	all := c.witness
	for _, arg := range c.args {
		all |= arg.allLeaves()
	}
	return all
}

// prune is c's query without the alternatives that no witness needed.
func (c *condition) prune(seen witness) (q model.Query, needed bool) {
	if c.query.Op == model.OpNot || len(c.args) == 0 {
		return c.query, c.query.Op == model.OpNot || seen&c.witness != 0
	}
	var kept []model.Query
	for _, arg := range c.args {
		q, needed := arg.prune(seen)
		switch last := len(kept) - 1; {
		case !needed && c.query.Op == model.OpAnd:
			return c.query, false
		case !needed:
		case c.query.Op == model.OpOr && q.Op == model.OpText && last >= 0 && kept[last].Op == model.OpText:
			kept[last] = model.Text(slices.Concat(kept[last].Values, q.Values)...)
		default:
			kept = append(kept, q)
		}
	}
	if c.query.Op == model.OpAnd {
		return model.And(kept...), true
	}
	if len(kept) == 0 {
		return c.query, false
	}
	return model.Or(kept...), true
}
