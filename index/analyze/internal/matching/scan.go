package matching

import (
	"cmp"
	"slices"

	"braid/index"
	"braid/index/internal/columns"
	"braid/index/internal/match"
)

// Scan finds the matches of many rules in one pass, and takes their values while each record is decoded.
type Scan struct {
	queries []*match.Query
	targets []target
}

type target struct {
	read func(*Cursor, *Facts, Claims)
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

// Add asks for a query's matches. read, which may be nil, fills in each one's facts while the cursor is on
// its record, on any goroutine. done gets them all, in time order, before Run returns.
func (sc *Scan) Add(q *match.Query, read func(*Cursor, *Facts, Claims), done func([]Match)) {
	sc.add(q, target{read: read, done: done})
}

func (sc *Scan) add(q *match.Query, t target) {
	if q != nil {
		sc.queries, sc.targets = append(sc.queries, q), append(sc.targets, t)
	}
}

// Run scans the records of sel.
func (sc *Scan) Run(s *Session, sel *index.Selection) error {
	var parts [][]blocks // by goroutine and query
	err := s.evaluator.Scan((*columns.Selection)(sel), sc.queries, func(c *match.Cursor) func([]match.Hit) {
		at, found, shared := s.wrap(c), make([]blocks, len(sc.queries)), new(recentFacts)
		var facts Facts
		parts = append(parts, found)
		return func(hits []match.Hit) {
			var claims Claims
			for _, hit := range hits {
				t := &sc.targets[hit.Query]
				facts = Facts{Witness: hit.Witness, Times: 1}
				if t.read != nil {
					t.read(at, &facts, claims)
				}
				found[hit.Query].add(shared.match(at, hit.Query, &facts))
				claims = Claims{claims.Harmless || t.role == harmlessRole, claims.Known || t.role == knownRole && !facts.Ignored}
			}
		}
	})
	if err != nil {
		return cmp.Or(s.Err(), err)
	}
	all := make([][]Match, len(sc.queries))
	err = s.Each(len(all), func(_ *Cursor, i int) {
		var lists [][]Match
		for _, part := range parts {
			lists, part[i] = append(lists, part[i]...), nil
		}
		all[i] = Merge(lists...)
	})
	for i, t := range sc.targets {
		t.done(all[i])
	}
	return err
}

// blocks is a list that grows without leaving copies of itself for the collector.
type blocks [][]Match

func (b *blocks) add(m Match) {
	const largest = 8 << 10
	if n := len(*b); n == 0 || len((*b)[n-1]) == cap((*b)[n-1]) {
		*b = append(*b, make([]Match, 0, min(16<<min(n, 10), largest)))
	}
	last := &(*b)[len(*b)-1]
	*last = append(*last, m)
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
