package matching

import (
	"cmp"
	"slices"
	"time"

	"braid/index"
	"braid/index/internal/format/stamp"
	"braid/index/internal/match"
)

// Match is a record that a rule's query selects. A bundle can have millions, so it is small, and shares its Facts.
type Match struct {
	Row   index.Row
	nanos int64
	*Facts
}

// Facts are what a rule read from a record. Many matches have the same, so nothing changes them after the scan.
type Facts struct {
	Witness    match.Witness
	Per, Group string // keys of its values, where the rule has them
	Subject    *Subject
	Exception  *match.Query  // what turned it away, if anything did
	Times      int           // how often it happened: an event can stand for many
	Earlier    time.Duration // from the first of those to the record
	OfAnother  bool          // a controller wrote it, of a pod that is not its own
	Ignored    bool          // it is no evidence, whatever else happened

	place *index.Header // with no time
}

// MatchAt makes a match of a row that no scan found.
func MatchAt(ix *index.Index, row index.Row) Match {
	h := ix.Header(row)
	m := Match{row, stamp.Undated, &Facts{place: &h}}
	if !h.Time.IsZero() {
		m.nanos = stamp.Nanos(h.Time)
	}
	return m
}

// Time is the record's time, or zero.
func (m Match) Time() time.Time { return stamp.Time(m.nanos) }

// Place is the record's header, but for its time. Unlike Index.Header, it does not wait for memory.
func (m Match) Place() *index.Header { return m.place }

// Header is the record's header.
func (m Match) Header() index.Header {
	h := *m.place
	h.Time = m.Time()
	return h
}

// factsTable gives one goroutine's equal facts one address.
type factsTable struct {
	places map[match.Place]*index.Header
	facts  map[Facts]*Facts
	latest []*Facts // by query
}

func newFactsTable(queries int) *factsTable {
	return &factsTable{map[match.Place]*index.Header{}, map[Facts]*Facts{}, make([]*Facts, queries)}
}

func (t *factsTable) match(at *Cursor, query int, read *Facts) Match {
	place, nanos := at.Cursor.Place()
	if read.place = t.places[place]; read.place == nil {
		h := at.Header()
		h.Time = time.Time{}
		read.place, t.places[place] = &h, &h
	}
	facts := t.latest[query]
	if facts == nil || *facts != *read {
		if facts = t.facts[*read]; facts == nil {
			facts = new(*read)
			t.facts[*read] = facts
		}
		t.latest[query] = facts
	}
	return Match{at.Row(), nanos, facts}
}

// Rows lists the rows of matches.
func Rows(matches []Match) []index.Row {
	rows := make([]index.Row, len(matches))
	for i, m := range matches {
		rows[i] = m.Row
	}
	return rows
}

// Position returns the index of the first match at or after row, and whether that is the row's.
func Position(matches []Match, row index.Row) (int, bool) {
	return slices.BinarySearchFunc(matches, row, func(m Match, row index.Row) int { return cmp.Compare(m.Row, row) })
}

// Merge returns the matches of all the lists in time order. The result may be one of them, and must not be changed.
func Merge(lists ...[]Match) []Match {
	if len(lists) == 1 && slices.IsSortedFunc(lists[0], func(a, b Match) int { return cmp.Compare(a.Row, b.Row) }) {
		return slices.Clip(lists[0])
	}
	all := slices.Concat(lists...)
	keys := make([]uint64, len(all)) // plain numbers sort several times faster
	for i, m := range all {
		keys[i] = uint64(m.Row)<<32 | uint64(i)
	}
	slices.Sort(keys)
	sorted := make([]Match, len(all))
	for i, key := range keys {
		sorted[i] = all[uint32(key)]
	}
	return sorted
}
