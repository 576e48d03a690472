package match

import (
	"cmp"

	"braid/index/internal/bitset"
	"braid/index/internal/columns"
	"braid/index/internal/ingest"
	"braid/index/internal/parallel"
	"braid/index/internal/scan"
)

// search scans the mapped bytes of each run of records for the test's anchors, and looks closer only where it finds one.
func (f *filter) search(test *textTest, within bitset.Set) (bitset.Set, error) {
	searchers := make([]*searcher, parallel.Workers())
	err := parallel.Each(f.ctx, len(f.Pieces), func(worker, n int) {
		if searchers[worker] == nil {
			searchers[worker] = &searcher{filter: f, textTester: test.newTester(), within: within, reader: f.NewReader(), found: bitset.New(f.IDs)}
		}
		searchers[worker].searchPiece(f.Pieces[n])
	})
	ids := bitset.New(f.IDs)
	for _, s := range searchers {
		if s != nil {
			ids = ids.Or(s.found)
		}
	}
	return ids, cmp.Or(err, f.Mappings.Err())
}

type searcher struct {
	*filter
	textTester
	within, found bitset.Set
	reader        *columns.Reader
}

func (s *searcher) searchPiece(p *ingest.Piece) {
	s.reader.InPlace(p, func(data []byte) {
		if len(p.Indirect) == p.Count {
			return
		}
		for from, to := s.within.NextRun(p.FirstID, p.EndID()); from < to; from, to = s.within.NextRun(to, p.EndID()) {
			s.searchRun(data, from, to)
		}
	})
	for _, record := range p.Indirect {
		if id := p.FirstID + int(record); s.within.Has(id) {
			s.judgeIndirect(id)
		}
	}
}

func (s *searcher) searchRun(data []byte, from, to int) {
	for _, anchor := range s.Anchors() {
		s.searchFor(anchor, data, from, to)
	}
	for id := from; id < to && s.Anchors() == nil && s.ctx.Err() == nil; id++ {
		s.judge(data, id)
	}
}

func (s *searcher) searchFor(anchor *scan.Literal, data []byte, from, to int) {
	end := s.FirstSpan(uint32(to - 1)).End
	for id := from; id < to; id++ {
		start := s.FirstSpan(uint32(id)).Start
		i := anchor.Index(data[start:end])
		if i < 0 {
			return
		}
		if id = s.lastStartingBy(start+i, id, to); !s.found.Has(id) {
			s.judge(data, id)
		}
	}
}

// lastStartingBy returns the last of the ids from from to to-1 that starts at or before offset.
// It gallops, since the next hit is usually near.
func (s *searcher) lastStartingBy(offset, from, to int) int {
	step := 1
	for ; from+step < to && s.FirstSpan(uint32(from+step)).Start <= offset; step *= 2 {
		from += step
	}
	for ; step > 0; step /= 2 {
		if from+step < to && s.FirstSpan(uint32(from+step)).Start <= offset {
			from += step
		}
	}
	return from
}

func (s *searcher) judge(data []byte, id int) {
	span := s.FirstSpan(uint32(id))
	if raw := data[span.Start:span.End]; s.passesRaw(raw) {
		s.found.Add(id)
	} else if s.Admits(raw) {
		if r, err := s.reader.ReadID(uint32(id)); err == nil && s.passesDecoded(r) {
			s.found.Add(id)
		}
	}
}

// judgeIndirect overrules judge, which saw only a first span, or bytes that are not the record's Raw.
func (s *searcher) judgeIndirect(id int) {
	s.found.Remove(id)
	if r, err := s.reader.ReadID(uint32(id)); err == nil && s.passes(r) {
		s.found.Add(id)
	}
}
