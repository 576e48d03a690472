package index

import (
	"context"
	"sync"
)

// lazy is a value that is computed on first use. Unlike sync.Once, a caller can stop waiting
// for it, and a fill that failed or was cancelled is tried again.
type lazy[T any] struct {
	setUp  sync.Once
	turn   chan struct{}
	value  T
	filled bool
}

func (l *lazy[T]) get(ctx context.Context, fill func() (T, error)) (value T, err error) {
	l.setUp.Do(func() { l.turn = make(chan struct{}, 1) })
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !l.filled {
		if l.value, err = fill(); err != nil {
			return value, err
		}
		l.filled = true
	}
	return l.value, nil
}
