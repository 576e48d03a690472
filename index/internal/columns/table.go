// Package columns is a resolved bundle: its columns and side tables, sets of its records, and the reading of one.
//
// Text stays in the mapped files. The table keeps 33 bytes for each record, and reads the text
// again when a record is shown or searched.
//
// A record has an id, its place in the columns, and a Row, its place in time order. Ids depend on
// which worker finished first, so they never decide a result, and the public API has only rows.
package columns

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"
	"time"

	"braid/index/internal/bitset"
	"braid/index/internal/bundle"
	"braid/index/internal/chunk"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/lazy"
	"braid/index/internal/mmap"
	"braid/index/internal/names"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/pods"
	"braid/model"
)

// Row is a record's place in time order, from 0. Undated records come last.
type Row int

// Table is a snapshot of a bundle. Once sealed it never changes, and is safe for concurrent use.
type Table struct {
	IDs    int // the length of each column, duplicates included
	Time   chunk.Column[int64]
	Pod    chunk.Column[pods.ID]
	Origin chunk.Column[uint32]
	Flags  chunk.Column[ingest.Flags]
	// As ingest.Columns has them.
	Offset, Length, Line chunk.Column[uint32]

	Order    []uint32        // ids by row
	Pieces   []*ingest.Piece // in order of id
	Sources  []*Source       // in order of path
	Origins  []Origin
	Pods     []model.Pod
	Mentions []Mention
	// What slices have brought of the work of whoever made them.
	Marks     []Mark
	Summaries []string
	Nodes     []string // those that have records, sorted
	Ledger    *Ledger
	Cluster   *cluster.Cluster // empty in a provisional table

	Limits      bundle.Limits
	Shifts      map[string]time.Duration // by node: what has been added to the times that its clock wrote
	Provisional bool
	Mappings    *Mappings `cache:"-"`
	// Noise is what is:noise selects.
	Noise func(context.Context) (*Selection, error)
	// Bind sets such callbacks for a table that was made from this one.
	Bind func(*Table)
	// Finding is what finding:ID selects. It gives nil for an ID that names none.
	Finding func(ctx context.Context, id string) (*Selection, error)

	handle     Handle
	all        *Selection
	shortNodes map[string]string
	podsByName func() []namedPod
	shapes     lazy.Value[Shapes]
	patterns   lazy.Value[*Patterns]
}

// Handle is what the public index.Index is made of. It has no exported field, so that type
// promises nothing of the table, yet packages under index convert between the two for free:
//
//	table := (*columns.Handle)(ix).Table()
//	sel := (*index.Selection)(table.All())
type Handle struct{ table *Table }

// Table returns the table behind h.
func (h *Handle) Table() *Table { return h.table }

// Handle returns the one handle of a sealed table.
func (table *Table) Handle() *Handle { return &table.handle }

// Mappings are the mapped files, which every snapshot of a bundle shares. They are read only through the gate.
type Mappings struct {
	mmap.Gate
	Unmap func() error
}

// Close waits for reads that are under way, and unmaps the files.
func (m *Mappings) Close() error {
	m.Gate.Close()
	return m.Unmap()
}

// Source is a parsed source with what the bundle says of it.
type Source struct {
	ingest.Source
	bundle.Identity
	Pieces      []*ingest.Piece // in order of position
	LinesBefore []int           // newlines in the file before each piece
	Rank        int             // its place in the order of paths, which breaks ties in time
}

// HasStamps reports whether some record of src has a stamp of that kind.
func (src *Source) HasStamps(kind stamp.Kind) bool {
	return slices.ContainsFunc(src.Pieces, func(p *ingest.Piece) bool { return p.StampKinds&(1<<kind) != 0 })
}

// pieceAt returns the index of the piece that holds a byte of src, or len(src.Pieces).
func (src *Source) pieceAt(offset int) int {
	return sort.Search(len(src.Pieces), func(n int) bool { return src.Pieces[n].End > offset })
}

// Origin is a parsed origin whose gaps have been filled from the bundle.
type Origin struct {
	ingest.Origin
	Source      *Source
	OwnLog      bool  // a pod wrote it
	First, Last int64 // of its dated records; First > Last with none
}

// Mention says that a record concerns a pod other than its own.
type Mention struct {
	ID  uint32
	Pod pods.ID
}

// Mark is a record that was exported with a mark, and the note on it, if any.
type Mark struct {
	ID   uint32
	Note string
}

// Seal works out what follows from the exported fields. live is the ids in Order.
func (table *Table) Seal(live bitset.Set) {
	table.handle.table = table
	table.podsByName = sync.OnceValue(table.sortPodsByName)
	rows := bitset.New(table.Len())
	rows.AddRange(0, table.Len())
	table.all = table.newSelection(live, rows)
	for _, group := range table.all.Groups(ByNode) {
		if group.Name != "" {
			table.Nodes = append(table.Nodes, group.Name)
		}
	}
	table.shortNodes = names.Shorten(table.Nodes)
}

// Len is the number of records.
func (table *Table) Len() int { return len(table.Order) }

// All selects every record.
func (table *Table) All() *Selection { return table.all }

// ShortNode is a node's name without its domain or the prefix that the nodes share.
func (table *Table) ShortNode(node string) string { return cmp.Or(table.shortNodes[node], node) }

// PodOf returns the pod for a value of the pod column.
func (table *Table) PodOf(id pods.ID) model.Pod {
	if id == 0 {
		return model.Pod{}
	}
	return table.Pods[id-1]
}

// RowAt returns the first row at or after a time. Where there is none it is the first undated row, or Len.
func (table *Table) RowAt(t time.Time) Row { return table.rowAt(stamp.Nanos(t)) }

func (table *Table) rowAt(nanos int64) Row {
	return Row(sort.Search(table.Len(), func(row int) bool { return table.Time.At(table.Order[row]) >= nanos }))
}

// Locate returns a record's origin, and where it starts in that origin's source.
func (table *Table) Locate(id uint32) (*Origin, int) {
	o := &table.Origins[table.Origin.At(id)]
	return o, o.Start(table.Offset.At(id))
}

// ComparePositions orders two records by path and position.
func (table *Table) ComparePositions(a, b uint32) int {
	originA, startA := table.Locate(a)
	originB, startB := table.Locate(b)
	return cmp.Or(cmp.Compare(originA.Source.Rank, originB.Source.Rank), cmp.Compare(startA, startB))
}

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

// Header returns the header of a row.
func (table *Table) Header(row Row) Header { return table.HeaderAt(table.PlaceOf(table.Order[row])) }

// Place is equal for two records whose headers differ only in their times.
type Place struct {
	Origin   uint32
	Pod      pods.ID
	severity model.Severity
}

// PlaceOf returns a record's place, and its time as the column has it.
func (table *Table) PlaceOf(id uint32) (Place, int64) {
	return Place{table.Origin.At(id), table.Pod.At(id), table.Flags.At(id).Severity()}, table.Time.At(id)
}

// HeaderAt puts a header together. It reads no column, so it seldom waits for memory.
func (table *Table) HeaderAt(place Place, nanos int64) Header {
	o, pod := &table.Origins[place.Origin], place.Pod
	return Header{
		Time: stamp.Time(nanos), Severity: place.severity, Kind: o.Kind,
		Node: o.Node, Component: o.Component, Subsystem: o.Subsystem, Source: o.Path,
		Pod: int(pod) - 1, OwnLog: o.OwnLog && pod != 0,
	}
}
