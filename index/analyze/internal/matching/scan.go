package matching

import (
	"cmp"
	"slices"
	"time"

	"braid/index"
	"braid/index/internal/columns"
	"braid/index/internal/match"
)

// Match is a record that a rule's query selects.
type Match struct {
	Row        index.Row
	Witness    match.Witness
	Per, Group string // keys of its values, where the rule has them
	Subject    *Subject
	Exception  *match.Query  // what turned it away, if anything did
	Times      int           // how often it happened: an event can stand for many
	Earlier    time.Duration // from the first of those to the record
	OfAnother  bool          // a controller wrote it, of a pod that is not its own
	Ignored    bool          // it is no evidence, whatever else happened
}

// Rows lists the rows of matches.
func Rows(matches []Match) []index.Row {
	rows := make([]index.Row, len(matches))
	for i, m := range matches {
		rows[i] = m.Row
	}
	return rows
}

// SortMatches puts matches in time order.
func SortMatches(matches []Match) {
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Compare(a.Row, b.Row) })
}

// Scan finds the matches of many rules in one pass, and takes their values while each record is decoded.
type Scan struct {
	queries []*match.Query
	targets []target
}

type target struct {
	read func(*Cursor, *Match, Claims)
	done func([]Match)
	role role
}

// Claims says what the queries that were added earlier have made of a record.
type Claims struct {
	Harmless bool // it is noise at any time
	Known    bool // a rule that is no fallback takes it
}

type role uint8

const (
	plainRole role = iota
	harmlessRole
	knownRole
)

// Add asks for a query's matches. read, which may be nil, fills in each while the cursor is on
// its record, on any goroutine. done gets them all, in time order, before Run returns.
func (sc *Scan) Add(q *match.Query, read func(*Cursor, *Match, Claims), done func([]Match)) {
	sc.add(q, target{read: read, done: done})
}

func (sc *Scan) add(q *match.Query, t target) {
	if q != nil {
		sc.queries, sc.targets = append(sc.queries, q), append(sc.targets, t)
	}
}

// Run scans the records of sel.
func (sc *Scan) Run(s *Session, sel *index.Selection) error {
	var parts [][][]Match // by goroutine and query
	err := s.evaluator.Scan((*columns.Selection)(sel), sc.queries, func(c *match.Cursor) func([]match.Hit) {
		at, found := s.wrap(c), make([][]Match, len(sc.queries))
		parts = append(parts, found)
		return func(hits []match.Hit) {
			var claims Claims
			for _, hit := range hits {
				t, list := &sc.targets[hit.Query], append(found[hit.Query], Match{Row: at.Row(), Witness: hit.Witness, Times: 1})
				if found[hit.Query] = list; t.read != nil {
					t.read(at, &list[len(list)-1], claims)
				}
				claims = Claims{claims.Harmless || t.role == harmlessRole, claims.Known || t.role == knownRole && !list[len(list)-1].Ignored}
			}
		}
	})
	if err != nil {
		return cmp.Or(s.Err(), err)
	}
	all := make([][]Match, len(sc.queries))
	err = s.Each(len(all), func(_ *Cursor, i int) {
		for _, part := range parts {
			all[i], part[i] = append(all[i], part[i]...), nil
		}
		SortMatches(all[i])
	})
	for i, t := range sc.targets {
		t.done(all[i])
	}
	return err
}

// Distinct drops the repeats in list, in place, and keeps the order.
func Distinct[T comparable](list []T) []T {
	seen := make(map[T]bool)
	return slices.DeleteFunc(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
