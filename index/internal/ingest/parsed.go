// Package ingest parses sources into pieces, on every core.
//
// A worker cuts about 4 MiB from a source and leaves the rest for the next. What it writes is only what
// those bytes say: a stamp may lack its year, and a pod is a key that a later file may explain.
// Nothing changes a piece once it is finished, so any number of snapshots can share it.
package ingest

import (
	"iter"

	"braid/index/internal/bundle"
	"braid/index/internal/chunk"
	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
	"braid/index/internal/pods"
	"braid/model"
)

// Parsed is the finished pieces of a bundle. It is plain data, and its users only read it.
type Parsed struct {
	Columns
	Pieces  []*Piece     // in order of id
	Notes   []pods.Notes // of each piece
	Sources []Source     // by ID
	Origins []*Origin
	Keys    *pods.Keys
}

// Columns hold the records by id, which is the order in which their pieces were finished.
type Columns struct {
	Len    int
	Stamp  chunk.Column[int64]  // stamp.Stamp.Nanos
	Offset chunk.Column[uint32] // the low half; the origin has the high half
	Length chunk.Column[uint32] // of the first span
	Line   chunk.Column[uint32] // newlines before it in its piece
	Origin chunk.Column[uint32]
	PodKey chunk.Column[pods.Key]
	Flags  chunk.Column[Flags]
}

// Source is a bundle's source with what parsing has learnt of it.
type Source struct {
	*bundle.Source
	Profile
	Damage string // why some of it was not read
}

// Profile is what the first bytes of a source say of it.
type Profile struct {
	Content uint64 // a hash of its size and first bytes
	Dialect format.Dialect
	Journal format.JournalClock
	Format  string // its name, for people
}

// Piece is a stretch of a source that one worker parsed. Its records have consecutive ids,
// and its side tables count records from its first.
type Piece struct {
	SourceID int
	format.Span
	FirstID, Count int
	Newlines       int
	StampKinds     uint8 // a bit for each stamp.Kind among its records
	WholeSeconds   bool  // some stamp has no fraction
	Doubts         format.Doubts

	Further  []FurtherSpan // in order of record
	Indirect []uint32      // the records that a search cannot judge by their first span
	Slice    SliceFacts
}

// FurtherSpan holds lines of a record that do not directly follow its first.
type FurtherSpan struct {
	Record uint32
	format.Span
}

// EndID is one more than the id of the piece's last record.
func (p *Piece) EndID() int { return p.FirstID + p.Count }

// Runs yields the ids of the pieces, in order.
func Runs(pieces ...*Piece) iter.Seq[chunk.Run] {
	return func(yield func(chunk.Run) bool) {
		for _, p := range pieces {
			for run := range chunk.Runs(p.FirstID, p.EndID()) {
				if !yield(run) {
					return
				}
			}
		}
	}
}

// Flags pack a record's severity, the kind of its stamp, and two bits.
type Flags uint8

// The parts of Flags.
const (
	SeverityMask   Flags = 7
	stampKindShift       = 3
	WholeSecond    Flags = 1 << 6 // its stamp has no fraction
	Scattered      Flags = 1 << 7 // its piece has further spans for it
)

func newFlags(severity model.Severity, when stamp.Stamp) Flags {
	f := Flags(severity) | Flags(when.Kind)<<stampKindShift
	if when.Digits == 0 && when.Kind != stamp.None {
		f |= WholeSecond
	}
	return f
}

// Severity is what the record declares.
func (f Flags) Severity() model.Severity { return model.Severity(f & SeverityMask) }

// StampKind is what the record's stamp left open.
func (f Flags) StampKind() stamp.Kind { return stamp.Kind(f >> stampKindShift & 7) }

// WithoutStamp is f for a record whose stamp turned out to be of no use.
func (f Flags) WithoutStamp() Flags { return f & (SeverityMask | Scattered) }
