package bundle

import (
	"context"
	"sync"

	"braid/index/internal/parallel"
)

const (
	// Each reader holds two descriptors, and this keeps them well below the lowest ulimit.
	maxReaders = 8
	// How far the listing runs ahead of the readers. Until it ends, there is no telling the progress.
	listAhead = 4096
)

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
	roots, named, err := findRoots(paths)
	if err != nil {
		return err
	}
	w := &walk{Bundle: b}
	ctx, w.fail = context.WithCancelCause(ctx)
	defer w.fail(nil)
	readers, reading := parallel.NewGroup(ctx)
	w.ctx = reading
	w.order = newSequencer(func(f *fileResult) {
		for _, source := range b.inventory.record(f) {
			if w.ctx.Err() == nil {
				emit(source)
			}
		}
	})
	files := make(chan diskFile, listAhead)
	for range min(parallel.Workers(), maxReaders) {
		readers.Go(func() error { return w.readAll(files) })
	}
	readers.Go(func() error {
		(&lister{walk: w, named: named, files: files}).listRoots(roots)
		return nil
	})
	err = readers.Wait()
	if err != nil {
		return err
	}
	if len(roots) > 1 { // for one alone, the lack of any record is the error
		b.inventory.warnOfUnusedRoots(roots)
	}
	return context.Cause(ctx)
}

func (w *walk) readAll(files <-chan diskFile) error {
	r := &reader{walk: w, spool: w.store.NewSpool()}
	defer r.spool.Close()
	for file := range files {
		if w.ctx.Err() != nil {
			break
		}
		r.turn = file.turn
		r.readDiskFile(file)
		w.order.finish(file.turn)
	}
	return nil
}

// sequencer passes on what concurrent readers find in the order in which one reader would have found it.
type sequencer struct {
	mu       sync.Mutex
	deliver  func(*fileResult)
	turn     int // the file whose results go straight through
	waiting  map[int][]*fileResult
	finished map[int]bool
}

func newSequencer(deliver func(*fileResult)) *sequencer {
	return &sequencer{deliver: deliver, waiting: map[int][]*fileResult{}, finished: map[int]bool{}}
}

func (s *sequencer) put(turn int, f *fileResult) {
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
	s.finished[turn] = true
	for s.finished[s.turn] {
		delete(s.finished, s.turn)
		s.turn++
		for _, f := range s.waiting[s.turn] {
			s.deliver(f)
		}
		delete(s.waiting, s.turn)
	}
}
