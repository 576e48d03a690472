// Package filelock keeps two processes from changing a file at once.
package filelock

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Lock holds the file until it is closed. It waits at most so long for another process to let go.
func Lock(ctx context.Context, file *os.File, patience time.Duration) error {
	for deadline := time.Now().Add(patience); ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
		err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
		if !errors.Is(err, unix.EWOULDBLOCK) {
			return err
		}
		if time.Now().After(deadline) {
			return errors.New("another braid is using it")
		}
	}
	return ctx.Err()
}
