package columns

import (
	"cmp"
	"context"
	"hash/maphash"
	"math"

	"braid/index/internal/chunk"
	"braid/index/internal/format"
	"braid/index/internal/ingest"
	"braid/index/internal/parallel"
	"braid/index/internal/scan"
	"braid/index/internal/shape"
	"braid/model"
)

// Shapes is the column that says which records have one shape (see package shape). In the zero value, none have.
type Shapes struct{ models chunk.Column[uint32] }

// repeated marks the records whose model stands for more than itself.
const repeated = 1 << 31

// Model returns the id of the record that stands for this one's shape, and whether it stands for several.
// Which record that is differs from run to run, and one shape can have more than one.
func (s Shapes) Model(id uint32) (_ uint32, isRepeated bool) {
	if s.models == nil {
		return id, false
	}
	id = s.models.At(id)
	return id &^ repeated, id&repeated != 0
}

// Shapes fills the column on first use. Templates and rules share it.
func (table *Table) Shapes(ctx context.Context) (Shapes, error) {
	return table.shapes.Get(ctx, func() (Shapes, error) {
		column, shapers := chunk.Make[uint32](table.IDs), make([]*shaper, parallel.Workers())
		err := parallel.Try(ctx, len(table.Pieces), func(worker, n int) {
			if shapers[worker] == nil {
				shapers[worker] = newShaper(table, column)
			}
			shapers[worker].fill(table.Pieces[n])
		})
		return Shapes{column}, cmp.Or(err, table.Mappings.Err())
	})
}

const (
	// shapeBlock is how much text is blanked at once. It stays in the nearest cache until it is hashed.
	shapeBlock = 12 << 10
	// mostShapes is how many shapes a worker can remember.
	mostShapes = 1 << 17
)

// The seed differs in each process, so that no input can be made to collide.
var shapeSeed = maphash.MakeSeed()

type shapedID struct {
	hash uint64
	id   uint32
}

// shaper is one worker's share of the fill.
type shaper struct {
	*Reader
	column  chunk.Column[uint32]
	recent  []shapedID // by the low bits of the hash
	batch   []shapedID
	blanked []byte
}

func newShaper(table *Table, column chunk.Column[uint32]) *shaper {
	slots := 2
	for slots < min(table.IDs, mostShapes) {
		slots *= 2
	}
	return &shaper{Reader: table.NewReader(), column: column, recent: make([]shapedID, slots)}
}

func (s *shaper) fill(p *ingest.Piece) {
	for run := range ingest.Runs(p) {
		ids := s.column.Of(run)
		for i := range ids {
			ids[i] = uint32(run.First + i)
		}
	}
	s.InPlace(p, func(data []byte) {
		var dialect uint64 // one can read the same bytes otherwise
		if o, _ := s.table.Locate(uint32(p.FirstID)); o.Source.Dialect != (format.Dialect{}) {
			dialect = uint64(o.Source.ID+1) << 8
		}
		var block format.Span
		for id, direct := range s.table.all.between(p) {
			o, start := s.table.Locate(id)
			if o.Kind != model.KindLog || o.Exported { // an audit record's template keeps a number
				continue
			}
			var text []byte
			if end := start + int(s.table.Length.At(id)); direct {
				if start < block.Start || end > block.End {
					s.settle()
					block = format.Span{Start: start, End: max(end, min(start+shapeBlock, p.End))}
					s.blanked = shape.Blank(s.blanked, data[block.Start:block.End])
				}
				text = s.blanked[start-block.Start : end-block.Start]
			} else if raw, err := s.AppendSpans(s.raw[:0], id, math.MaxInt); err == nil {
				s.raw, s.blanked, block = raw, shape.Blank(s.blanked, raw), format.Span{}
				text = s.blanked
			} else {
				continue
			}
			// Whether a header's numbers made a valid one shows in the flags.
			s.batch = append(s.batch, shapedID{scan.Mix(dialect|uint64(s.table.Flags.At(id)), maphash.Bytes(shapeSeed, text)), id})
		}
	})
	s.settle()
}

// settle looks up a batch of records. In so short a loop, their waits for memory overlap.
func (s *shaper) settle() {
	for _, r := range s.batch {
		slot := &s.recent[r.hash&uint64(len(s.recent)-1)]
		if slot.hash != r.hash|1 { // 0 marks an empty slot
			*slot = shapedID{r.hash | 1, r.id}
		} else if slot.id&repeated == 0 {
			s.column.Set(slot.id, slot.id|repeated)
			slot.id |= repeated
		}
		s.column.Set(r.id, slot.id)
	}
	s.batch = s.batch[:0]
}
