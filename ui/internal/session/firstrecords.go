package session

import (
	"context"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/jobs"
)

// FirstRecords finds the first record in a view of each of some patterns.
type FirstRecords struct {
	notices  *Notices
	jobs     *jobs.Runner
	cursor   *Cursor
	target   Target
	patterns func(context.Context, *View) ([]analyze.Pattern, error) // runs in a job

	of   *View
	rows *index.Selection
	// steps are the keys that were pressed while the rows were being found.
	steps []int
}

func (s *Session) errorPatterns(ctx context.Context, v *View) ([]analyze.Pattern, error) {
	return s.Rules.Patterns(ctx, v.Errors, 0)
}

// Rows returns those records, or nil before they have been found.
func (k *FirstRecords) Rows() *index.Selection {
	if k.of != k.cursor.view {
		return nil
	}
	return k.rows
}

// Jump moves to the next or previous of them.
func (k *FirstRecords) Jump(step int) {
	if rows := k.Rows(); rows != nil {
		k.cursor.Jump(rows, step, k.target)
		return
	}
	k.steps = append(k.steps, step)
	job := jobs.Job{Slot: string(k.target), Label: "finding patterns"}
	if k.jobs.Running(string(k.target)) {
		k.jobs.Claim(job)
	} else {
		k.find(job)
	}
}

// Preload implements screen.Preloader. It tries each view once, so that a failure does not repeat.
func (k *FirstRecords) Preload() {
	if k.of != k.cursor.view {
		k.find(jobs.Preload(string(k.target)))
	}
}

func (k *FirstRecords) find(job jobs.Job) {
	v := k.cursor.view
	jobs.Start(k.jobs, job, func(ctx context.Context) (*index.Selection, error) {
		patterns, err := k.patterns(ctx, v)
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
