package columns

import (
	"context"
	"iter"
	"sync"
	"time"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/format/stamp"
	"braid/index/internal/parallel"
	"braid/model"
)

// Selection is an immutable set of rows. Row, Rank, Contains, Next and Prev take microseconds at any size.
type Selection struct {
	table    *Table
	ids      bitset.Set    // for scanning the columns
	rows     bitset.Ranked // the same records, for moving through time
	warnings []string

	originTallies func() []tally
}

func (table *Table) newSelection(ids, rows bitset.Set) *Selection {
	s := &Selection{table: table, ids: ids, rows: bitset.NewRanked(rows)}
	s.originTallies = sync.OnceValue(func() []tally {
		return tallyBy(s, table.Origin, len(table.Origins))
	})
	return s
}

// SelectIDs returns the selection of a set of live ids, with what is to be said of the query that chose them.
func (table *Table) SelectIDs(ctx context.Context, ids bitset.Set, warnings []string) (*Selection, error) {
	rows := bitset.New(len(table.Order))
	err := parallel.Each(ctx, chunk.Count(table.Len()), func(_, n int) {
		for base := n * chunk.Size; base < min((n+1)*chunk.Size, len(table.Order)); base += bitset.WordBits {
			var word uint64
			for bit, id := range table.Order[base:min(base+bitset.WordBits, len(table.Order))] {
				word |= ids[id>>6] >> (id & 63) & 1 << (bit & 63)
			}
			rows[base/bitset.WordBits] = word
		}
	})
	if err != nil {
		return nil, err
	}
	s := table.newSelection(ids, rows)
	s.warnings = warnings
	return s, nil
}

// SelectRows selects the given rows, in any order.
func (table *Table) SelectRows(rows []Row) *Selection {
	ids, set := bitset.New(table.IDs), bitset.New(len(table.Order))
	for _, row := range rows {
		ids.Add(int(table.Order[row]))
		set.Add(int(row))
	}
	return table.newSelection(ids, set)
}

// SelectRange selects the rows from from to to-1, as far as there are any.
func (table *Table) SelectRange(from, to Row) *Selection {
	ids, rows := bitset.New(table.IDs), bitset.New(len(table.Order))
	for row := max(0, int(from)); row < min(int(to), len(table.Order)); row++ {
		ids.Add(int(table.Order[row]))
		rows.Add(row)
	}
	return table.newSelection(ids, rows)
}

// Table is the table that s selects from.
func (s *Selection) Table() *Table { return s.table }

// IDs returns the records by id. The caller must not change it.
func (s *Selection) IDs() bitset.Set { return s.ids }

// Warnings lists the values of the query that name nothing in the bundle.
func (s *Selection) Warnings() []string { return s.warnings }

// Len is the number of rows.
func (s *Selection) Len() int { return s.rows.Len() }

// Row returns the i-th row, from 0.
func (s *Selection) Row(i int) Row { return Row(s.rows.Select(i)) }

// Rank is how many of the rows are before row.
func (s *Selection) Rank(row Row) int { return s.rows.Rank(int(row)) }

// Contains reports whether row is selected.
func (s *Selection) Contains(row Row) bool {
	return 0 <= row && int(row) < s.table.Len() && s.rows.Has(int(row))
}

// Next returns the first row after row, which may be -1.
func (s *Selection) Next(row Row) (Row, bool) {
	if i := s.Rank(row + 1); i < s.Len() {
		return s.Row(i), true
	}
	return 0, false
}

// Prev returns the last row before row, which may be Table.Len.
func (s *Selection) Prev(row Row) (Row, bool) {
	if i := s.Rank(row); i > 0 {
		return s.Row(i - 1), true
	}
	return 0, false
}

// Rows yields the rows in time order.
func (s *Selection) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for row := range s.rows.Between(0, s.table.Len()) {
			if !yield(Row(row)) {
				return
			}
		}
	}
}

// And selects the rows of both. The two must be of one Table.
func (s *Selection) And(o *Selection) *Selection {
	return s.table.newSelection(s.ids.And(o.ids), s.rows.And(o.rows.Set))
}

// Or selects the rows of either.
func (s *Selection) Or(o *Selection) *Selection {
	return s.table.newSelection(s.ids.Or(o.ids), s.rows.Or(o.rows.Set))
}

// AndNot selects the rows of s that o lacks.
func (s *Selection) AndNot(o *Selection) *Selection {
	return s.table.newSelection(s.ids.AndNot(o.ids), s.rows.AndNot(o.rows.Set))
}

func (s *Selection) dated() int { return s.Rank(s.table.rowAt(stamp.Undated)) }

func (s *Selection) timeAt(i int) time.Time {
	return stamp.Time(s.table.Time.At(s.table.Order[s.Row(i)]))
}

// Span returns the times of the first and last dated records, which are zero when there are none.
func (s *Selection) Span() (first, last time.Time) {
	if n := s.dated(); n > 0 {
		return s.timeAt(0), s.timeAt(n - 1)
	}
	return first, last
}

// UsualSpan is Span without a few wild stamps at either end: those of the outer hundredth that
// lie more than a day, and more than three times its length, from the span of the rest.
func (s *Selection) UsualSpan() (first, last time.Time) {
	n := s.dated()
	if n == 0 {
		return first, last
	}
	// A condition can have held for years, so state records from before all others count only if they are near.
	lead := 0
	for lead < n && s.table.Header(s.Row(lead)).Kind == model.KindState {
		lead++
	}
	if lead == n {
		lead = 0
	}
	outer := min(max(2, (n-lead)/100), (n-lead-1)/3)
	first, last = s.timeAt(lead+outer), s.timeAt(n-1-outer)
	const year = 365 * 24 * time.Hour
	fence := max(24*time.Hour, 3*min(last.Sub(first), 50*year))
	from, to := s.Rank(s.table.RowAt(first.Add(-fence))), s.Rank(s.table.RowAt(last.Add(fence)))
	if from < lead {
		from = s.Rank(s.table.RowAt(s.timeAt(lead).Add(-max(time.Hour, last.Sub(first)))))
	}
	return s.timeAt(from), s.timeAt(to - 1)
}
