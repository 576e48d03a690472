package format

import "time"

// Time returns the time for nanoseconds since 1970, and the zero time for Undated.
func Time(nanos int64) time.Time {
	if nanos == Undated {
		return time.Time{}
	}
	return time.Unix(0, nanos).UTC()
}

// Nanos is t.UnixNano, but saturates, since a person can type a year that nanoseconds do not hold.
func Nanos(t time.Time) int64 { return int64(t.Sub(time.Unix(0, 0))) }
