package bundle

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// maxReaders keeps the descriptors in use, two for each reader, well below the lowest ulimit.
const maxReaders = 8

// walk is what the readers of one Walk share.
type walk struct {
	*Bundle
	ctx   context.Context
	fail  context.CancelCauseFunc
	order *sequencer
}

// Walk calls emit, never concurrently and always in the same order, for each source as soon as its bytes are there.
// It fails when a path is missing, the spool is full or ctx ends; a bad file is only recorded.
func (b *Bundle) Walk(ctx context.Context, paths []string, emit func(*Source)) error {
	files, err := list(ctx, paths)
	if err != nil {
		return err
	}
	b.progress.total.Store(int64(len(files)) * stepsPerFile)

	w := &walk{Bundle: b}
	w.ctx, w.fail = context.WithCancelCause(ctx)
	defer w.fail(nil)
	w.order = newSequencer(len(files), func(f *finding) {
		if w.ctx.Err() == nil {
			for _, source := range b.ledger.record(f) {
				emit(source)
			}
		}
	})
	var taken atomic.Int64
	var readers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxReaders, len(files)) {
		readers.Go(func() {
			defer w.failOnPanic()
			r := &reader{walk: w, spool: b.store.NewSpool()}
			defer r.spool.Close()
			for w.ctx.Err() == nil {
				if r.turn = int(taken.Add(1) - 1); r.turn >= len(files) {
					return
				}
				r.readDiskFile(files[r.turn])
				w.order.finish(r.turn)
			}
		})
	}
	readers.Wait()
	return context.Cause(w.ctx)
}

// failOnPanic is deferred in every goroutine, so that the caller lives to restore the terminal.
func (w *walk) failOnPanic() {
	if cause := recover(); cause != nil {
		w.fail(fmt.Errorf("internal error while reading the bundle: %v\n%s", cause, debug.Stack()))
	}
}

// sequencer passes on what concurrent readers find in the order in which one reader would have found it.
type sequencer struct {
	mu       sync.Mutex
	deliver  func(*finding)
	turn     int // the file whose findings go straight through
	waiting  [][]*finding
	finished []bool
}

func newSequencer(turns int, deliver func(*finding)) *sequencer {
	return &sequencer{deliver: deliver, waiting: make([][]*finding, turns+1), finished: make([]bool, turns+1)}
}

func (s *sequencer) put(turn int, f *finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if turn == s.turn {
		s.deliver(f)
	} else {
		s.waiting[turn] = append(s.waiting[turn], f)
	}
}

func (s *sequencer) finish(turn int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.finished[turn] = true; s.finished[s.turn]; {
		s.turn++
		for _, f := range s.waiting[s.turn] {
			s.deliver(f)
		}
		s.waiting[s.turn] = nil
	}
}
