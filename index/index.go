// Package index opens log bundles as one timeline, and selects from it.
//
// Text stays in the mapped files. The index keeps 33 bytes for each record, in flat columns, and reads the
// text again when a record is shown or searched.
//
//	Open:    bundle walk → pieces, parsed on every core → table → settle → Index
//	settle:  times (year, zone) → nodes → pods → duplicates → time order
//	Select:  a query → a Selection, which is counted, drawn and exported
//
// A record has an id, its place in the table, and a Row, its place in time order. Ids depend on
// which worker finished first, so they never leave this package and never decide a result.
package index

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"time"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/pods"
	"braid/model"
)

// Row is a record's place in time order in one Index, from 0. Undated records come last.
type Row int

// Index is an immutable snapshot of a bundle, safe for concurrent use.
type Index struct {
	table
	order      []uint32 // ids by row
	pieces     []*piece // by id
	sources    []*source
	origins    []origin
	pods       []model.Pod
	podsByName func() []namedPod
	mentions   []mention
	all        *Selection

	nodes       []string
	shortNodes  map[string]string
	ledger      *ledger
	bundle      *bundle.Bundle
	provisional bool

	noiseRule func(ctx context.Context, ix *Index) (*Selection, error)
	noise     lazy[*Selection]
	patterns  lazy[*Patterns]
}

// mention says that a record concerns a pod other than its own.
type mention struct {
	id  uint32
	pod pods.ID
}

// Close unmaps the bundle. Nothing may read text from ix or from its provisional snapshots afterwards.
func (ix *Index) Close() error { return ix.bundle.Close() }

// Len is the number of records.
func (ix *Index) Len() int { return len(ix.order) }

// Provisional reports whether ix holds only what had been read when Open published it.
func (ix *Index) Provisional() bool { return ix.provisional }

// Nodes are the sorted names of the nodes that have records.
func (ix *Index) Nodes() []string { return slices.Clone(ix.nodes) }

// ShortNode is a node's name without its domain or the prefix that the nodes share. It is valid in node:.
func (ix *Index) ShortNode(node string) string { return cmp.Or(ix.shortNodes[node], node) }

// Pods lists every pod that the bundle names, by namespace, name and start. The caller must not change it.
func (ix *Index) Pods() []model.Pod { return ix.pods }

// All selects every record.
func (ix *Index) All() *Selection { return ix.all }

// RowAt returns the first row at or after t. Where there is none it is the first undated row, or Len.
func (ix *Index) RowAt(t time.Time) Row { return ix.rowAt(toNanos(t)) }

func (ix *Index) rowAt(nanos int64) Row {
	return Row(sort.Search(len(ix.order), func(row int) bool { return ix.timeOf(ix.order[row]) >= nanos }))
}

// Header is what the columns know of a record. It costs no reading of text.
type Header struct {
	Time                       time.Time // zero when undated
	Severity                   model.Severity
	Node, Component, Subsystem string
	Source                     string
	Pod                        int  // index into Pods, or -1
	OwnLog                     bool // the pod wrote the record; otherwise it is about the pod
}

// Header returns the header of a row.
func (ix *Index) Header(row Row) Header {
	c, i := ix.locate(ix.order[row])
	o := &ix.origins[c.origin[i]]
	return Header{
		Time: toTime(c.time[i]), Severity: c.state[i].severity(),
		Node: o.node, Component: o.component, Subsystem: o.subsystem, Source: o.path,
		Pod: int(c.pod[i]) - 1, OwnLog: o.ownLog && c.pod[i] != 0,
	}
}

func toTime(nanos int64) time.Time {
	if nanos == format.Undated {
		return time.Time{}
	}
	return time.Unix(0, nanos).UTC()
}

// toNanos saturates, since a person can type a year that nanoseconds do not hold.
func toNanos(t time.Time) int64 { return int64(t.Sub(time.Unix(0, 0))) }
