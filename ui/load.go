package ui

import (
	"context"
	"errors"
	"sync/atomic"

	"braid/index"
	"braid/ui/internal/session"
)

// loader reads the bundle, and offers each snapshot to the session.
type loader struct {
	cancel   context.CancelFunc
	progress atomic.Pointer[index.Progress]
	newest   atomic.Pointer[index.Index]
	ended    chan struct{} // closed when Open has returned

	// These belong to the screen's goroutine.
	offered *index.Index
	done    bool
	err     error
}

func load(s *session.Session, paths []string, opts index.Options) *loader {
	ctx, cancel := context.WithCancel(context.Background())
	l := &loader{cancel: cancel, ended: make(chan struct{})}
	l.progress.Store(&index.Progress{Fraction: -1})
	offer := func() {
		if ix := l.newest.Load(); ix != l.offered {
			l.offered = ix
			s.Offer(ix)
		}
	}
	onProgress := opts.OnProgress
	opts.OnProgress = func(p index.Progress) {
		l.progress.Store(&p)
		if onProgress != nil {
			onProgress(p)
		}
	}
	opts.OnSnapshot = func(ix *index.Index) {
		l.newest.Store(ix)
		s.Jobs.Post(offer)
	}
	go func() {
		defer close(l.ended)
		defer s.Jobs.ForwardPanic()
		ix, err := index.Open(ctx, paths, opts)
		if err == nil {
			l.newest.Store(ix)
		}
		s.Jobs.Post(func() {
			l.done = true
			if cancelled := errors.Is(err, context.Canceled); err != nil && !(cancelled && l.offered != nil) {
				l.err = err
				return
			}
			if offer(); err != nil {
				s.StopReading()
			}
		})
	}()
	return l
}

// release stops the reading and unmaps the bundle.
func (l *loader) release() {
	l.cancel()
	go func() { // Open may be stuck reading a pipe, which must not hold up the way out
		<-l.ended
		if ix := l.newest.Load(); ix != nil {
			ix.Close()
		}
	}()
}
