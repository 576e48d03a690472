package main

import (
	"os"
	"runtime/debug"
)

// The share by which the heap may grow between collections, once a bundle is large.
const (
	commandHeadroom  = 20
	explorerHeadroom = 10 // it holds every screen's results at once
)

// paceCollector keeps garbage from doubling the memory of a large bundle, as it would at Go's usual pace.
// The index is most of the heap and holds no pointers, so collecting more often costs little.
func paceCollector(records, headroomPercent int) {
	const largeBundle = 500_000
	if records >= largeBundle && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(headroomPercent)
	}
}
