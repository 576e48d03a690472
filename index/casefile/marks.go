package casefile

import (
	"cmp"
	"slices"

	"braid/index"
	"braid/index/casefile/internal/state"
	"braid/index/export"
)

// Marks lists the marked records that ix holds, with their notes, in time order.
func (c *Case) Marks(ix *index.Index) []export.Mark {
	var marks []export.Mark
	for _, mark := range c.state.Marks {
		if row, found := ix.Find(mark.Anchor()); found {
			marks = append(marks, export.Mark{Row: row, Note: mark.Note})
		}
	}
	slices.SortStableFunc(marks, func(a, b export.Mark) int { return cmp.Compare(a.Row, b.Row) })
	return marks
}

// Annotator returns a function that marks the record and sets its note. A note that another
// process writes between the two calls is kept beside the new one.
func (c *Case) Annotator(ix *index.Index, row index.Row) func(note string) {
	seen := c.markAt(ix, row)
	return func(note string) {
		c.editWork(func(st *state.State) { st.Annotate(seen.Place, seen.Note, note) })
	}
}

// Unmarker is Annotator for removing the record's mark and note.
func (c *Case) Unmarker(ix *index.Index, row index.Row) func() {
	seen := c.markAt(ix, row)
	return func() { c.editWork(func(st *state.State) { st.Unmark(seen.Place, seen.Note) }) }
}

func (c *Case) markAt(ix *index.Index, row index.Row) state.Mark {
	for _, mark := range c.state.Marks {
		if at, found := ix.Find(mark.Anchor()); found && at == row {
			return mark
		}
	}
	return state.Mark{Place: state.PlaceOf(ix.Anchor(row))}
}
