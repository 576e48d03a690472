package session

import (
	"context"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
)

const (
	contextSlot = "context"
	// contextRecords is how many records are shown on each side.
	contextRecords = 10
)

// surroundings are the records round one record, shown although the filter hides them.
type surroundings struct {
	centre    index.Row
	ownSource bool
	around    *index.Selection // nil when no context is shown
	shown     *index.Selection // those and the view's
}

// Shown is what the timeline draws: the view, and any context.
func (s *Session) Shown() *index.Selection {
	if s.context.around != nil {
		return s.context.shown
	}
	return s.View.Rows
}

// ContextLabel says which context is shown, if any.
func (s *Session) ContextLabel() string {
	switch {
	case s.context.around == nil:
		return ""
	case s.context.ownSource:
		return "context: its file"
	}
	return "context: timeline"
}

// CycleContext shows the cursor's neighbours on the whole timeline, then those in its own source, then none.
func (s *Session) CycleContext() {
	row, ok := s.Cursor()
	switch {
	case !ok:
	case s.View.Query.IsEmpty():
		s.Say("There is no filter, so nothing is hidden.")
	case s.context.around == nil || !s.context.around.Contains(row):
		s.showContext(surroundings{centre: row})
	case !s.context.ownSource:
		s.showContext(surroundings{centre: s.context.centre, ownSource: true})
	default:
		s.DropContext()
	}
}

// DropContext hides the context, and reports whether there was any.
func (s *Session) DropContext() bool {
	old := s.context
	if old.around == nil {
		return false
	}
	s.context = surroundings{}
	if !s.View.Rows.Contains(s.cursor.row) {
		s.aim(old.centre)
	}
	return true
}

func (s *Session) showContext(c surroundings) {
	v := s.View
	jobs.Start(s.Jobs, jobs.Job{Slot: contextSlot, Label: "finding context"}, func(ctx context.Context) (_ surroundings, err error) {
		pool := v.Index.All()
		if c.ownSource {
			if pool, err = pool.Select(ctx, model.Term(model.KeySource, v.Index.Header(c.centre).Source)); err != nil {
				return c, err
			}
		}
		var rows []index.Row
		at := pool.Rank(c.centre)
		for i := max(0, at-contextRecords); i < min(pool.Len(), at+contextRecords+1); i++ {
			rows = append(rows, pool.Row(i))
		}
		c.around = v.Index.SelectRows(rows)
		c.shown = v.Rows.Or(c.around)
		return c, nil
	}, func(found surroundings, err error) {
		if !s.Fail(err) {
			s.context = found
			s.aim(found.centre)
		}
	})
}
