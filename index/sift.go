package index

import (
	"context"
	"slices"

	"braid/index/internal/bitset"
	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
)

// Sift narrows s to the records that are worth reading: those whose bytes in their file pass admits,
// and those that have to be decoded to be judged. It is several times faster than reading them all.
// admits is called from many goroutines, and must not keep the bytes.
func (s *Selection) Sift(ctx context.Context, admits func(raw []byte) bool) (*Selection, error) {
	ix := s.ix
	found := make([]bitset.Set, parallel.Workers())
	err := parallel.Try(ctx, len(ix.pieces), func(worker, n int) {
		p := ix.pieces[n]
		if p.count == 0 {
			return
		}
		if found[worker] == nil {
			found[worker] = bitset.New(ix.size)
		}
		for _, record := range p.indirect {
			found[worker].Add(p.first + int(record))
		}
		o, _ := ix.startOf(uint32(p.first))
		fault := mmap.Guard(func() {
			for id := range s.ids.Between(p.first, p.end()) {
				c, i := ix.locate(uint32(id))
				if found[worker].Has(id) || admits(o.source.Data[ix.origins[c.origin[i]].start(c.offset[i]):][:c.length[i]]) {
					found[worker].Add(id)
				}
			}
		})
		if fault != nil {
			ix.lost(o.source, fault)
		}
	})
	if err != nil {
		return nil, err
	}
	ids := bitset.New(ix.size)
	for _, part := range slices.DeleteFunc(found, func(part bitset.Set) bool { return part == nil }) {
		ids = ids.Or(part)
	}
	return ix.selectIDs(ctx, ids.And(s.ids))
}
