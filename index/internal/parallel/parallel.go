// Package parallel is the one way to run workers. It brings a worker's panic back to its caller,
// since a panic on a goroutine of its own would end the process with the terminal still in raw mode.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers is how many goroutines Each uses, at most.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Group is an errgroup.Group in which a panic is an error.
type Group struct{ group *errgroup.Group }

// NewGroup returns a group, and a context that ends with the group's first error.
func NewGroup(ctx context.Context) (Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	return Group{group}, ctx
}

// Go runs work in a new goroutine.
func (g Group) Go(work func() error) {
	g.group.Go(func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
			}
		}()
		return work()
	})
}

// Wait returns the first error, once every goroutine has returned.
func (g Group) Wait() error { return g.group.Wait() }

// Each calls do once for each task from 0 to tasks-1, and stops early when ctx ends. It panics if a call did.
// Calls with the same worker, which is less than Workers, never overlap.
func Each(ctx context.Context, tasks int, do func(worker, task int)) error {
	panicked := run(ctx, tasks, do)
	if panicked != nil {
		panic(panicked)
	}
	return ctx.Err()
}

// Try is Each for work that the user can do without: a panic becomes an error, and braid goes on.
func Try(ctx context.Context, tasks int, do func(worker, task int)) error {
	return cmp.Or(run(ctx, tasks, do), ctx.Err())
}

func run(ctx context.Context, tasks int, do func(worker, task int)) (panicked error) {
	var next atomic.Int64
	group, ctx := NewGroup(ctx)
	for worker := range min(Workers(), tasks) {
		group.Go(func() error {
			for task := int(next.Add(1)) - 1; task < tasks && ctx.Err() == nil; task = int(next.Add(1)) - 1 {
				do(worker, task)
			}
			return nil
		})
	}
	return group.Wait()
}
