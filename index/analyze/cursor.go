package analyze

import (
	"cmp"
	"context"
	"sync"

	"braid/index"
	"braid/index/internal/parallel"
	"braid/index/internal/scan"
	"braid/model"
)

// session is one piece of work on an index. It keeps the first error that any goroutine met, so
// that the many small tests of a record need not each return one.
type session struct {
	ctx context.Context
	ix  *index.Index

	mu    sync.Mutex
	terms map[string]*index.Selection
	err   error

	podNames func() []podNames // by pod
}

func newSession(ctx context.Context, ix *index.Index) *session {
	return &session{ctx: ctx, ix: ix, terms: map[string]*index.Selection{},
		podNames: sync.OnceValue(func() []podNames { return namePods(ix.Pods()) }),
	}
}

// selection asks the index once for each query. After an error it selects nothing.
func (s *session) selection(q model.Query) *index.Selection {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := q.String()
	sel, ok := s.terms[name]
	if !ok {
		var err error
		if sel, err = s.ix.Select(s.ctx, q); err != nil {
			sel, s.err = s.ix.SelectRows(nil), err
		}
		s.terms[name] = sel
	}
	return sel
}

// failure is why the session's results must not be used.
func (s *session) failure() error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// inParallel calls do for each task, on every core.
func (s *session) inParallel(tasks int, do func(at *cursor, task int)) error {
	cursors := make([]*cursor, parallel.Workers())
	err := parallel.Try(s.ctx, tasks, func(worker, task int) {
		if cursors[worker] == nil {
			cursors[worker] = s.newCursor()
		}
		do(cursors[worker], task)
	})
	return cmp.Or(err, s.failure())
}

// cursor stands on one record, and reads it only if asked. Each goroutine needs its own.
type cursor struct {
	*session
	reader *index.Reader
	row    index.Row
	read   *model.Record

	selections map[*condition]*index.Selection
	matchers   map[*condition]func([]byte) bool
	searched   map[*condition]bool // the leaves that a scan has looked for in this record,
	found      []*condition        // and those of them that it found
	triggered  []int
	interned   map[string]string
	buffer     []byte
}

func (s *session) newCursor() *cursor {
	return &cursor{
		session: s, reader: s.ix.NewReader(), row: -1,
		selections: map[*condition]*index.Selection{}, interned: map[string]string{},
		matchers: map[*condition]func([]byte) bool{},
	}
}

func (c *cursor) moveTo(row index.Row) *cursor {
	if row != c.row {
		c.row, c.read, c.searched = row, nil, nil
	}
	return c
}

// record is the record under the cursor. One whose file has shrunk has no text and so matches
// nothing; the index's warnings name the file.
func (c *cursor) record() *model.Record {
	if c.read == nil {
		if c.read, _ = c.reader.Read(c.row); c.read == nil {
			c.read = &model.Record{}
		}
	}
	return c.read
}

func (c *cursor) selects(leaf *condition) bool {
	sel, ok := c.selections[leaf]
	if !ok {
		sel = c.selection(leaf.query)
		c.selections[leaf] = sel
	}
	return sel.Contains(c.row)
}

func (c *cursor) finds(leaf *condition, text string) bool {
	matches, ok := c.matchers[leaf]
	if !ok {
		matches = leaf.needle.NewMatcher()
		c.matchers[leaf] = matches
	}
	return matches(scan.BytesOf(text))
}
