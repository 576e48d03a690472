// Package lazy computes a value on first use.
package lazy

import (
	"context"
	"sync"
)

// Value is sync.OnceValues for slow work: a caller can stop waiting for it, and a fill that
// failed or was cancelled is tried again. The zero value is ready.
type Value[T any] struct {
	setUp  sync.Once
	turn   chan struct{} // a lock that a cancelled caller can stop waiting for
	value  T
	filled bool
}

// Get returns the value, and calls fill for it if no call has succeeded yet.
func (l *Value[T]) Get(ctx context.Context, fill func() (T, error)) (value T, err error) {
	l.setUp.Do(func() { l.turn = make(chan struct{}, 1) })
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !l.filled {
		value, err = fill()
		if err != nil {
			return value, err
		}
		l.value, l.filled = value, true
	}
	return l.value, nil
}
