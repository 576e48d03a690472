package columns

import (
	"cmp"
	"context"
	"iter"

	"braid/index/internal/format"
	"braid/index/internal/ingest"
	"braid/index/internal/parallel"
	"braid/model"
)

// FirstSpan returns where a record's first lines lie in its source's data.
func (table *Table) FirstSpan(id uint32) format.Span {
	_, start := table.Locate(id)
	return format.Span{Start: start, End: start + int(table.Length.At(id))}
}

// Walk gives a walker each record of s with its bytes in its file, which it must not keep. They are nil for a record
// that has to be decoded to be judged. It goes in the order of the files, on every core, which is several
// times faster than reading rows. Each goroutine gets its walker from newWalker, in turn.
func (s *Selection) Walk(ctx context.Context, newWalker func() func(row Row, id uint32, raw []byte)) error {
	table := s.table
	rows := make([]uint32, table.IDs) // by id
	for row := range s.Rows() {
		rows[table.Order[row]] = uint32(row)
	}
	readers, walkers := make([]*Reader, parallel.Workers()), make([]func(Row, uint32, []byte), parallel.Workers())
	for worker := range walkers {
		readers[worker], walkers[worker] = table.NewReader(), newWalker()
	}
	err := parallel.Try(ctx, len(table.Pieces), func(worker, n int) {
		p := table.Pieces[n]
		readers[worker].InPlace(p, func(data []byte) {
			for id, direct := range s.between(p) {
				var raw []byte
				if direct {
					span := table.FirstSpan(id)
					raw = data[span.Start:span.End]
				}
				walkers[worker](Row(rows[id]), id, raw)
			}
		})
	})
	return cmp.Or(err, table.Mappings.Err())
}

// between yields the ids of s in a piece, and whether a record's first span is all of its text.
func (s *Selection) between(p *ingest.Piece) iter.Seq2[uint32, bool] {
	return func(yield func(uint32, bool) bool) {
		indirect := p.Indirect
		for id := range s.ids.Between(p.FirstID, p.EndID()) {
			for len(indirect) > 0 && p.FirstID+int(indirect[0]) < id {
				indirect = indirect[1:]
			}
			if !yield(uint32(id), len(indirect) == 0 || p.FirstID+int(indirect[0]) != id) {
				return
			}
		}
	}
}

// Visit is Walk, but reads the records whose bytes pass admits, and those that have to be decoded to be judged.
// The record must not be kept.
func (s *Selection) Visit(ctx context.Context, admits func(raw []byte) bool, newVisitor func() func(Row, *model.Record)) error {
	return s.Walk(ctx, func() func(Row, uint32, []byte) {
		reader, visit := s.table.NewReader(), newVisitor()
		return func(row Row, id uint32, raw []byte) {
			if raw != nil && !admits(raw) {
				return
			}
			if record, err := reader.ReadID(id); err == nil {
				visit(row, record)
			}
		}
	})
}
