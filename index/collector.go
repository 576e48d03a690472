package index

import (
	"os"
	"runtime/debug"
)

// PaceCollector keeps garbage from doubling the memory of a large bundle, as it would at Go's usual pace.
// The index is most of the heap and holds no pointers, so collecting more often costs little.
// It changes the whole process, so Open leaves it to the program. It does nothing where GOGC is set.
func (ix *Index) PaceCollector(headroomPercent int) {
	const largeBundle = 500_000
	if ix.size >= largeBundle && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(headroomPercent)
	}
}
