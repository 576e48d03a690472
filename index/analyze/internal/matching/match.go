package matching

import (
	"cmp"
	"slices"
	"time"

	"braid/index"
	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/match"
	"braid/index/internal/scan"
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

	Place columns.Place
	table *columns.Table
}

// MatchAt makes a match of a row that no scan found.
func MatchAt(ix *index.Index, row index.Row) Match {
	table := (*columns.Handle)(ix).Table()
	place, nanos := table.PlaceOf(table.Order[row])
	return Match{row, nanos, &Facts{Place: place, table: table}}
}

// Time is the record's time, or zero.
func (m Match) Time() time.Time { return stamp.Time(m.nanos) }

// Header is the record's header. Unlike Index.Header, it seldom waits for memory.
func (m Match) Header() index.Header { return index.Header(m.table.HeaderAt(m.Place, m.nanos)) }

// recentFacts lets most of one goroutine's equal facts have one address.
type recentFacts [1 << 14]*Facts

func (r *recentFacts) match(at *Cursor, query int, read *Facts) Match {
	place, nanos := at.Place()
	read.Place, read.table = place, at.table
	hash := scan.Mix(uint64(query)<<32|uint64(place.Pod), uint64(place.Origin)<<32|uint64(len(read.Per)<<16+len(read.Group)))
	slot := &r[hash%uint64(len(r))]
	if *slot == nil || **slot != *read {
		*slot = new(*read)
	}
	return Match{at.Row(), nanos, *slot}
}

// Alike calls visit with the cursor on one match of each set that has the same Facts, and so the same header and subject, and the set's size.
func (c *Cursor) Alike(matches []Match, visit func(count int)) {
	type set struct{ first, count int }
	var sets []set
	numbers := map[*Facts]int{}
	for i, m := range matches {
		n, seen := numbers[m.Facts]
		if !seen || m.OfAnother { // which pod a controller speaks of is not among the facts
			n, sets = len(sets), append(sets, set{first: i})
			numbers[m.Facts] = n
		}
		sets[n].count++
	}
	for _, s := range sets {
		c.On(matches[s.first])
		visit(s.count)
	}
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

// Seeker returns a function that gives the facts of a row's match, or nil. It is quick for rows that come in order.
func Seeker(matches []Match) func(index.Row) *Facts {
	next := 0 // the first match at or after the last row asked for
	return func(row index.Row) *Facts {
		if next > 0 && matches[next-1].Row >= row {
			next = 0
		}
		reach := 1
		for next+reach < len(matches) && matches[next+reach-1].Row < row {
			next, reach = next+reach, reach*2
		}
		i, found := Position(matches[next:min(len(matches), next+reach)], row)
		if next += i; found {
			return matches[next].Facts
		}
		return nil
	}
}

// Merge returns the matches of all the lists in time order. The result may be one of them, and must not be changed.
func Merge(lists ...[]Match) []Match {
	if len(lists) == 1 && slices.IsSortedFunc(lists[0], func(a, b Match) int { return cmp.Compare(a.Row, b.Row) }) {
		return slices.Clip(lists[0])
	}
	starts := make([]int, len(lists)+1)
	for n, list := range lists {
		starts[n+1] = starts[n] + len(list)
	}
	// Plain numbers sort several times faster. Each holds a row, and its place among all the lists.
	keys := make([]uint64, 0, starts[len(lists)])
	for n, list := range lists {
		for i, m := range list {
			keys = append(keys, uint64(m.Row)<<32|uint64(starts[n]+i))
		}
	}
	slices.Sort(keys)
	sorted := make([]Match, len(keys))
	for i, key := range keys {
		place := int(uint32(key))
		n, _ := slices.BinarySearch(starts, place+1)
		sorted[i] = lists[n-1][place-starts[n-1]]
	}
	return sorted
}
