package session

import (
	"context"

	"braid/index"
	"braid/ui/internal/jobs"
)

// Target is what a key jumps to, as messages name it.
type Target string

// The targets that the status line counts.
const (
	Error   Target = "error"
	Warning Target = "warning"
	Hit     Target = "hit"
	NewKind Target = "new kind of error"
)

// LastJump is what the user last jumped to.
func (s *Session) LastJump() Target { return s.cursor.lastJump }

// Jump moves to the next (step 1) or previous (-1) of the targets, which the noun names.
func (s *Session) Jump(targets *index.Selection, step int, noun Target) {
	s.cursor.lastJump = noun
	row, found := targets.Next(s.cursor.row)
	direction := "after"
	if step < 0 {
		row, found = targets.Prev(s.cursor.row)
		direction = "before"
	}
	switch {
	case found:
		s.MoveTo(row)
	case targets.Len() == 0 && s.View.Query.IsEmpty():
		s.Say("There is no %s.", noun)
	case targets.Len() == 0:
		s.Say("There is no %s within the filter.", noun)
	default:
		s.Say("There is no %s %s this record.", noun, direction)
	}
}

// errorKinds is the first error of each pattern in a view.
type errorKinds struct {
	of   *View
	rows *index.Selection
	// steps are the keys that were pressed while the rows were being found.
	steps []int
}

// ErrorKinds returns the errors that are the first of their kind, or nil before JumpToNewKind has found them.
func (s *Session) ErrorKinds() *index.Selection {
	if s.kinds.of != s.View {
		return nil
	}
	return s.kinds.rows
}

// JumpToNewKind moves to the next or previous error whose pattern no earlier error has.
func (s *Session) JumpToNewKind(step int) {
	if kinds := s.ErrorKinds(); kinds != nil {
		s.Jump(kinds, step, NewKind)
		return
	}
	const slot = "kinds"
	if s.kinds.steps = append(s.kinds.steps, step); s.Jobs.Running(slot) {
		return
	}
	v := s.View
	jobs.Start(s.Jobs, jobs.Job{Slot: slot, Label: "finding patterns"}, func(ctx context.Context) (*index.Selection, error) {
		patterns, err := s.Rules.Patterns(ctx, v.Errors, 0)
		rows := make([]index.Row, len(patterns))
		for i, pattern := range patterns {
			rows[i] = pattern.Row
		}
		return v.Index.SelectRows(rows), err
	}, func(rows *index.Selection, err error) {
		steps := s.kinds.steps
		if s.kinds.steps = nil; s.Fail(err) {
			return
		}
		s.kinds = errorKinds{of: v, rows: rows}
		for _, step := range steps {
			s.JumpToNewKind(step)
		}
	})
}
