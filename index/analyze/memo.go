package analyze

import (
	"context"
	"slices"
	"sync"

	"braid/index"
)

// memoSize covers a bundle and its baseline, and lets provisional snapshots go.
const memoSize = 2

// memo keeps a result for the latest indexes. A fill that fails is tried again by the next caller.
type memo[T any] struct {
	mu      sync.Mutex
	entries []*memoEntry[T]
}

type memoEntry[T any] struct {
	ix     *index.Index
	turn   chan struct{} // a lock that a cancelled caller can stop waiting for
	filled bool
	value  T
}

func (m *memo[T]) get(ctx context.Context, ix *index.Index, fill func() (T, error)) (value T, err error) {
	e := m.entry(ix)
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !e.filled {
		e.value, err = fill()
		e.filled = err == nil
	}
	return e.value, err
}

func (m *memo[T]) entry(ix *index.Index) *memoEntry[T] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.entries, func(e *memoEntry[T]) bool { return e.ix == ix }); i >= 0 {
		return m.entries[i]
	}
	if len(m.entries) == memoSize {
		m.entries = slices.Delete(m.entries, 0, 1)
	}
	e := &memoEntry[T]{ix: ix, turn: make(chan struct{}, 1)}
	m.entries = append(m.entries, e)
	return e
}
