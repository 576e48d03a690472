package index

import (
	"context"

	"braid/index/internal/columns"
	"braid/index/internal/pattern"
	"braid/model"
)

// Patterns is the column that groups records by template. Patterns are numbered from 0 in the
// order of their first records; the number holds for one Index, the ID for every bundle.
type Patterns columns.Patterns

// Patterns fills the column on first use. A fill that was cancelled starts again on the next call.
func (ix *Index) Patterns(ctx context.Context) (*Patterns, error) {
	p, err := ix.table().Patterns(ctx)
	return (*Patterns)(p), err
}

// Len is the number of patterns.
func (p *Patterns) Len() int { return (*columns.Patterns)(p).Len() }

// Of returns the number of a record's pattern.
func (p *Patterns) Of(row Row) int { return (*columns.Patterns)(p).Of(columns.Row(row)) }

// ID is what pattern: takes to select pattern n.
func (p *Patterns) ID(n int) string { return (*columns.Patterns)(p).ID(n) }

// Template is the message of pattern n, on one line, with its variable parts masked.
func (p *Patterns) Template(n int) string { return (*columns.Patterns)(p).Template(n) }

// PatternID returns the ID of one record's pattern without filling the column.
func PatternID(r *model.Record) string { return pattern.ID(pattern.Append(nil, r)) }
