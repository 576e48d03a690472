package match

import (
	"cmp"
	"slices"

	"braid/index/internal/columns"
	"braid/index/internal/scan"
)

// Hit says that one of a scan's queries selects a record.
type Hit struct {
	Query   int // its index
	Witness Witness
}

// Scan runs many queries in one pass over the bytes of within, on every core, and decodes a record at
// most once. For each record that any of them selects, it calls a visitor with the hits in the order
// of the queries. Each goroutine has a cursor, which then stands on the record, and gets its visitor from
// newVisitor, in turn. Records come in no particular order.
func (e *Evaluator) Scan(within *columns.Selection, queries []*Query, newVisitor func(*Cursor) func([]Hit)) error {
	p := e.plan(within, queries)
	err := within.Walk(e.ctx, func() func(columns.Row, uint32, []byte) {
		s := &scanner{plan: p, Cursor: e.NewCursor(), triedAt: make([]uint32, p.triggers)}
		visit := newVisitor(s.Cursor)
		return func(row columns.Row, id uint32, raw []byte) {
			s.row, s.id, s.record = row, id, nil
			if hits := s.test(queries, raw); len(hits) > 0 {
				visit(hits)
			}
		}
	})
	return cmp.Or(err, e.Err())
}

// scanner is one goroutine's part in a scan.
type scanner struct {
	*plan
	*Cursor
	raw        []byte   // nil where only decoding tells what the record holds
	triedAt    []uint32 // by trigger: 1 + the id of the last record that had its gram
	candidates []int
	hits       []Hit
}

func (s *scanner) test(queries []*Query, raw []byte) []Hit {
	s.raw, s.candidates, s.hits = raw, s.candidates[:0], s.hits[:0]
	if raw != nil {
		s.findGrams(raw)
	} else {
		r := s.Record()
		s.findGrams(scan.BytesOf(r.Raw))
		s.findGrams(scan.BytesOf(r.Message))
		for _, f := range r.Fields {
			s.findGrams(scan.BytesOf(f.Key))
			s.findGrams(scan.BytesOf(f.Value))
		}
	}
	for i := range s.bounded {
		if b := &s.bounded[i]; b.ids.Has(int(s.id)) {
			for _, alternative := range b.alternatives {
				s.consider(alternative)
			}
		}
	}
	slices.Sort(s.candidates)
	for _, i := range s.candidates {
		if w, ok := s.Test(queries[i]); ok {
			s.hits = append(s.hits, Hit{i, w})
		}
	}
	return s.hits
}

func (s *scanner) findGrams(text []byte) {
	for at := s.nextGram(text, 0); at >= 0; at = s.nextGram(text, at+stride) {
		gram := gramAt(text, at)
		bucket := s.buckets[s.slots[slotOf(gram)]]
		for i := range bucket {
			t := &bucket[i]
			if t.gram != gram || s.triedAt[t.number] == s.id+1 || !t.standsAt(text, at) {
				continue
			}
			s.triedAt[t.number] = s.id + 1
			if s.raw == nil || t.leaf.text.Admits(s.raw) {
				s.consider(t.alternative)
			}
		}
	}
}

// nextGram returns the first offset from at on whose gram may be a trigger, or -1. It is the scan's inner loop.
func (p *plan) nextGram(text []byte, at int) int {
	const together = 8 // most text has no trigger, so one branch serves for several offsets
	used, rest := &p.used, text[min(at, len(text)):]
	for ; len(rest) >= together+gramLength; rest = rest[together:] {
		low, high := gramsAt(rest, 0), gramsAt(rest, gramLength)
		if used[slotOf(uint32(low))]|used[slotOf(uint32(low>>16))]|used[slotOf(uint32(high))]|used[slotOf(uint32(high>>16))] != 0 {
			break
		}
	}
	for ; len(rest) >= gramLength; rest = rest[stride:] {
		if used[slotOf(gramAt(rest, 0))] != 0 {
			return len(text) - len(rest)
		}
	}
	return -1
}

// standsAt reports whether the trigger's whole word may be round a gram of text, in some case.
func (t *trigger) standsAt(text []byte, at int) bool {
	start := at - t.offset
	if start < 0 || start+len(t.word) > len(text) {
		return false
	}
	for i, c := range text[start : start+len(t.word)] {
		if c|0x20 != t.word[i]|0x20 {
			return false
		}
	}
	return true
}

func (s *scanner) consider(alternative int) {
	a := s.alternatives[alternative]
	if !slices.Contains(s.candidates, a.owner) && (s.raw == nil || s.admits(a.Query, s.raw)) {
		s.candidates = append(s.candidates, a.owner)
	}
}
