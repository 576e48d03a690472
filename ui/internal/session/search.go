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

// Search highlights text within the view, and moves between its hits.
type Search struct {
	notices *Notices
	jobs    *jobs.Runner
	cursor  *Cursor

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

// Start highlights what q finds, and moves to the first hit from the cursor on.
func (s *Search) Start(q model.Query) {
	s.query, s.jump, s.cursor.lastJump = q, true, Hit
	s.findHits()
}

// Drop ends the search, and reports whether there was one.
func (s *Search) Drop() bool {
	searching := !s.query.IsEmpty()
	if searching {
		s.query, s.jump = model.Query{}, false
		s.findHits()
	}
	return searching
}

// Hits returns the records of the view that the search finds, or nil.
func (s *Search) Hits() *index.Selection { return s.hits }

// Highlight matches the text that the search looks for, or else the filter. It may be nil.
func (s *Search) Highlight() *match.Highlighter { return s.highlight }

// Jump moves to the next or previous hit, and round the end.
func (s *Search) Jump(step int) {
	hits, row := s.hits, s.cursor.row
	s.cursor.lastJump = Hit
	switch {
	case s.query.IsEmpty():
		s.notices.Say("There is no search; / starts one.")
	case hits == nil:
		s.jump = true
	case hits.Len() == 0 && s.cursor.view.Query.IsEmpty():
		s.notices.Say("No record holds %s.", s.query)
	case hits.Len() == 0:
		s.notices.Say("No record within the filter holds %s; U clears the filter.", s.query)
	case step > 0 && row >= hits.Row(hits.Len()-1):
		s.cursor.MoveTo(hits.Row(0))
		s.notices.Say("The search went on from the start.")
	case step < 0 && row <= hits.Row(0):
		s.cursor.MoveTo(hits.Row(hits.Len() - 1))
		s.notices.Say("The search went on from the end.")
	default:
		s.cursor.Jump(hits, step, Hit)
	}
}

func (s *Search) findHits() {
	q, rows := s.query, s.cursor.view.Rows
	s.hits = nil
	s.jobs.Drop(searchSlot)
	if q.IsEmpty() {
		s.highlight = match.NewHighlighter(s.cursor.view.Query)
		return
	}
	s.highlight = match.NewHighlighter(q)
	jobs.Start(s.jobs, jobs.Job{Slot: searchSlot, Label: "searching"},
		func(ctx context.Context) (*index.Selection, error) { return rows.Select(ctx, q) },
		func(hits *index.Selection, err error) {
			if s.notices.Fail(err) {
				s.Drop()
				return
			}
			jump := s.jump
			s.hits, s.jump = hits, false
			if jump && (hits.Len() == 0 || !hits.Contains(s.cursor.row)) {
				s.Jump(1)
			}
		})
}
