package analyze

import (
	"cmp"
	"slices"
	"strings"

	"braid/index"
	"braid/index/internal/needle"
	"braid/model"
)

// rowsPerTask is small enough to cancel within milliseconds.
const rowsPerTask = 8192

// hit is a record that met a condition.
type hit struct {
	row     index.Row
	witness witness
}

// hitsByCondition lists each condition's hits in time order.
type hitsByCondition map[*condition][]hit

// scanner tests a record against many conditions at the cost of one search of its text.
type scanner struct {
	conditions []*condition
	literals   literalSet
	searched   map[*condition]bool
	bare       [][]*condition // for each condition, the alternatives that no literal triggers
}

const noOwner = -1

func newScanner(conditions []*condition) *scanner {
	s := &scanner{conditions: conditions, searched: map[*condition]bool{}, bare: make([][]*condition, len(conditions))}
	for i, c := range conditions {
		alternatives := []*condition{c}
		if c.query.Op == model.OpOr {
			alternatives = c.args
		}
		for _, alternative := range alternatives {
			if triggers, ok := alternative.triggers(); ok {
				s.enter(alternative, i, triggers)
			} else {
				s.bare[i] = append(s.bare[i], alternative)
			}
		}
	}
	return s
}

func (s *scanner) enter(c *condition, owner int, triggers []*condition) {
	for _, arg := range c.args {
		s.enter(arg, owner, triggers)
	}
	if _, long := c.triggers(); !long || c.query.Op != model.OpText {
		return
	}
	if !slices.Contains(triggers, c) {
		owner = noOwner
	}
	s.literals.add(c, owner)
	s.searched[c] = true
}

// search reads the cursor's record once for all the literals, after which testing a condition on it
// is cheap. It returns the conditions that are worth testing, which hold until the next search.
func (s *scanner) search(at *cursor) []int {
	at.searched, at.found, at.triggered = s.searched, at.found[:0], at.triggered[:0]
	note := func(leaf *condition, owner int) {
		if !slices.Contains(at.found, leaf) {
			at.found = append(at.found, leaf)
			if owner != noOwner && !slices.Contains(at.triggered, owner) {
				at.triggered = append(at.triggered, owner)
			}
		}
	}
	r := at.record()
	s.literals.find(r.Raw, note)
	if !strings.HasSuffix(r.Raw, r.Message) {
		s.literals.find(r.Message, note)
	}
	return at.triggered
}

// first returns the first condition that holds for the cursor's record, or nil.
func (s *scanner) first(at *cursor) *condition {
	var triggered []int
	searched := false
	for i, c := range s.conditions {
		if c.name == "" && !searched { // the index answers a named term without reading the record
			triggered, searched = s.search(at), true
		}
		if (len(s.bare[i]) > 0 || slices.Contains(triggered, i)) && c.holds(at) {
			return c
		}
	}
	return nil
}

// scan finds the hits of the conditions in sel. It reads only the records whose headers and bytes allow one.
func (s *session) scan(sel *index.Selection, conditions []*condition) (hitsByCondition, error) {
	conditions = distinct(slices.DeleteFunc(slices.Clone(conditions), func(c *condition) bool { return c == nil }))
	if len(conditions) == 0 {
		return nil, nil
	}
	sel = sel.And(s.selection(boundOf(conditions)))
	scanner := newScanner(conditions)
	onFields := scanner.takeFieldTests()
	var parts [][][]hit // by goroutine and condition
	newVisitor := func() func(index.Row, *model.Record) {
		at, hits := s.newCursor(), make([][]hit, len(conditions))
		parts = append(parts, hits)
		return func(row index.Row, record *model.Record) {
			at.moveTo(row).read = record
			candidates := scanner.search(at)
			for _, test := range onFields {
				if !slices.Contains(candidates, test.owner) {
					candidates = append(candidates, test.owner)
				}
			}
			for _, i := range candidates {
				if w, ok := conditions[i].test(at); ok {
					hits[i] = append(hits[i], hit{row, w})
				}
			}
			at.triggered = candidates
		}
	}
	filters := filtersFor(onFields)
	admits := func(raw []byte) bool {
		return slices.ContainsFunc(filters, func(f needle.Filter) bool { return f.Admits(raw) }) || scanner.literals.mayTrigger(raw)
	}
	audit := sel.And(s.selection(model.Term(model.KeyComponent, "audit"))) // its text is put together from fields
	err := sel.AndNot(audit).Sift(s.ctx, admits, newVisitor)
	if err == nil && audit.Len() > 0 {
		err = audit.Sift(s.ctx, func([]byte) bool { return true }, newVisitor)
	}
	if err != nil {
		return nil, err
	}
	all, errs := make([][]hit, len(conditions)), make([]error, len(conditions))
	err = s.inParallel(len(conditions), func(_ *cursor, i int) {
		for _, part := range parts {
			all[i] = append(all[i], part[i]...)
		}
		slices.SortFunc(all[i], func(a, b hit) int { return cmp.Compare(a.row, b.row) })
		all[i], errs[i] = s.addBare(all[i], sel, scanner.bare[i])
	})
	hits := hitsByCondition{}
	for i, c := range conditions {
		hits[c] = all[i]
	}
	return hits, cmp.Or(err, cmp.Or(errs...))
}

// fieldTest is a bare alternative that asks only for a field. Such a field is common, so it is
// tested in the same pass as the literals, rather than decoding its records twice.
type fieldTest struct {
	field string
	owner int
}

func (s *scanner) takeFieldTests() (tests []fieldTest) {
	for i := range s.bare {
		s.bare[i] = slices.DeleteFunc(s.bare[i], func(c *condition) bool {
			if c.field != "" {
				tests = append(tests, fieldTest{c.field, i})
			}
			return c.field != ""
		})
	}
	return tests
}

// filtersFor admits the records that may have one of the fields. A search for err also finds error.
func filtersFor(tests []fieldTest) (filters []needle.Filter) {
	for _, test := range tests {
		if !slices.ContainsFunc(tests, func(other fieldTest) bool {
			return other.field != test.field && strings.Contains(test.field, other.field)
		}) {
			filters = append(filters, needle.Holding(strings.Split(test.field, ".")))
		}
	}
	return filters
}

// addBare adds the hits of alternatives that only the index can find.
func (s *session) addBare(hits []hit, sel *index.Selection, alternatives []*condition) ([]hit, error) {
	for _, c := range alternatives {
		rows, err := sel.Select(s.ctx, c.query)
		if err != nil {
			return nil, err
		}
		merged, w := make([]hit, 0, len(hits)+rows.Len()), c.allLeaves()
		for row := range rows.Rows() {
			for len(hits) > 0 && hits[0].row <= row {
				merged, hits = append(merged, hits[0]), hits[1:]
			}
			if len(merged) == 0 || merged[len(merged)-1].row != row {
				merged = append(merged, hit{row, w})
			}
		}
		hits = append(merged, hits...)
	}
	return hits, nil
}

// boundOf joins the conditions' bounds, with the terms on one key as one term, which is one pass over a column.
func boundOf(conditions []*condition) model.Query {
	var bounds []model.Query
	var add func(model.Query)
	add = func(q model.Query) {
		if q.Op == model.OpOr {
			for _, arg := range q.Args {
				add(arg)
			}
			return
		}
		same := slices.IndexFunc(bounds, func(b model.Query) bool { return b.Op == model.OpTerm && b.Key == q.Key })
		if q.Op == model.OpTerm && same >= 0 {
			bounds[same].Values = distinct(slices.Concat(bounds[same].Values, q.Values))
		} else {
			bounds = append(bounds, q)
		}
	}
	for _, c := range conditions {
		add(c.bound())
	}
	return model.Or(bounds...)
}

// distinct drops the repeats in list, in place, and keeps the order.
func distinct[T comparable](list []T) []T {
	seen := make(map[T]bool)
	return slices.DeleteFunc(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
