package casefile

import (
	"maps"
	"slices"

	"braid/index"
	"braid/index/casefile/internal/state"
	"braid/index/export"
)

// placedMark is a mark that was found. One record can have several: from two files, or from a slice.
type placedMark struct {
	state.Mark
	file *file // nil for one that came in a slice
}

func (c *Case) placeMarks(ix *index.Index) map[index.Row][]placedMark {
	finder, placed := newFinder(ix), map[index.Row][]placedMark{}
	for _, f := range c.files() {
		for _, mark := range f.Marks {
			if row, found := finder.find(mark, provenance(f == &c.own)); found {
				placed[row] = append(placed[row], placedMark{mark, f})
			}
		}
	}
	for _, exported := range finder.table.Marks {
		row, found := finder.table.RowOf(exported.ID)
		mark := state.Mark{Note: exported.Note, Record: finder.describeID(exported.ID)}
		if found && !c.isSuperseded(mark.Digest()) {
			placed[index.Row(row)] = append(placed[index.Row(row)], placedMark{mark, nil})
		}
	}
	return placed
}

// isSuperseded reports whether the user has removed or rewritten something that came in a slice.
func (c *Case) isSuperseded(digest string) bool {
	return slices.ContainsFunc(c.files(), func(f *file) bool { return slices.Contains(f.Superseded, digest) })
}

// Marks lists the marked records that ix holds, with their notes, in time order.
func (c *Case) Marks(ix *index.Index) []export.Mark {
	var marks []export.Mark
	placed := c.placeMarks(ix)
	for _, row := range slices.Sorted(maps.Keys(placed)) {
		note := ""
		for _, mark := range placed[row] {
			note = state.Join(note, mark.Note, state.NoteSeparator)
		}
		marks = append(marks, export.Mark{Row: row, Note: note})
	}
	return marks
}

// Annotator returns a function that marks the record and sets its note. A note that another
// process writes between the two calls is kept beside the new one.
func (c *Case) Annotator(ix *index.Index, row index.Row) func(note string) {
	seen := c.placeMarks(ix)[row]
	kept := placedMark{state.Mark{Place: state.PlaceOf(ix.Anchor(row)), Record: newFinder(ix).describe(row)}, &c.own}
	if len(seen) > 0 && seen[0].file != nil {
		kept, seen = seen[0], seen[1:]
	}
	return func(note string) {
		kept.file.editWork(func(st *state.State) { st.Annotate(kept.Mark, note) })
		c.remove(seen, kept.file)
	}
}

// Unmarker is Annotator for removing the record's mark and note.
func (c *Case) Unmarker(ix *index.Index, row index.Row) func() {
	seen := c.placeMarks(ix)[row]
	return func() { c.remove(seen, &c.own) }
}

// remove takes marks out of their files. A slice is never changed, so the file by says that its mark is gone.
func (c *Case) remove(marks []placedMark, by *file) {
	for _, mark := range marks {
		if mark.file == nil {
			by.editWork(func(st *state.State) { st.Supersede(mark.Digest()) })
		} else {
			mark.file.editWork(func(st *state.State) { st.Unmark(mark.Mark) })
		}
	}
}
