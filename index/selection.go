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
	return (*Selection)(narrowed), err
}

// Index is the index that s selects from.
func (s *Selection) Index() *Index { return indexOf(s.set().Table()) }

// Warnings lists the values of the query that name nothing in the bundle.
func (s *Selection) Warnings() []string { return s.set().Warnings() }

// Len is the number of rows.
func (s *Selection) Len() int { return s.set().Len() }

// Row returns the i-th row, from 0.
func (s *Selection) Row(i int) Row { return s.set().Row(i) }

// Rank is how many of the rows are before row.
func (s *Selection) Rank(row Row) int { return s.set().Rank(row) }

// Contains reports whether row is selected.
func (s *Selection) Contains(row Row) bool { return s.set().Contains(row) }

// Next returns the first row after row, which may be -1.
func (s *Selection) Next(row Row) (Row, bool) { return s.set().Next(row) }

// Prev returns the last row before row, which may be Index.Len.
func (s *Selection) Prev(row Row) (Row, bool) { return s.set().Prev(row) }

// Rows yields the rows in time order.
func (s *Selection) Rows() iter.Seq[Row] { return s.set().Rows() }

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

// Facet is something to group records by.
type Facet = columns.Facet

// The facets.
const (
	ByNothing   = columns.ByNothing // one group, named ""
	ByNode      = columns.ByNode
	ByComponent = columns.ByComponent // "program"
	BySubsystem = columns.BySubsystem // "program/subsystem", or "program" where there is none
	ByNamespace = columns.ByNamespace
	ByContainer = columns.ByContainer
	BySource    = columns.BySource
	ByPod       = columns.ByPod // what each Pod.Query selects, so a record about two pods is in both groups
)

// Group is the records of a selection that share one value of a facet: its Name ("" where unknown), for ByPod
// the Pod's index, how many Records there are and of which Severities, and the First and Last of their times.
type Group = columns.Group

// Groups counts s by a facet in one pass. Groups are sorted by name, and none is empty.
func (s *Selection) Groups(by Facet) []Group { return s.set().Groups(by) }

// Bin counts the Records, Warnings and Errors (with fatals) of one stretch of time.
type Bin = columns.Bin

// Histogram counts s in equal bins from first to last inclusive, for each node ("" for none).
func (s *Selection) Histogram(first, last time.Time, bins int) map[string][]Bin {
	return s.set().Histogram(first, last, bins)
}
