package analyze

import (
	"slices"
	"time"

	"braid/index"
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
	s.literals.find(at.record().Message, note)
	s.literals.find(at.record().Raw, note)
	return at.triggered
}

// first returns the first condition that holds for the cursor's record, or nil.
func (s *scanner) first(at *cursor) *condition {
	if len(s.conditions) == 0 {
		return nil
	}
	triggered := s.search(at)
	for i, c := range s.conditions {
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
	audit := sel.And(s.selection(model.Term(model.KeyComponent, "audit"))) // its text is put together from fields
	sifted, err := sel.Sift(s.ctx, scanner.literals.mayTrigger)
	if err != nil {
		return nil, err
	}
	rows := slices.AppendSeq(make([]index.Row, 0, sifted.Len()), sifted.Or(audit).Rows())
	parts := make([][][]hit, (len(rows)+rowsPerTask-1)/rowsPerTask)
	err = s.inParallel(len(parts), func(at *cursor, part int) {
		parts[part] = make([][]hit, len(conditions))
		for _, row := range rows[part*rowsPerTask : min(len(rows), (part+1)*rowsPerTask)] {
			for _, i := range scanner.search(at.moveTo(row)) {
				if w, ok := conditions[i].test(at); ok {
					parts[part][i] = append(parts[part][i], hit{row, w})
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	all := hitsByCondition{}
	column := make([][]hit, len(parts))
	for i, c := range conditions {
		for part := range parts {
			column[part] = parts[part][i]
		}
		if all[c], err = s.addBare(slices.Concat(column...), sel, scanner.bare[i]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// addBare adds the hits of alternatives that only the index can find.
func (s *session) addBare(hits []hit, sel *index.Selection, alternatives []*condition) ([]hit, error) {
	for _, c := range alternatives {
		rows, err := sel.Select(s.ctx, c.query)
		if err != nil {
			return nil, err
		}
		sel = sel.AndNot(rows)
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

// sighting is a hit with its header and the values that a rule tells hits apart by.
type sighting struct {
	hit
	time       time.Time
	began      time.Time // before time, for an event that stands for many
	pod        int
	per, group string // keys
	weight     int    // how many times it happened: an event carries its count
	isEvent    bool
	exception  *condition // what turned it away
}

// sight calls look for each hit, on every core, and keeps the sightings that it approves.
func (s *session) sight(hits []hit, look func(*cursor, *sighting) bool) ([]sighting, error) {
	const hitsPerTask = rowsPerTask / 8
	parts := make([][]sighting, (len(hits)+hitsPerTask-1)/hitsPerTask)
	err := s.inParallel(len(parts), func(at *cursor, part int) {
		var seen sighting
		for _, h := range hits[part*hitsPerTask : min(len(hits), (part+1)*hitsPerTask)] {
			header := s.ix.Header(h.row)
			seen = sighting{hit: h, time: header.Time, began: header.Time, pod: header.Pod, weight: 1, isEvent: header.Component == eventsComponent}
			if look(at.moveTo(h.row), &seen) {
				parts[part] = append(parts[part], seen)
			}
		}
	})
	return slices.Concat(parts...), err
}

const eventsComponent = "events"

// distinct drops the repeats in list, in place, and keeps the order.
func distinct[T comparable](list []T) []T {
	seen := make(map[T]bool)
	return slices.DeleteFunc(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
