package columns

import (
	"context"

	"braid/index"
)

// findCommon notes, for each role, the patterns that every one of its columns with records has.
func (l *layout) findCommon(ctx context.Context) (err error) {
	l.patterns, err = l.view.Index.Patterns(ctx)
	if err != nil {
		return err
	}
	l.common = map[string][]bool{}
	for _, columns := range l.roles() {
		// having[n] counts the columns so far that have pattern n, as long as all of them do.
		having, filled := make([]int32, l.patterns.Len()), int32(0)
		for _, c := range columns {
			for i := range c.records {
				if n := l.patterns.Of(c.rows.Row(i)); having[n] == filled {
					having[n]++
				}
				if i%cancelEvery == 0 && ctx.Err() != nil {
					return ctx.Err()
				}
			}
			filled += int32(min(1, c.records))
		}
		common := make([]bool, len(having))
		for n := range common {
			common[n] = filled > 1 && having[n] == filled
		}
		l.common[columns[0].role] = common
	}
	return nil
}

// isCommon reports whether a record is to be dimmed, since every column of its role says the same.
func (l *layout) isCommon(c *column, row index.Row) bool {
	return l.common != nil && l.common[c.role][l.patterns.Of(row)]
}

func (c *Columns) toggleDimming() {
	if c.dimming = !c.dimming; c.dimming {
		c.s.Say("Patterns that every column has are dimmed; what is bright sets a column apart.")
	}
}
