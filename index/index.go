// Package index opens log bundles as one timeline, and selects from it.
//
//	ix, err := index.Open(ctx, []string{"must-gather.tar.gz"}, index.Options{})
//	defer ix.Close()
//	errors, err := ix.Select(ctx, model.Term(model.KeyMinSeverity, "error"))
//	for row := range errors.Rows() {
//		record, err := ix.Record(row)
//	}
//
// It is a thin face over the stages under index/internal, each of which hands the next plain data:
//
//	bundle → ingest → resolve → columns → match
//	files    pieces   years,     the       queries
//	                  pods, order  table
package index

import (
	"context"
	"slices"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/match"
	"braid/model"
)

// Index is an immutable snapshot of a bundle, safe for concurrent use.
type Index columns.Handle

func (ix *Index) table() *columns.Table { return (*columns.Handle)(ix).Table() }

func indexOf(table *columns.Table) *Index { return (*Index)(table.Handle()) }

// Row is a record's place in time order in one Index, from 0. Undated records come last.
type Row int

// Header is what the columns know of a record. It costs no reading of text.
type Header struct {
	Time                       time.Time // zero when undated
	Severity                   model.Severity
	Node, Component, Subsystem string
	Source                     string
	Pod                        int  // index into Pods, or -1
	OwnLog                     bool // the pod wrote the record; otherwise it is about the pod
	Kind                       model.Kind
}

// Anchor names a record across snapshots, runs and moves of the bundle. It is comparable.
type Anchor struct {
	Source  string
	Content uint64 // a hash of the source's size and first bytes
	Offset  int64
}

// Close waits for reads that are under way, and unmaps the bundle. From then on, whatever needs
// text from ix or from its provisional snapshots returns an error.
func (ix *Index) Close() error { return ix.table().Mappings.Close() }

// Len is the number of records.
func (ix *Index) Len() int { return ix.table().Len() }

// Provisional reports whether ix holds only what had been read when Open published it.
func (ix *Index) Provisional() bool { return ix.table().Provisional }

// Nodes are the sorted names of the nodes that have records.
func (ix *Index) Nodes() []string { return slices.Clone(ix.table().Nodes) }

// ShortNode is a node's name without its domain or the prefix that the nodes share. It is valid in node:.
func (ix *Index) ShortNode(node string) string { return ix.table().ShortNode(node) }

// Pods lists every pod that the bundle names, by namespace, name and start. The caller must not change it.
func (ix *Index) Pods() []model.Pod { return ix.table().Pods }

// Sources accounts for every file of the bundle, in order of path.
func (ix *Index) Sources() []model.Source { return ix.table().Ledger.Sources() }

// Warnings says what was damaged or guessed or shifted. It grows when a file shrinks while it is open.
func (ix *Index) Warnings() []string {
	return append(ix.shiftWarning(), ix.table().Ledger.Warnings()...)
}

// Partial reports whether some file was read only in part, or has been lost since.
func (ix *Index) Partial() bool { return ix.table().Ledger.Partial() }

// All selects every record.
func (ix *Index) All() *Selection { return (*Selection)(ix.table().All()) }

// Select evaluates q over the whole index. A value that cannot be used, such as a time that
// does not fit the bundle, is a *UsageError.
func (ix *Index) Select(ctx context.Context, q model.Query) (*Selection, error) {
	return ix.All().Select(ctx, q)
}

// SelectRows selects the given rows, in any order.
func (ix *Index) SelectRows(rows []Row) *Selection {
	return (*Selection)(ix.table().SelectRows(convert(rows, func(row Row) columns.Row { return columns.Row(row) })))
}

// SelectRange selects the rows from from to to-1, as far as there are any.
func (ix *Index) SelectRange(from, to Row) *Selection {
	return (*Selection)(ix.table().SelectRange(columns.Row(from), columns.Row(to)))
}

// RowAt returns the first row at or after t. Where there is none it is the first undated row, or Len.
func (ix *Index) RowAt(t time.Time) Row { return Row(ix.table().RowAt(t)) }

// ResolveTime reads a time as in since:, taking what it leaves out from the bundle. Its error is a *UsageError.
func (ix *Index) ResolveTime(text string) (time.Time, error) {
	t, err := match.Time(ix.table(), text)
	return t, publicError(err)
}

// Header returns the header of a row.
func (ix *Index) Header(row Row) Header { return Header(ix.table().Header(columns.Row(row))) }

// Fingerprint identifies the bundle by the content of its logs, so it survives a move, a rename and unpacking.
func (ix *Index) Fingerprint() string { return ix.table().Fingerprint() }

// Anchor returns the anchor of a row.
func (ix *Index) Anchor(row Row) Anchor { return Anchor(ix.table().Anchor(columns.Row(row))) }

// Find returns the row of an anchor. It fails where the record is not in this snapshot, or is a duplicate in it.
func (ix *Index) Find(a Anchor) (Row, bool) {
	row, ok := ix.table().Find(columns.Anchor(a))
	return Row(row), ok
}
