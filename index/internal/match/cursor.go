package match

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"braid/index/internal/bitset"
	"braid/index/internal/columns"
	"braid/index/internal/scan"
	"braid/index/internal/shape"
	"braid/model"
)

// Evaluator tests the records of one table. It scans a column once for each distinct term, and keeps
// the first error that it met, so that the many small tests of a record need not each return one.
type Evaluator struct {
	ctx   context.Context
	table *columns.Table

	mu     sync.Mutex
	terms  map[string]bitset.Set
	none   bitset.Set
	shapes columns.Shapes // nil until a scan has needed them
	err    error
}

// NewEvaluator returns an evaluator that is safe for concurrent use.
func NewEvaluator(ctx context.Context, table *columns.Table) *Evaluator {
	return &Evaluator{ctx: ctx, table: table, terms: map[string]bitset.Set{}}
}

// Err is why the results of e and of its cursors must not be used.
func (e *Evaluator) Err() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return cmp.Or(e.ctx.Err(), e.err)
}

// ids answers a term on the columns. After an error it selects nothing.
func (e *Evaluator) ids(leaf *Query) bitset.Set {
	e.mu.Lock()
	defer e.mu.Unlock()
	ids, ok := e.terms[leaf.term]
	if !ok {
		var err error
		f := filter{Table: e.table, ctx: e.ctx, quiet: true}
		if ids, err = f.apply(leaf, e.table.All().IDs()); err != nil {
			ids, e.err = bitset.New(e.table.IDs), err
		}
		if ids.Count() == 0 { // most terms of rules name programs that a bundle does not have
			if e.none == nil {
				e.none = ids
			}
			ids = e.none
		}
		e.terms[leaf.term] = ids
	}
	return ids
}

// Cursor stands on one record, and decodes it only if asked. Each goroutine needs its own.
type Cursor struct {
	evaluator *Evaluator
	reader    *columns.Reader
	row       columns.Row
	id        uint32
	record    *model.Record
	terms     map[*Query]bitset.Set
	testers   map[*Query]textTester
	shapes    columns.Shapes
	verdicts  Memo[*Query, verdict]
	raw       []byte // during a scan; nil where only decoding tells what the record holds
}

// NewCursor returns a cursor that stands on no record yet.
func (e *Evaluator) NewCursor() *Cursor {
	e.mu.Lock()
	defer e.mu.Unlock()
	return &Cursor{evaluator: e, shapes: e.shapes, reader: e.table.NewReader(), row: -1, terms: map[*Query]bitset.Set{}, testers: map[*Query]textTester{}}
}

// Seek moves the cursor to a row.
func (c *Cursor) Seek(row columns.Row) {
	if row != c.row {
		c.row, c.id, c.record, c.raw = row, c.evaluator.table.Order[row], nil, nil
	}
}

// Row is where the cursor stands.
func (c *Cursor) Row() columns.Row { return c.row }

// Place returns the record's place and time.
func (c *Cursor) Place() (columns.Place, int64) { return c.evaluator.table.PlaceOf(c.id) }

// Record is the record under the cursor, and holds until the cursor moves. One whose file has
// shrunk has no text; the table's warnings name the file.
func (c *Cursor) Record() *model.Record {
	if c.record == nil {
		c.record, _ = c.reader.ReadID(c.id)
	}
	return c.record
}

// Raw is the record's Raw, which a scan has without decoding it.
func (c *Cursor) Raw() string {
	if c.raw != nil {
		return scan.View(c.raw)
	}
	return c.Record().Raw
}

// Holds reports whether q selects the record.
func (c *Cursor) Holds(q *Query) bool {
	_, ok := c.Test(q)
	return ok
}

// Test reports whether q selects the record, and which leaves made it so.
func (c *Cursor) Test(q *Query) (Witness, bool) {
	if !q.steady && (q.text == nil || q.text.needle == nil || !q.text.needle.IgnoresNumbers) {
		return c.test(q, (*Cursor).Test)
	}
	v, known := c.verdicts.Get(c, q)
	if !known {
		v.witness, v.holds = c.testAfresh(q)
		if q.steady || !shape.HasID(c.Raw()) {
			c.verdicts.Put(c, q, v)
		}
	}
	return v.witness, v.holds
}

type verdict struct {
	witness Witness
	holds   bool
}

func (c *Cursor) testAfresh(q *Query) (Witness, bool) { return c.test(q, (*Cursor).testAfresh) }

// test is Test with the way to test q's parts given.
func (c *Cursor) test(q *Query, part func(*Cursor, *Query) (Witness, bool)) (Witness, bool) {
	switch {
	case q.term != "":
		return q.witness, c.hasTerm(q)
	case q.text != nil && c.raw != nil && !q.text.Admits(c.raw):
		return 0, false
	case q.text != nil:
		tester, ok := c.testers[q]
		if !ok {
			tester = q.text.newTester()
			c.testers[q] = tester
		}
		return q.witness, tester.passesRaw(scan.BytesOf(c.Raw())) || tester.passesDecoded(c.Record())
	case q.Source.Op == model.OpNot:
		_, holds := part(c, q.args[0])
		return 0, !holds
	case q.Source.Op == model.OpOr:
		for _, arg := range q.args {
			if w, ok := part(c, arg); ok {
				return w, true
			}
		}
		return 0, false
	}
	all := q.witness
	for _, arg := range q.byCost {
		w, ok := part(c, arg)
		if !ok {
			return 0, false
		}
		all |= w
	}
	return all, true
}

func (c *Cursor) hasTerm(leaf *Query) bool {
	ids, ok := c.terms[leaf]
	if !ok {
		ids = c.evaluator.ids(leaf)
		c.terms[leaf] = ids
	}
	return ids.Has(int(c.id))
}

// mayHold reports whether q can select a record of the shape of the cursor's, whatever its columns say.
func (c *Cursor) mayHold(q *Query) bool {
	switch {
	case q.steady:
		return c.Holds(q)
	case q.text != nil:
		return c.raw == nil || q.text.Steady().Admits(c.raw)
	case q.term != "" || q.Source.Op == model.OpNot:
		return true
	case q.Source.Op == model.OpOr:
		return slices.ContainsFunc(q.args, c.mayHold)
	}
	return !slices.ContainsFunc(q.args, func(arg *Query) bool { return !c.mayHold(arg) })
}
