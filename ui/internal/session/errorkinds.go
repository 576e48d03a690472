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
	job := jobs.Job{Slot: kindsSlot, Label: "finding patterns"}
	if k.jobs.Running(kindsSlot) {
		k.jobs.Claim(job)
	} else {
		k.find(job)
	}
}

// Preload implements screen.Preloader. It tries each view once, so that a failure does not repeat.
func (k *ErrorKinds) Preload() {
	if k.of != k.cursor.view {
		k.find(jobs.Preload(kindsSlot))
	}
}

func (k *ErrorKinds) find(job jobs.Job) {
	v := k.cursor.view
	jobs.Start(k.jobs, job, func(ctx context.Context) (*index.Selection, error) {
		patterns, err := k.rules.Patterns(ctx, v.Errors, 0)
		rows := make([]index.Row, len(patterns))
		for i, pattern := range patterns {
			rows[i] = pattern.Row
		}
		return v.Index.SelectRows(rows), err
	}, func(rows *index.Selection, err error) {
		steps := k.steps
		k.of, k.rows, k.steps = v, nil, nil
		if k.notices.Fail(err) {
			return
		}
		k.rows = rows
		for _, step := range steps {
			k.Jump(step)
		}
	})
}
