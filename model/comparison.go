package model

import (
	"fmt"
	"strings"
	"unicode"
)

// operators has the longer spellings first, so that ">=" is not read as ">".
var operators = []struct {
	text string
	op   Op
}{{"<=", OpAtMost}, {">=", OpAtLeast}, {"<", OpLess}, {">", OpGreater}}

// Compares reports whether o is one of the four comparisons.
func (o Op) Compares() bool { return o.operator() != "" }

func (o Op) operator() string {
	for _, each := range operators {
		if each.op == o {
			return each.text
		}
	}
	return ""
}

// comparison reads field.NAME>BOUND. Where the term is no comparison it reads nothing, and returns the empty query.
func (p *parser) comparison() (Query, error) {
	start := p.pos
	name, ok := p.fieldName()
	afterName := p.pos
	p.skipSpace()
	for _, each := range operators {
		if ok && p.take(each.text) {
			return p.bound(Query{Op: each.op, Key: FieldKey(name)})
		}
	}
	if ok && (strings.HasPrefix(p.rest(), "=") || strings.HasPrefix(p.rest(), "!=")) {
		term := strings.TrimSpace(p.text[start:afterName]) + ":VALUE"
		return Query{}, p.fail(p.pos, fmt.Sprintf("write %s for a value, -%[1]s for any other, or compare with <, <=, > or >=", term))
	}
	p.pos = start
	return Query{}, nil
}

func (p *parser) fieldName() (name string, ok bool) {
	if !p.take(fieldPrefix) {
		return "", false
	}
	if strings.HasPrefix(p.rest(), `"`) {
		name, err := p.quoted()
		return name, err == nil
	}
	name = p.rest()
	if end := strings.IndexFunc(name, isNotKeyRune); end >= 0 {
		name = name[:end]
	}
	p.pos += len(name)
	return name, name != ""
}

// bound reads what follows a comparison's operator into q.
func (p *parser) bound(q Query) (Query, error) {
	const kinds = "a number (500), a duration (200ms, 1m30s) or a size (1Mi, 20MB)"
	p.skipSpace()
	bound := p.rest()
	if end := strings.IndexFunc(bound, func(r rune) bool { return r == ')' || unicode.IsSpace(r) }); end >= 0 {
		bound = bound[:end]
	}
	if bound == "" {
		return Query{}, p.fail(p.pos, "write "+kinds+" here")
	}
	if _, ok := ParseNumber(bound); !ok {
		return Query{}, p.fail(p.pos, fmt.Sprintf("%q is not %s", bound, kinds))
	}
	p.pos += len(bound)
	q.Values = []string{bound}
	return q, nil
}
