package index

import (
	"context"
	"os"
	"runtime/debug"

	"braid/index/internal/bundle"
	"braid/index/internal/columns"
	"braid/model"
)

// PaceCollector sets the garbage collector's headroom for the whole process, where ix is large and GOGC is not set.
//
// Deprecated: that is the program's choice, not the index's. Call debug.SetGCPercent.
func (ix *Index) PaceCollector(headroomPercent int) {
	const largeBundle = 500_000
	if ix.table().IDs >= largeBundle && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(headroomPercent)
	}
}

// LimitHelp describes the limits that Options.Max can change, a line each.
//
// Deprecated: it is text for braid's own help. The manual lists the limits.
func LimitHelp() string { return bundle.LimitHelp() }

// Sift reads the records of s whose bytes in their file pass admits, and those that have to be decoded
// to be judged, on every core. Each goroutine gets its visitor from newVisitor, in turn.
// Neither the bytes nor the record may be kept.
//
// Deprecated: narrow s with Select, and read its rows with a Reader.
func (s *Selection) Sift(ctx context.Context, admits func(raw []byte) bool, newVisitor func() func(Row, *model.Record)) error {
	return s.set().Visit(ctx, admits, func() func(columns.Row, *model.Record) {
		visit := newVisitor()
		return func(row columns.Row, r *model.Record) { visit(Row(row), r) }
	})
}
