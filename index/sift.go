package index

import (
	"context"
	"math"

	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
	"braid/model"
)

// Sift reads only the records of s that are worth it: those whose bytes in their file pass admits,
// and those that have to be decoded to be judged. It goes in the order of the files, on every core,
// which is several times faster than reading rows. Each goroutine gets its visitor from newVisitor,
// in turn. Neither the bytes nor the record may be kept.
func (s *Selection) Sift(ctx context.Context, admits func(raw []byte) bool, newVisitor func() func(Row, *model.Record)) error {
	ix := s.ix
	rows := make([]uint32, ix.size) // by id
	for row := range s.Rows() {
		rows[ix.order[row]] = uint32(row)
	}
	readers, visitors := make([]*Reader, parallel.Workers()), make([]func(Row, *model.Record), parallel.Workers())
	for worker := range visitors {
		readers[worker], visitors[worker] = ix.NewReader(), newVisitor()
	}
	return parallel.Try(ctx, len(ix.pieces), func(worker, n int) {
		p := ix.pieces[n]
		if p.count == 0 {
			return
		}
		o, _ := ix.startOf(uint32(p.first))
		indirect := p.indirect
		fault := mmap.Guard(func() {
			for id := range s.ids.Between(p.first, p.end()) {
				for len(indirect) > 0 && p.first+int(indirect[0]) < id {
					indirect = indirect[1:]
				}
				c, i := ix.locate(uint32(id))
				isIndirect := len(indirect) > 0 && p.first+int(indirect[0]) == id
				if !isIndirect && !admits(o.source.Data[ix.origins[c.origin[i]].start(c.offset[i]):][:c.length[i]]) {
					continue
				}
				if record, err := readers[worker].read(uint32(id), math.MaxInt); err == nil {
					visitors[worker](Row(rows[id]), record)
				}
			}
		})
		if fault != nil {
			ix.lost(o.source, fault)
		}
	})
}
