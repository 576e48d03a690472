// Package moment has the few sums on times that the parts of the analysis share.
package moment

import (
	"time"

	"braid/model"
)

// Later is the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Earlier is the earlier of two times.
func Earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// JustAfter is the earliest until: that takes in t, with no more digits than t has.
func JustAfter(t time.Time) time.Time {
	if t.Equal(t.Truncate(time.Microsecond)) {
		return t.Add(time.Microsecond)
	}
	return t.Add(time.Nanosecond)
}

// Between selects the records from since up to, but not at, until.
func Between(since, until time.Time) model.Query {
	return model.And(model.Term(model.KeySince, since.Format(time.RFC3339Nano)), model.Term(model.KeyUntil, until.Format(time.RFC3339Nano)))
}
