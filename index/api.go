// Package index opens log bundles as one timeline, and selects from it.
package index

import (
	"context"
	"io"
	"iter"
	"time"

	"braid/model"
)

// Options are the choices of Open. The zero value suits most bundles.
type Options struct {
	Year             int            // for stamps without one; 0 takes it from the bundle
	Zone             *time.Location // for stamps without one; nil takes it from the bundle, else UTC
	Include, Exclude []string       // globs on a source's path
	SpoolDir         string         // "" is the user's cache folder
	Max              []string       // limits to change, each NAME=VALUE
	Stdin            io.Reader      // what the path "-" reads
	// Noise is what is:noise selects. It is called on first use, and its result is kept.
	Noise func(context.Context, *Index) (*Selection, error)
	// OnProgress and OnSnapshot are called while Open runs, from another goroutine, and must not block.
	OnProgress func(Progress)
	OnSnapshot func(*Index) // a provisional index of what has been read so far
}

// Progress is how far Open has come.
type Progress struct {
	Fraction float64 // 0 to 1; negative while the size of the input is not known
	Bytes    int64
	Records  int
}

// UsageError is a fault in what the user asked for (a time, a limit, a glob), not in the bundle.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }

// Row is a record's place in time order in one Index, from 0. Undated records come last.
type Row int

// Index is an immutable snapshot of a bundle, safe for concurrent use.
type Index struct{}

// Open reads files, folders, archives and "-". It fails when a path is missing or no log is found.
func Open(ctx context.Context, paths []string, opts Options) (*Index, error) { panic("api") }

// LimitHelp describes the limits that Options.Max can change, a line each.
func LimitHelp() string { panic("api") }

func (ix *Index) Close() error                        { panic("api") } // also ends its provisional snapshots
func (ix *Index) Len() int                            { panic("api") }
func (ix *Index) Provisional() bool                   { panic("api") }
func (ix *Index) Warnings() []string                  { panic("api") } // grows when a file shrinks under its mapping
func (ix *Index) Partial() bool                       { panic("api") } // something was damaged or lost: --strict
func (ix *Index) Sources() []model.Source             { panic("api") }
func (ix *Index) Nodes() []string                     { panic("api") } // sorted, without ""
func (ix *Index) ShortNode(node string) string        { panic("api") } // without the nodes' common prefix; valid in node:
func (ix *Index) Pods() []model.Pod                   { panic("api") } // Header.Pod indexes it
func (ix *Index) Fingerprint() string                 { panic("api") } // of the content: survives a move or a rename
func (ix *Index) All() *Selection                     { panic("api") }
func (ix *Index) RowAt(t time.Time) Row               { panic("api") } // first row at or after t; may be Len()
func (ix *Index) SelectRows(rows []Row) *Selection    { panic("api") }
func (ix *Index) SelectRange(from, to Row) *Selection { panic("api") } // to is exclusive

// ResolveTime reads a time as in since:, taking what it leaves out from the bundle.
func (ix *Index) ResolveTime(text string) (time.Time, error) { panic("api") }

// Header is what the columns know of a record. It costs no reading of text.
type Header struct {
	Time                       time.Time // zero when undated
	Severity                   model.Severity
	Node, Component, Subsystem string
	Source                     string
	Pod                        int  // index into Pods, or -1
	OwnLog                     bool // the pod wrote the record; otherwise it is about the pod
}

func (ix *Index) Header(row Row) Header { panic("api") }

// Record reads one record. Where its file has shrunk it returns the header's fields, and an error that names the file.
func (ix *Index) Record(row Row) (model.Record, error) { panic("api") }

// Reader reads many records without allocating. Each goroutine needs its own.
type Reader struct{}

func (ix *Index) NewReader() *Reader { panic("api") }

// Read is Index.Record, but the result and its strings hold only until the next call.
func (r *Reader) Read(row Row) (*model.Record, error) { panic("api") }

// AppendRaw appends only the record's Raw, which is much faster than Read.
func (r *Reader) AppendRaw(dst []byte, row Row) ([]byte, error) { panic("api") }

// Anchor names a record across snapshots, runs and moves of the bundle. It is comparable.
type Anchor struct {
	Source  string
	Content uint64 // a hash of the source's size and first bytes
	Offset  int64
}

func (ix *Index) Anchor(row Row) Anchor     { panic("api") }
func (ix *Index) Find(a Anchor) (Row, bool) { panic("api") }

// Select evaluates q over the whole index. A time that does not fit the bundle is a *UsageError.
func (ix *Index) Select(ctx context.Context, q model.Query) (*Selection, error) { panic("api") }

// Selection is an immutable set of rows. Row, Rank, Contains, Next and Prev take microseconds at any size.
type Selection struct{}

// Select narrows s to what q selects. Text is searched only within s.
func (s *Selection) Select(ctx context.Context, q model.Query) (*Selection, error) { panic("api") }

func (s *Selection) Index() *Index                  { panic("api") }
func (s *Selection) Warnings() []string             { panic("api") } // values of the query that name nothing
func (s *Selection) Len() int                       { panic("api") }
func (s *Selection) Row(i int) Row                  { panic("api") } // the i-th, from 0
func (s *Selection) Rank(row Row) int               { panic("api") } // how many are before row
func (s *Selection) Contains(row Row) bool          { panic("api") }
func (s *Selection) Next(row Row) (Row, bool)       { panic("api") } // the first after row, which may be -1
func (s *Selection) Prev(row Row) (Row, bool)       { panic("api") } // the last before row, which may be Len()
func (s *Selection) Rows() iter.Seq[Row]            { panic("api") }
func (s *Selection) And(o *Selection) *Selection    { panic("api") }
func (s *Selection) Or(o *Selection) *Selection     { panic("api") }
func (s *Selection) AndNot(o *Selection) *Selection { panic("api") }
func (s *Selection) Span() (first, last time.Time)  { panic("api") } // zero when nothing is dated

// UsualSpan is Span without a few wild stamps at either end.
func (s *Selection) UsualSpan() (first, last time.Time) { panic("api") }

// Facet is something to group records by.
type Facet uint8

// The facets.
const (
	ByNothing Facet = iota // one group, named ""
	ByNode
	ByComponent // "program"
	BySubsystem // "program/subsystem", or "program" where there is none
	ByNamespace
	ByContainer
	BySource
	ByPod // named by Pod.FullName, so two groups can share a name
)

// Group is the records of a selection that share one value of a facet.
type Group struct {
	Name        string // "" where the value is unknown
	Pod         int    // for ByPod, the index into Pods; else -1
	Records     int
	Severities  [model.NumSeverities]int
	First, Last time.Time
}

// Groups counts s by a facet in one pass. Groups are sorted by name, and none is empty.
func (s *Selection) Groups(by Facet) []Group { panic("api") }

// Bin counts the records of one stretch of time.
type Bin struct{ Records, Warnings, Errors int } // Errors includes fatals

// Histogram counts s in equal bins from first to last inclusive, for each node ("" for none).
func (s *Selection) Histogram(first, last time.Time, bins int) map[string][]Bin { panic("api") }
