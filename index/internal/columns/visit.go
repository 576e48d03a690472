package columns

import (
	"cmp"
	"context"

	"braid/index/internal/format"
	"braid/index/internal/parallel"
	"braid/model"
)

// FirstSpan returns where a record's first lines lie in its source's data.
func (table *Table) FirstSpan(id uint32) format.Span {
	_, start := table.Locate(id)
	return format.Span{Start: start, End: start + int(table.Length.At(id))}
}

// Visit reads the records of s whose bytes in their file pass admits, and those that have to be
// decoded to be judged. It goes in the order of the files, on every core, which is several times faster
// than reading rows. Each goroutine gets its visitor from newVisitor, in turn. Neither the bytes nor
// the record may be kept.
func (s *Selection) Visit(ctx context.Context, admits func(raw []byte) bool, newVisitor func() func(Row, *model.Record)) error {
	table := s.table
	rows := make([]uint32, table.IDs) // by id
	for row := range s.Rows() {
		rows[table.Order[row]] = uint32(row)
	}
	readers, visitors := make([]*Reader, parallel.Workers()), make([]func(Row, *model.Record), parallel.Workers())
	for worker := range visitors {
		readers[worker], visitors[worker] = table.NewReader(), newVisitor()
	}
	err := parallel.Try(ctx, len(table.Pieces), func(worker, n int) {
		p := table.Pieces[n]
		indirect := p.Indirect
		readers[worker].InPlace(p, func(data []byte) {
			for id := range s.ids.Between(p.FirstID, p.EndID()) {
				for len(indirect) > 0 && p.FirstID+int(indirect[0]) < id {
					indirect = indirect[1:]
				}
				isIndirect := len(indirect) > 0 && p.FirstID+int(indirect[0]) == id
				if span := table.FirstSpan(uint32(id)); !isIndirect && !admits(data[span.Start:span.End]) {
					continue
				}
				if record, err := readers[worker].ReadID(uint32(id)); err == nil {
					visitors[worker](Row(rows[id]), record)
				}
			}
		})
	})
	return cmp.Or(err, table.Mappings.Err())
}
