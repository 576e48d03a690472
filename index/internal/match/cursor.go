package match

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"braid/index/internal/bitset"
	"braid/index/internal/columns"
	"braid/model"
)

// Evaluator tests the records of one table. It scans a column once for each distinct term, and keeps
// the first error that it met, so that the many small tests of a record need not each return one.
type Evaluator struct {
	ctx   context.Context
	table *columns.Table

	mu    sync.Mutex
	terms map[string]bitset.Set
	err   error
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
		f := filter{Table: e.table, ctx: e.ctx}
		if ids, err = f.apply(leaf, e.table.All().IDs()); err != nil {
			ids, e.err = bitset.New(e.table.IDs), err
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
}

// NewCursor returns a cursor that stands on no record yet.
func (e *Evaluator) NewCursor() *Cursor {
	return &Cursor{evaluator: e, reader: e.table.NewReader(), row: -1, terms: map[*Query]bitset.Set{}, testers: map[*Query]textTester{}}
}

// Seek moves the cursor to a row.
func (c *Cursor) Seek(row columns.Row) {
	if row != c.row {
		c.row, c.id, c.record = row, c.evaluator.table.Order[row], nil
	}
}

// Row is where the cursor stands.
func (c *Cursor) Row() columns.Row { return c.row }

// Header is the header of the record under the cursor.
func (c *Cursor) Header() columns.Header { return c.evaluator.table.HeaderOf(c.id) }

// Place is equal for two records whose headers differ only in their times.
type Place struct{ origin, pod, severity uint32 }

// Place returns the record's place, and its time as the column has it.
func (c *Cursor) Place() (Place, int64) {
	table := c.evaluator.table
	return Place{table.Origin.At(c.id), uint32(table.Pod.At(c.id)), uint32(table.Flags.At(c.id).Severity())}, table.Time.At(c.id)
}

// Record is the record under the cursor, and holds until the cursor moves. One whose file has
// shrunk has no text; the table's warnings name the file.
func (c *Cursor) Record() *model.Record {
	if c.record == nil {
		c.record, _ = c.reader.ReadID(c.id)
	}
	return c.record
}

// Holds reports whether q selects the record.
func (c *Cursor) Holds(q *Query) bool {
	_, ok := c.Test(q)
	return ok
}

// Test reports whether q selects the record, and which leaves made it so.
func (c *Cursor) Test(q *Query) (Witness, bool) {
	switch {
	case q.term != "":
		return q.witness, c.hasTerm(q)
	case q.text != nil:
		tester, ok := c.testers[q]
		if !ok {
			tester = q.text.newTester()
			c.testers[q] = tester
		}
		return q.witness, tester.passes(c.Record())
	case q.Source.Op == model.OpNot:
		return 0, !c.Holds(q.args[0])
	case q.Source.Op == model.OpOr:
		for _, arg := range q.args {
			if w, ok := c.Test(arg); ok {
				return w, true
			}
		}
		return 0, false
	}
	all := q.witness
	for _, arg := range q.args {
		w, ok := c.Test(arg)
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

// admits reports whether q can select the record, as far as the columns and its raw bytes tell.
func (c *Cursor) admits(q *Query, raw []byte) bool {
	switch {
	case q.term != "":
		return c.hasTerm(q)
	case q.text != nil:
		return q.text.Admits(raw)
	case q.Source.Op == model.OpNot:
		return q.args[0].term == "" || !c.hasTerm(q.args[0])
	case q.Source.Op == model.OpOr:
		return slices.ContainsFunc(q.args, func(arg *Query) bool { return c.admits(arg, raw) })
	}
	return !slices.ContainsFunc(q.args, func(arg *Query) bool { return !c.admits(arg, raw) })
}
