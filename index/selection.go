package index

import (
	"context"
	"iter"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/match"
	"braid/model"
)

// Selection is an immutable set of rows. Row, Rank, Contains, Next and Prev take microseconds at any size.
type Selection columns.Selection

func (s *Selection) set() *columns.Selection { return (*columns.Selection)(s) }

// Select narrows s to what q selects. Text is searched only within s.
func (s *Selection) Select(ctx context.Context, q model.Query) (*Selection, error) {
	narrowed, err := match.Select(ctx, s.set(), q)
	return (*Selection)(narrowed), publicError(err)
}

// Index is the index that s selects from.
func (s *Selection) Index() *Index { return indexOf(s.set().Table()) }

// Warnings lists the values of the query that name nothing in the bundle.
func (s *Selection) Warnings() []string { return s.set().Warnings() }

// Len is the number of rows.
func (s *Selection) Len() int { return s.set().Len() }

// Row returns the i-th row, from 0.
func (s *Selection) Row(i int) Row { return Row(s.set().Row(i)) }

// Rank is how many of the rows are before row.
func (s *Selection) Rank(row Row) int { return s.set().Rank(columns.Row(row)) }

// Contains reports whether row is selected.
func (s *Selection) Contains(row Row) bool { return s.set().Contains(columns.Row(row)) }

// Next returns the first row after row, which may be -1.
func (s *Selection) Next(row Row) (Row, bool) {
	next, ok := s.set().Next(columns.Row(row))
	return Row(next), ok
}

// Prev returns the last row before row, which may be Index.Len.
func (s *Selection) Prev(row Row) (Row, bool) {
	prev, ok := s.set().Prev(columns.Row(row))
	return Row(prev), ok
}

// Rows yields the rows in time order.
func (s *Selection) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		s.set().Rows()(func(row columns.Row) bool { return yield(Row(row)) })
	}
}

// And selects the rows of both. The two must be of one Index.
func (s *Selection) And(o *Selection) *Selection { return (*Selection)(s.set().And(o.set())) }

// Or selects the rows of either.
func (s *Selection) Or(o *Selection) *Selection { return (*Selection)(s.set().Or(o.set())) }

// AndNot selects the rows of s that o lacks.
func (s *Selection) AndNot(o *Selection) *Selection { return (*Selection)(s.set().AndNot(o.set())) }

// Span returns the times of the first and last dated records, which are zero when there are none.
func (s *Selection) Span() (first, last time.Time) { return s.set().Span() }

// UsualSpan is Span without a few wild stamps at either end.
func (s *Selection) UsualSpan() (first, last time.Time) { return s.set().UsualSpan() }
