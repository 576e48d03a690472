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

// scanner tests a record against many conditions at the cost of one search of its message.
type scanner struct {
	conditions  []*condition
	literals    literalSet
	searched    map[*condition]bool
	untriggered []untriggered
}

// untriggered is a condition that some records can meet without holding any literal.
type untriggered struct {
	owner int
	rows  *index.Selection
}

const noOwner = -1

func (s *session) newScanner(sel *index.Selection, conditions []*condition) (*scanner, error) {
	scanner := &scanner{conditions: conditions, searched: map[*condition]bool{}}
	for i, c := range conditions {
		alternatives := []*condition{c}
		if c.query.Op == model.OpOr {
			alternatives = c.args
		}
		var bare []model.Query
		for _, alternative := range alternatives {
			triggers, ok := alternative.triggers()
			if !ok {
				bare, triggers = append(bare, alternative.query), nil
			}
			scanner.enter(alternative, i, triggers)
		}
		if len(bare) > 0 {
			rows, err := sel.Select(s.ctx, model.Or(bare...))
			if err != nil {
				return nil, err
			}
			scanner.untriggered = append(scanner.untriggered, untriggered{i, rows})
		}
	}
	return scanner, nil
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

// scanTask is what one goroutine needs to scan.
type scanTask struct {
	*scanner
	at         *cursor
	candidates []int
}

func (t *scanTask) note(leaf *condition, owner int) {
	if !slices.Contains(t.at.found, leaf) {
		t.at.found = append(t.at.found, leaf)
		if owner != noOwner && !slices.Contains(t.candidates, owner) {
			t.candidates = append(t.candidates, owner)
		}
	}
}

func (t *scanTask) test(row index.Row, hits [][]hit) {
	t.at.moveTo(row)
	t.at.found, t.candidates = t.at.found[:0], t.candidates[:0]
	for _, u := range t.untriggered {
		if u.rows.Contains(row) {
			t.candidates = append(t.candidates, u.owner)
		}
	}
	t.literals.find(t.at.record().Message, t.note)
	t.literals.find(t.at.record().Raw, t.note)
	for _, i := range t.candidates {
		if w, ok := t.conditions[i].test(t.at); ok {
			hits[i] = append(hits[i], hit{row, w})
		}
	}
}

// scan finds the hits of the conditions in sel. It reads only the records whose headers and bytes allow one.
func (s *session) scan(sel *index.Selection, conditions []*condition) (hitsByCondition, error) {
	conditions = distinct(slices.DeleteFunc(slices.Clone(conditions), func(c *condition) bool { return c == nil }))
	if len(conditions) == 0 {
		return nil, nil
	}
	sel = sel.And(s.selection(boundOf(conditions)))
	scanner, err := s.newScanner(sel, conditions)
	if err != nil {
		return nil, err
	}
	audit := sel.And(s.selection(model.Term(model.KeyComponent, "audit"))) // its text is put together from fields
	if sel, err = sel.Sift(s.ctx, scanner.literals.mayTrigger); err != nil {
		return nil, err
	}
	sel = sel.Or(audit)
	for _, u := range scanner.untriggered {
		sel = sel.Or(u.rows)
	}
	rows := slices.AppendSeq(make([]index.Row, 0, sel.Len()), sel.Rows())
	parts := make([][][]hit, (len(rows)+rowsPerTask-1)/rowsPerTask)
	err = s.inParallel(len(parts), func(at *cursor, part int) {
		task := scanTask{scanner: scanner, at: at}
		at.searched = scanner.searched
		parts[part] = make([][]hit, len(conditions))
		for _, row := range rows[part*rowsPerTask : min(len(rows), (part+1)*rowsPerTask)] {
			task.test(row, parts[part])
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
		all[c] = slices.Concat(column...)
	}
	return all, nil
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
