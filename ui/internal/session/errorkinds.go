package session

import (
	"context"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/jobs"
)

// ErrorKinds finds the errors of a view that are the first of their pattern.
type ErrorKinds struct {
	notices *Notices
	jobs    *jobs.Runner
	cursor  *Cursor
	rules   *analyze.Rules

	of   *View
	rows *index.Selection
	// steps are the keys that were pressed while the rows were being found.
	steps []int
}

const kindsSlot = "kinds"

// Rows returns those errors, or nil before they have been found.
func (k *ErrorKinds) Rows() *index.Selection {
	if k.of != k.cursor.view {
		return nil
	}
	return k.rows
}

// Jump moves to the next or previous error whose pattern no earlier error has.
func (k *ErrorKinds) Jump(step int) {
	if rows := k.Rows(); rows != nil {
		k.cursor.Jump(rows, step, NewKind)
		return
	}
	k.steps = append(k.steps, step)
	if !k.jobs.Running(kindsSlot) {
		k.find()
	}
}

func (k *ErrorKinds) find() {
	v := k.cursor.view
	jobs.Start(k.jobs, jobs.Job{Slot: kindsSlot, Label: "finding patterns"}, func(ctx context.Context) (*index.Selection, error) {
		patterns, err := k.rules.Patterns(ctx, v.Errors, 0)
		rows := make([]index.Row, len(patterns))
		for i, pattern := range patterns {
			rows[i] = pattern.Row
		}
		return v.Index.SelectRows(rows), err
	}, func(rows *index.Selection, err error) {
		steps := k.steps
		k.steps = nil
		if k.notices.Fail(err) {
			return
		}
		k.of, k.rows = v, rows
		for _, step := range steps {
			k.Jump(step)
		}
	})
}
