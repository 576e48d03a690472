package session

import (
	"fmt"

	"braid/index"
	"braid/index/casefile"
	"braid/index/export"
)

// Marks is where the case's marks and notes are in the snapshot that is shown.
type Marks struct {
	notices *Notices
	saved   *casefile.Case

	ix     *index.Index
	notes  map[index.Row]string
	marked *index.Selection
}

// Rows returns the marked records, whatever the filter.
func (m *Marks) Rows() *index.Selection { return m.marked }

// Note returns the note on a record, and whether the record is marked.
func (m *Marks) Note(row index.Row) (note string, marked bool) {
	note, marked = m.notes[row]
	return note, marked
}

// List returns the marked records and their notes, in time order.
func (m *Marks) List() []export.Mark { return m.saved.Marks(m.ix) }

// Annotator returns a function that marks the record and sets its note. It outlasts a change of snapshot.
func (m *Marks) Annotator(row index.Row) func(note string) {
	annotate := m.saved.Annotator(m.ix, row)
	return func(note string) {
		annotate(note)
		m.changed()
	}
}

// Unmarker is Annotator for removing the record's mark and note.
func (m *Marks) Unmarker(row index.Row) func() {
	unmark := m.saved.Unmarker(m.ix, row)
	return func() {
		unmark()
		m.changed()
	}
}

func (m *Marks) changed() {
	m.save()
	m.place(m.ix)
}

func (m *Marks) place(ix *index.Index) {
	m.ix = ix
	m.notes = map[index.Row]string{}
	var rows []index.Row
	for _, mark := range m.List() {
		m.notes[mark.Row] = mark.Note
		rows = append(rows, mark.Row)
	}
	m.marked = m.ix.SelectRows(rows)
}

func (m *Marks) save() {
	if err := m.saved.Save(); err != nil {
		m.notices.Fail(fmt.Errorf("marks and notes are not saved: %w", err))
	}
}

// SaveCase stores a change that was made to s.Case, or tells the user that it could not.
func (s *Session) SaveCase() { s.Marks.save() }
