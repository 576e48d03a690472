package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"braid/index"
	"braid/index/export"
	"braid/model"
	"braid/ui/internal/state"
)

// memory is the saved state, and the changes to it that are not on disk yet: the bundle has no
// fingerprint while it loads, and a write can fail.
type memory struct {
	state.State
	store        *state.Store
	unsaved      []func(*state.State)
	unsavedMarks bool

	byRow  map[index.Row]state.Mark
	marked *index.Selection
}

func (s *Session) recall(ix *index.Index) {
	store, err := state.Open(ix.Fingerprint(), s.origin.Paths)
	var saved state.State
	var warnings []string
	if err == nil {
		saved, warnings, err = store.Load()
	}
	if err != nil {
		s.Warn("marks and notes will not be kept: " + err.Error())
		return
	}
	s.memory.State, s.memory.store = saved, &store
	for _, edit := range s.memory.unsaved {
		edit(&s.memory.State)
	}
	if !s.filter.touched && s.filter.query.IsEmpty() && !s.cursor.chosen {
		s.resume(ix, saved)
	}
	for _, warning := range warnings {
		s.Warn(warning)
	}
	s.flush()
}

func (s *Session) resume(ix *index.Index, saved state.State) {
	if q, err := model.ParseQuery(saved.Query); err == nil && !q.IsEmpty() {
		s.filter.query, s.filter.undo = q, []model.Query{{}}
		s.Say("The filter of your last visit is back; U clears it.")
	}
	if saved.Position != nil {
		if row, found := ix.Find(saved.Position.Anchor()); found {
			s.cursor.chosen, s.cursor.anchor, s.cursor.time = true, ix.Anchor(row), ix.Header(row).Time
		}
	}
}

// note changes the state in memory, and on disk with the next flush.
func (m *memory) note(edit func(*state.State)) {
	edit(&m.State)
	m.unsaved = append(m.unsaved, edit)
}

func (m *memory) write() error {
	if m.store == nil || len(m.unsaved) == 0 {
		return nil
	}
	merged, err := m.store.Update(func(st *state.State) {
		for _, edit := range m.unsaved {
			edit(st)
		}
	})
	if err == nil {
		m.State, m.unsaved, m.unsavedMarks = merged, nil, false
	}
	return err
}

func (s *Session) flush() {
	if err := s.memory.write(); err != nil {
		s.Fail(fmt.Errorf("marks and notes are not saved: %w", err))
	}
}

// Leave saves the filter and the position for the next visit. It fails only if marks or notes are lost.
func (s *Session) Leave() error {
	if s.Loaded() {
		query, chosen, place := s.View.Query.String(), s.cursor.chosen, state.PlaceOf(s.cursor.anchor)
		s.memory.note(func(st *state.State) {
			if st.Query = query; chosen {
				st.Position = &place
			}
		})
	}
	err := s.memory.write()
	if !s.memory.unsavedMarks {
		return nil
	}
	if err == nil && !s.Loaded() {
		err = errors.New("the bundle was not read to its end")
	}
	return fmt.Errorf("marks and notes were not saved: %w", cmp.Or(err, errors.New("there is no usable state folder")))
}

// History returns the queries and the searches that were typed, oldest first.
func (s *Session) History() (queries, searches []string) { return s.memory.Queries, s.memory.Searches }

// RememberQuery adds to the history of queries.
func (s *Session) RememberQuery(text string) {
	s.memory.note(func(st *state.State) { st.Queries = state.Remember(st.Queries, text) })
}

// RememberSearch adds to the history of searches.
func (s *Session) RememberSearch(text string) {
	s.memory.note(func(st *state.State) { st.Searches = state.Remember(st.Searches, text) })
}

// Marked returns the marked records, whatever the filter.
func (s *Session) Marked() *index.Selection { return s.memory.marked }

// Note returns the note on a record, and whether the record is marked.
func (s *Session) Note(row index.Row) (note string, marked bool) {
	mark, marked := s.memory.byRow[row]
	return mark.Note, marked
}

// Marks lists the marked records and their notes, in time order.
func (s *Session) Marks() []export.Mark { return ExportMarks(s.View.Index, s.memory.Marks) }

// ExportMarks finds saved marks in an index, and lists them in time order.
func ExportMarks(ix *index.Index, saved []state.Mark) []export.Mark {
	var marks []export.Mark
	for _, mark := range saved {
		if row, found := ix.Find(mark.Anchor()); found {
			marks = append(marks, export.Mark{Row: row, Note: mark.Note})
		}
	}
	slices.SortStableFunc(marks, func(a, b export.Mark) int { return cmp.Compare(a.Row, b.Row) })
	return marks
}

// Annotator returns a function that marks the record and sets its note. It outlasts a change of snapshot.
func (s *Session) Annotator(row index.Row) func(note string) {
	mark := s.markAt(row)
	return func(note string) {
		s.editMarks(func(st *state.State) { st.Annotate(mark.Place, mark.Note, note) })
	}
}

// Unmarker is Annotator for removing the record's mark and note.
func (s *Session) Unmarker(row index.Row) func() {
	mark := s.markAt(row)
	return func() { s.editMarks(func(st *state.State) { st.Unmark(mark.Place, mark.Note) }) }
}

func (s *Session) markAt(row index.Row) state.Mark {
	if mark, marked := s.memory.byRow[row]; marked {
		return mark
	}
	return state.Mark{Place: state.PlaceOf(s.View.Index.Anchor(row))}
}

func (s *Session) editMarks(edit func(*state.State)) {
	s.memory.note(edit)
	s.memory.unsavedMarks = true
	s.flush()
	s.placeMarks()
}

func (s *Session) placeMarks() {
	ix := s.View.Index
	s.memory.byRow = map[index.Row]state.Mark{}
	var rows []index.Row
	for _, mark := range s.memory.Marks {
		if row, found := ix.Find(mark.Anchor()); found {
			s.memory.byRow[row] = mark
			rows = append(rows, row)
		}
	}
	s.memory.marked = ix.SelectRows(rows)
}
