// Package jobs runs the explorer's slow work in the background, and hands the results back to the
// one goroutine that owns the screen. Only Post and Wake may be used from other goroutines.
package jobs

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// Job names a piece of work.
type Job struct {
	Slot string // a job replaces the one that runs in its slot, whose result is then dropped
	// Label is what the status line says meanwhile. Work without one is unseen, and Esc leaves it alone.
	Label string
	// Progress, if set, says from 0 to 1 how far the work has come.
	Progress func() float64
	// Slow is set where the result is never worth holding a frame or a key for.
	Slow bool
	// Speculative work is done in case the user asks for it. It is dropped when work with a Label starts.
	Speculative bool
}

// Preload is the Job for speculative work in a slot.
func Preload(slot string) Job { return Job{Slot: slot, Slow: true, Speculative: true} }

type running struct {
	Job
	started  time.Time
	cancel   context.CancelFunc
	finished chan struct{}
}

// Runner owns the running jobs.
type Runner struct {
	running []*running // oldest first
	fresh   []*running // started since the last Linger
	workers sync.WaitGroup
	wake    chan struct{}

	mu     sync.Mutex
	posted []func()
}

// NewRunner returns a Runner with nothing to do.
func NewRunner() *Runner { return &Runner{wake: make(chan struct{}, 1)} }

// Start runs work on a goroutine of its own. Deliver later passes the result to done.
func Start[T any](r *Runner, job Job, work func(context.Context) (T, error), done func(T, error)) {
	r.Drop(job.Slot)
	if job.Label != "" {
		r.dropSpeculative()
	}
	ctx, cancel := context.WithCancel(context.Background())
	run := &running{Job: job, started: time.Now(), cancel: cancel, finished: make(chan struct{})}
	r.running = append(r.running, run)
	if !job.Slow {
		r.fresh = append(r.fresh, run)
	}
	r.workers.Go(func() {
		defer close(run.finished)
		defer r.ForwardPanic()
		result, err := work(ctx)
		r.Post(func() {
			if slices.Contains(r.running, run) {
				r.Drop(job.Slot)
				done(result, err)
			}
		})
	})
}

// Claim makes the speculative work in job's slot the job itself, now that the user has asked for it.
func (r *Runner) Claim(job Job) {
	for _, run := range r.running {
		if run.Slot == job.Slot {
			run.Job = job
		}
	}
}

func (r *Runner) dropSpeculative() {
	for _, run := range slices.Clone(r.running) {
		if run.Speculative {
			r.Drop(run.Slot)
		}
	}
}

// ForwardPanic, when deferred, moves a panic to the screen's goroutine, where the terminal is restored.
func (r *Runner) ForwardPanic() {
	if cause := recover(); cause != nil {
		report := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
		r.Post(func() { panic(report) })
	}
}

// Post queues a call for Deliver. It never blocks.
func (r *Runner) Post(call func()) {
	r.mu.Lock()
	r.posted = append(r.posted, call)
	r.mu.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Wake receives when there may be something to deliver.
func (r *Runner) Wake() <-chan struct{} { return r.wake }

// Deliver makes the queued calls.
func (r *Runner) Deliver() {
	r.mu.Lock()
	calls := r.posted
	r.posted = nil
	r.mu.Unlock()
	for _, call := range calls {
		call()
	}
}

// Linger waits, at most until the deadline, for the jobs that have just started, and delivers them.
// Quick work then shows in one frame. It reports whether there were any.
func (r *Runner) Linger(deadline time.Time) bool {
	fresh := r.fresh
	r.fresh = nil
	if len(fresh) == 0 {
		return false
	}
	for _, run := range fresh {
		run.await(deadline)
	}
	r.Deliver()
	return true
}

// CatchUp waits for the jobs that are not Slow until they have reached the age, and delivers those that end.
// It reports whether there were any so young.
func (r *Runner) CatchUp(age time.Duration) (waited bool) {
	for _, run := range r.running {
		if deadline := run.started.Add(age); !run.Slow && time.Now().Before(deadline) {
			run.await(deadline)
			waited = true
		}
	}
	if waited {
		r.Deliver()
	}
	return waited
}

func (run *running) await(deadline time.Time) {
	select {
	case <-run.finished:
	case <-time.After(time.Until(deadline)):
	}
}

// Idle reports whether no job is running.
func (r *Runner) Idle() bool { return len(r.running) == 0 }

// Running reports whether the slot has a job.
func (r *Runner) Running(slot string) bool {
	return slices.ContainsFunc(r.running, func(run *running) bool { return run.Slot == slot })
}

// Current returns the newest job that has a label.
func (r *Runner) Current() (Job, bool) {
	for _, run := range slices.Backward(r.running) {
		if run.Label != "" {
			return run.Job, true
		}
	}
	return Job{}, false
}

// Cancel asks the slot's job to stop. Its result, usually context.Canceled, is still delivered.
func (r *Runner) Cancel(slot string) {
	for _, run := range r.running {
		if run.Slot == slot {
			run.cancel()
		}
	}
}

// Drop cancels the slot's job and forgets it.
func (r *Runner) Drop(slot string) {
	r.Cancel(slot)
	r.running = slices.DeleteFunc(r.running, func(run *running) bool { return run.Slot == slot })
}

// Stop cancels every job, and reports whether all work has ended within the patience.
func (r *Runner) Stop(patience time.Duration) bool {
	for _, run := range r.running {
		run.cancel()
	}
	ended := make(chan struct{})
	go func() {
		r.workers.Wait()
		close(ended)
	}()
	select {
	case <-ended:
		return true
	case <-time.After(patience):
		return false
	}
}
