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
	if err := e.findShapes(within); err != nil {
		return err
	}
	p := e.plan(within, queries)
	err := within.Walk(e.ctx, func() func(columns.Row, uint32, []byte) {
		s := &scanner{plan: p, Cursor: e.NewCursor(), triedAt: make([]uint32, p.triggers), listIDs: map[uint64]uint32{}}
		visit := newVisitor(s.Cursor)
		return func(row columns.Row, id uint32, raw []byte) {
			s.row, s.id, s.record, s.raw = row, id, nil, raw
			if hits := s.findHits(); len(hits) > 0 {
				visit(hits)
			}
			s.raw = nil // it may be read only inside the walk
		}
	})
	return cmp.Or(err, e.Err())
}

// findShapes gives later cursors the column of shapes, unless few of the table's records are to be read.
func (e *Evaluator) findShapes(within *columns.Selection) error {
	const few = 4 // one in so many
	if within.Len() < e.table.Len()/few {
		return nil
	}
	shapes, err := e.table.Shapes(e.ctx)
	if err == nil {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.shapes = shapes
	}
	return err
}

// candidates are the alternatives that may select the records of a shape.
type candidates struct {
	shape uint32 // plus 1
	list  uint32 // index into the scanner's lists
}

// scanner is one goroutine's part in a scan.
type scanner struct {
	*plan
	*Cursor
	triedAt []uint32 // by trigger: 1 + the id of the last record that had its gram
	recent  [1 << slotBits]candidates
	lists   [][]int           // each distinct one once
	listIDs map[uint64]uint32 // by hash
	tried   []int
	hits    []Hit
}

func (s *scanner) findHits() []Hit {
	list := s.ofShape()
	if len(list) == 0 && s.exact == nil && !s.anyBounded.Has(int(s.id)) {
		return nil
	}
	s.tried, s.hits = append(s.tried[:0], list...), s.hits[:0]
	if s.exact != nil {
		s.search(s.exact)
	}
	for i := range s.bounded {
		if b := &s.bounded[i]; b.ids.Has(int(s.id)) {
			s.tried = append(s.tried, b.alternatives...)
		}
	}
	slices.Sort(s.tried)
	for _, i := range slices.Compact(s.tried) {
		a := s.alternatives[i]
		if len(s.hits) > 0 && s.hits[len(s.hits)-1].Query == a.owner {
			continue
		}
		if w, ok := s.Test(a.Query); ok {
			s.hits = append(s.hits, Hit{a.owner, w})
		}
	}
	return s.hits
}

// ofShape lists the alternatives that the record's shape allows.
func (s *scanner) ofShape() []int {
	shape, repeated := s.shapes.Model(s.id)
	if !repeated {
		s.tried = append(s.tried[:0], s.wordless...)
		s.search(s.steady)
		return s.tried
	}
	slot := &s.recent[slotOf(shape)]
	if slot.shape != shape+1 {
		s.tried = append(s.tried[:0], s.wordless...)
		s.search(s.steady)
		slices.Sort(s.tried)
		list := slices.DeleteFunc(slices.Compact(s.tried), func(i int) bool { return !s.mayHold(s.alternatives[i].Query) })
		*slot = candidates{shape + 1, s.intern(list)}
	}
	return s.lists[slot.list]
}

func (s *scanner) intern(list []int) uint32 {
	var hash uint64
	for _, i := range list {
		hash = scan.Mix(hash, uint64(i))
	}
	id, ok := s.listIDs[hash]
	if !ok {
		id = uint32(len(s.lists))
		s.lists, s.listIDs[hash] = append(s.lists, slices.Clone(list)), id
	}
	return id
}

// search adds to tried the alternatives that the record has a trigger of.
func (s *scanner) search(g *grams) {
	if s.raw != nil {
		s.findGrams(g, s.raw)
		return
	}
	r := s.Record()
	s.findGrams(g, scan.BytesOf(r.Raw))
	s.findGrams(g, scan.BytesOf(r.Message))
	for _, f := range r.Fields {
		s.findGrams(g, scan.BytesOf(f.Key))
		s.findGrams(g, scan.BytesOf(f.Value))
	}
}

func (s *scanner) findGrams(g *grams, text []byte) {
	for at := g.next(text, 0); at >= 0; at = g.next(text, at+stride) {
		gram := gramAt(text, at)
		bucket := g.buckets[g.slots[slotOf(gram)]]
		for i := range bucket {
			t := &bucket[i]
			if t.gram != gram || s.triedAt[t.number] == s.id+1 || !t.standsAt(text, at) {
				continue
			}
			s.triedAt[t.number] = s.id + 1
			if s.raw == nil || t.rest.Admits(s.raw) {
				s.tried = append(s.tried, t.alternative)
			}
		}
	}
}

// next returns the first offset from at on whose gram may be a trigger, or -1. It is the scan's inner loop.
func (g *grams) next(text []byte, at int) int {
	const together = 8 // most text has no trigger, so one branch serves for several offsets
	used, rest := &g.used, text[min(at, len(text)):]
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

// standsAt reports whether the trigger's whole word may be round a gram of text.
func (t *trigger) standsAt(text []byte, at int) bool {
	start := at - t.offset
	if start < 0 || start+len(t.word) > len(text) {
		return false
	}
	for i, c := range text[start : start+len(t.word)] {
		if c|t.fold != t.word[i]|t.fold {
			return false
		}
	}
	return true
}
