// Package parallel spreads work over the cores, and brings a worker's panic back to its caller.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers is how many goroutines Each uses, at most.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Each calls do once for each task from 0 to tasks-1, and stops early when ctx ends.
// Calls with the same worker, which is less than Workers, never overlap.
func Each(ctx context.Context, tasks int, do func(worker, task int)) error {
	var next atomic.Int64
	var group Group
	for worker := range min(Workers(), tasks) {
		group.Go(func() {
			for task := int(next.Add(1)) - 1; task < tasks && ctx.Err() == nil; task = int(next.Add(1)) - 1 {
				do(worker, task)
			}
		})
	}
	group.Wait()
	return ctx.Err()
}

// Group is a sync.WaitGroup whose Wait panics if one of its goroutines did. A panic on a goroutine
// of its own would end the process with the terminal still in raw mode.
type Group struct {
	// OnPanic, if set, is called at once, to stop whatever waits for the goroutine that panicked.
	OnPanic func()

	running sync.WaitGroup
	cause   atomic.Pointer[string]
}

// Go runs work in a new goroutine.
func (g *Group) Go(work func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n%s", cause, debug.Stack())
				g.cause.CompareAndSwap(nil, &report)
				if g.OnPanic != nil {
					g.OnPanic()
				}
			}
		}()
		work()
	})
}

// Wait returns when every goroutine has.
func (g *Group) Wait() {
	g.running.Wait()
	if report := g.cause.Load(); report != nil {
		panic(*report)
	}
}
