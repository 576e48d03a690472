package session

import (
	"errors"
	"fmt"

	"braid/index"
	"braid/index/casefile"
	"braid/model"
)

// recall loads what earlier visits to the bundle have left.
func (s *Session) recall(ix *index.Index) {
	warnings, err := s.Case.Load(ix, s.origin.Paths)
	if err != nil {
		s.Warn("marks and notes will not be kept: " + err.Error())
		return
	}
	if !s.Filter.touched && s.Filter.query.IsEmpty() && !s.Cursor.chosen {
		s.resume(ix, s.Case.LastVisit())
	}
	s.recallColumns(s.Case.LastVisit().Columns)
	for _, warning := range warnings {
		s.Warn(warning)
	}
	s.Marks.save()
}

func (s *Session) resume(ix *index.Index, last casefile.Visit) {
	if q, err := model.ParseQuery(last.Query); err == nil && !q.IsEmpty() {
		s.Filter.query, s.Filter.undo = q, []model.Query{{}}
		s.Say("The filter of your last visit is back; U clears it.")
	}
	if last.Position != nil {
		if row, found := ix.Find(*last.Position); found {
			s.Cursor.choose(ix, row)
		}
	}
}

// Leave saves the filter and the position for the next visit. It fails only if marks or notes are lost.
func (s *Session) Leave() error {
	if s.Loaded() {
		visit := casefile.Visit{Query: s.View.Query.String(), Columns: s.columnList()}
		if s.Cursor.chosen {
			visit.Position = &s.Cursor.anchor
		}
		s.Case.RememberVisit(visit)
	}
	err := s.Case.Close()
	if err == nil {
		return nil
	}
	if !s.Loaded() {
		err = errors.New("the bundle was not read to its end")
	}
	return fmt.Errorf("marks and notes were not saved: %w", err)
}
