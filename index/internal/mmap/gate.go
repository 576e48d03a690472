package mmap

import (
	"errors"
	"sync/atomic"
	"time"
)

// ErrClosed is what reading gives once the mappings behind a Gate are gone.
var ErrClosed = errors.New("the bundle has been closed")

// Gate lets mappings be taken down while goroutines may still want them. The zero value is open.
//
// It is not a sync.RWMutex because reads nest, and because each record's read would
// fight the other cores for one cache line.
type Gate struct {
	closed  atomic.Bool
	issued  atomic.Uint32
	readers [64]struct {
		atomic.Int64
		_ [120]byte
	}
}

// Pass is one goroutine's way through a Gate.
type Pass struct {
	gate    *Gate
	readers *atomic.Int64
}

// NewPass returns a pass. It holds nothing between reads, so it needs no release.
func (g *Gate) NewPass() Pass {
	return Pass{g, &g.readers[g.issued.Add(1)%uint32(len(g.readers))].Int64}
}

// Guard is the package's Guard while the gate is open, and returns ErrClosed after that.
func (p Pass) Guard(read func()) error {
	p.readers.Add(1)
	defer p.readers.Add(-1)
	if p.gate.closed.Load() {
		return ErrClosed
	}
	return Guard(read)
}

// Err is ErrClosed once Close has been called.
func (g *Gate) Err() error {
	if g.closed.Load() {
		return ErrClosed
	}
	return nil
}

// Close refuses further reads, and waits for those under way.
func (g *Gate) Close() {
	g.closed.Store(true)
	for i := range g.readers {
		for g.readers[i].Load() > 0 {
			time.Sleep(time.Millisecond)
		}
	}
}
