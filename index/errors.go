package index

import (
	"errors"

	"braid/index/internal/match"
)

// UsageError is a fault in what the user asked for (a time, a limit, a glob), not in the bundle.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }

// publicError gives a fault in a query the type that callers test for.
func publicError(err error) error {
	if usage, ok := errors.AsType[*match.UsageError](err); ok {
		return (*UsageError)(usage)
	}
	return err
}
