package index

import (
	"context"

	"braid/model"
)

// Patterns is the column that groups records by template. Patterns are numbered from 0 in the
// order of their first records; the number holds for one Index, the ID for every bundle.
type Patterns struct{}

// Patterns fills the column on first use. A fill that was cancelled starts again on the next call.
func (ix *Index) Patterns(ctx context.Context) (*Patterns, error) { panic("api") }

// Len is the number of patterns.
func (p *Patterns) Len() int { panic("api") }

// Of returns the number of a record's pattern.
func (p *Patterns) Of(row Row) int { panic("api") }

// ID is what pattern: takes to select pattern n.
func (p *Patterns) ID(n int) string { panic("api") }

// Template is the message of pattern n, on one line, with its variable parts masked.
func (p *Patterns) Template(n int) string { panic("api") }

// PatternID returns the ID of one record's pattern without filling the column.
func PatternID(r *model.Record) string { panic("api") }

// patternRows selects the records of the patterns, and lists the IDs that name none.
func (ix *Index) patternRows(ctx context.Context, ids []string) (sel *Selection, unknown []string, err error) {
	panic("api")
}
