package session

import (
	"context"
	"strings"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
	"braid/ui/internal/match"
)

const searchSlot = "search"

type search struct {
	query     model.Query
	hits      *index.Selection // within the view; nil while they are being found
	jump      bool             // go to the first hit when they are in
	highlight *match.Highlighter
}

// ParseSearch reads what was typed after "/": a /regexp/, or else text to find as it stands.
func ParseSearch(text string) (model.Query, error) {
	if len(text) > 2 && text[0] == '/' && strings.IndexByte(strings.ReplaceAll(text[1:], `\/`, "  "), '/') == len(text)-2 {
		q := model.Regexp(text[1 : len(text)-1])
		_, err := q.Matcher()
		return q, err
	}
	return model.Text(text), nil
}

// Search highlights what q finds, and moves to the first hit from the cursor on.
func (s *Session) Search(q model.Query) {
	s.search, s.cursor.lastJump = search{query: q, jump: true}, Hit
	s.findHits()
}

// DropSearch ends the search, and reports whether there was one.
func (s *Session) DropSearch() bool {
	searching := !s.search.query.IsEmpty()
	if searching {
		s.search = search{}
		s.findHits()
	}
	return searching
}

// Hits returns the records of the view that the search finds, or nil.
func (s *Session) Hits() *index.Selection { return s.search.hits }

// Highlight matches the text that the search looks for, or else the filter. It may be nil.
func (s *Session) Highlight() *match.Highlighter { return s.search.highlight }

// JumpToHit moves to the next or previous hit, and round the end.
func (s *Session) JumpToHit(step int) {
	hits, row := s.search.hits, s.cursor.row
	s.cursor.lastJump = Hit
	switch {
	case s.search.query.IsEmpty():
		s.Say("There is no search; / starts one.")
	case hits == nil:
		s.search.jump = true
	case hits.Len() == 0 && s.View.Query.IsEmpty():
		s.Say("No record holds %s.", s.search.query)
	case hits.Len() == 0:
		s.Say("No record within the filter holds %s; U clears the filter.", s.search.query)
	case step > 0 && row >= hits.Row(hits.Len()-1):
		s.MoveTo(hits.Row(0))
		s.Say("The search went on from the start.")
	case step < 0 && row <= hits.Row(0):
		s.MoveTo(hits.Row(hits.Len() - 1))
		s.Say("The search went on from the end.")
	default:
		s.Jump(hits, step, Hit)
	}
}

func (s *Session) findHits() {
	q, rows := s.search.query, s.View.Rows
	s.search.hits = nil
	s.Jobs.Drop(searchSlot)
	if q.IsEmpty() {
		s.search.highlight = match.NewHighlighter(s.View.Query)
		return
	}
	s.search.highlight = match.NewHighlighter(q)
	jobs.Start(s.Jobs, jobs.Job{Slot: searchSlot, Label: "searching"},
		func(ctx context.Context) (*index.Selection, error) { return rows.Select(ctx, q) },
		func(hits *index.Selection, err error) {
			if s.Fail(err) {
				s.DropSearch()
				return
			}
			jump := s.search.jump
			s.search.hits, s.search.jump = hits, false
			if jump && (hits.Len() == 0 || !hits.Contains(s.cursor.row)) {
				s.JumpToHit(1)
			}
		})
}
