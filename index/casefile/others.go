package casefile

import (
	"fmt"

	"braid/index"
	"braid/index/casefile/internal/state"
	"braid/index/internal/columns"
	"braid/model/figure"
)

func tableOf(ix *index.Index) *columns.Table { return (*columns.Handle)(ix).Table() }

// findOthers keeps, of the other files in the state folder, those that bear on this bundle.
func (c *Case) findOthers(own state.Store) {
	c.others = nil
	finder, sources := newFinder(c.ix), c.sources()
	for store, saved := range own.Others() {
		found := 0
		for _, mark := range saved.Marks {
			if _, ok := finder.find(mark, foreign); ok {
				found++
			}
		}
		f := &file{State: saved, store: &store}
		f.sameBundle = found > 0 && found == len(saved.Marks) || saved.Sources.Overlap(sources)
		if found > 0 || f.sameBundle {
			c.others = append(c.others, f)
		}
		if saved.Version == 1 && c.own.Version == 0 && len(c.own.Queries) == 0 && (f.sameBundle || finder.holds(saved.Position)) {
			c.inheritVisit(saved)
		}
	}
}

// inheritVisit is for a bundle whose fingerprint has changed since version 1, because braid now reads more of its files.
func (c *Case) inheritVisit(old state.State) {
	c.own.edit(func(st *state.State) {
		if st.Query == "" && st.Position == nil && st.Queries == nil && st.Searches == nil {
			st.Query, st.Position, st.Queries, st.Searches = old.Query, old.Position, old.Queries, old.Searches
		}
	})
}

// describeOldMarks migrates marks of version 1, which say only where their records are. It warns of those that
// are lost to this bundle: the first release took some files for logs that are not.
func (c *Case) describeOldMarks() (warnings []string) {
	finder := newFinder(c.ix)
	for _, f := range c.files() {
		var lost []state.Mark
		for _, mark := range f.Marks {
			if mark.Record != (state.Record{}) {
				continue
			}
			if row, found := finder.find(mark, foreign); found {
				mark.Record = finder.describe(row)
				f.edit(func(st *state.State) { st.Describe(mark) })
			} else {
				lost = append(lost, mark)
			}
		}
		if len(lost) > 0 && (f == &c.own || 2*len(lost) <= len(f.Marks)) {
			warnings = append(warnings, fmt.Sprintf("%s, such as one in %s, had no record among those read; the notes are kept in %s",
				figure.Plural(len(lost), "saved mark"), lost[0].Source, f.store.Path()))
		}
	}
	return warnings
}

func (c *Case) sources() state.Sources { return state.SourcesOf(tableOf(c.ix).Contents()) }

// ofThisBundle lists the files whose summary and choices hold here.
func (c *Case) ofThisBundle() []*file {
	files := []*file{&c.own}
	for _, f := range c.others {
		if f.sameBundle {
			files = append(files, f)
		}
	}
	return files
}

// editCase changes what is about the bundle as a whole. In the case's own file it notes which logs the
// bundle has, by which another copy will know it.
func (c *Case) editCase(f *file, edit func(*state.State)) {
	f.editWork(edit)
	if f == &c.own && c.ix != nil {
		sources := c.sources()
		f.edit(func(st *state.State) { st.Sources = sources })
	}
}
