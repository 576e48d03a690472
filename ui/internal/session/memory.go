package session

import (
	"errors"
	"fmt"

	"braid/index"
	"braid/index/casefile"
	"braid/index/export"
	"braid/model"
)

// memory is the user's work on the bundle, and where its marks are in the current snapshot.
type memory struct {
	casefile.Case
	notes  map[index.Row]string
	marked *index.Selection
}

func (s *Session) recall(ix *index.Index) {
	warnings, err := s.memory.Load(ix, s.origin.Paths)
	if err != nil {
		s.Warn("marks and notes will not be kept: " + err.Error())
		return
	}
	if !s.filter.touched && s.filter.query.IsEmpty() && !s.cursor.chosen {
		s.resume(ix, s.memory.LastVisit())
	}
	for _, warning := range warnings {
		s.Warn(warning)
	}
	s.flush()
}

func (s *Session) resume(ix *index.Index, last casefile.Visit) {
	if q, err := model.ParseQuery(last.Query); err == nil && !q.IsEmpty() {
		s.filter.query, s.filter.undo = q, []model.Query{{}}
		s.Say("The filter of your last visit is back; U clears it.")
	}
	if last.Position != nil {
		if row, found := ix.Find(*last.Position); found {
			s.cursor.chosen, s.cursor.anchor, s.cursor.time = true, ix.Anchor(row), ix.Header(row).Time
		}
	}
}

func (s *Session) flush() {
	if err := s.memory.Save(); err != nil {
		s.Fail(fmt.Errorf("marks and notes are not saved: %w", err))
	}
}

// Leave saves the filter and the position for the next visit. It fails only if marks or notes are lost.
func (s *Session) Leave() error {
	if s.Loaded() {
		visit := casefile.Visit{Query: s.View.Query.String()}
		if s.cursor.chosen {
			visit.Position = &s.cursor.anchor
		}
		s.memory.RememberVisit(visit)
	}
	err := s.memory.Close()
	if err == nil {
		return nil
	}
	if !s.Loaded() {
		err = errors.New("the bundle was not read to its end")
	}
	return fmt.Errorf("marks and notes were not saved: %w", err)
}

// History returns the queries and the searches that were typed, oldest first.
func (s *Session) History() (queries, searches []string) { return s.memory.History() }

// RememberQuery adds to the history of queries.
func (s *Session) RememberQuery(text string) { s.memory.RememberQuery(text) }

// RememberSearch adds to the history of searches.
func (s *Session) RememberSearch(text string) { s.memory.RememberSearch(text) }

// Marked returns the marked records, whatever the filter.
func (s *Session) Marked() *index.Selection { return s.memory.marked }

// Note returns the note on a record, and whether the record is marked.
func (s *Session) Note(row index.Row) (note string, marked bool) {
	note, marked = s.memory.notes[row]
	return note, marked
}

// Marks lists the marked records and their notes, in time order.
func (s *Session) Marks() []export.Mark { return s.memory.Marks(s.View.Index) }

// Annotator returns a function that marks the record and sets its note. It outlasts a change of snapshot.
func (s *Session) Annotator(row index.Row) func(note string) {
	annotate := s.memory.Annotator(s.View.Index, row)
	return func(note string) {
		annotate(note)
		s.marksChanged()
	}
}

// Unmarker is Annotator for removing the record's mark and note.
func (s *Session) Unmarker(row index.Row) func() {
	unmark := s.memory.Unmarker(s.View.Index, row)
	return func() {
		unmark()
		s.marksChanged()
	}
}

func (s *Session) marksChanged() {
	s.flush()
	s.placeMarks()
}

func (s *Session) placeMarks() {
	s.memory.notes = map[index.Row]string{}
	var rows []index.Row
	for _, mark := range s.Marks() {
		s.memory.notes[mark.Row] = mark.Note
		rows = append(rows, mark.Row)
	}
	s.memory.marked = s.View.Index.SelectRows(rows)
}
