// Package matching finds the records that rules match, and takes the rules' values from them.
package matching

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"braid/index"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/columns"
	"braid/index/internal/match"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/parallel"
	"braid/model"
)

// Session is one piece of work on an index. It keeps the first error that any goroutine met, for Err.
type Session struct {
	Ctx     context.Context
	Index   *index.Index
	Cluster *cluster.Cluster

	table         *columns.Table
	podKeys       func() []string // by pod
	evaluator     *match.Evaluator
	podNames      func() []PodNames // by pod
	subjectsByPod func() []*Subject
	subjects      sync.Map // of *Subject, by subjectKey

	mu         sync.Mutex
	selections map[string]*index.Selection
	err        error
}

// NewSession returns a session that is safe for concurrent use.
func NewSession(ctx context.Context, ix *index.Index) *Session {
	table := (*columns.Handle)(ix).Table()
	s := &Session{
		Ctx: ctx, Index: ix, Cluster: table.Cluster, selections: map[string]*index.Selection{},
		table: table, evaluator: match.NewEvaluator(ctx, table),
		podNames: sync.OnceValue(func() []PodNames { return namePods(ix.Pods()) }),
	}
	s.podKeys = sync.OnceValue(s.keyPods)
	s.subjectsByPod = sync.OnceValue(s.podSubjects)
	return s
}

// Select asks the index once for each query. After an error it selects nothing.
func (s *Session) Select(q model.Query) *index.Selection {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := q.String()
	sel, ok := s.selections[name]
	if !ok {
		var err error
		if sel, err = s.Index.Select(s.Ctx, q); err != nil {
			sel, s.err = s.Index.SelectRows(nil), err
		}
		s.selections[name] = sel
	}
	return sel
}

// Logs selects what programs wrote themselves. Others write events and state, even about a node that is dead.
func (s *Session) Logs() *index.Selection { return s.Select(OfKind(model.KindLog, model.KindAudit)) }

// OfKind is the query for records of any of the kinds.
func OfKind(kinds ...model.Kind) model.Query {
	q := model.Term(model.KeyIs)
	for _, kind := range kinds {
		q.Values = append(q.Values, kind.String())
	}
	return q
}

// Err is why the session's results must not be used.
func (s *Session) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if usage, ok := errors.AsType[*match.UsageError](s.evaluator.Err()); ok {
		return (*index.UsageError)(usage)
	}
	return cmp.Or(s.evaluator.Err(), s.err)
}

// Each calls do for each task, on every core.
func (s *Session) Each(tasks int, do func(at *Cursor, task int)) error {
	cursors := make([]*Cursor, parallel.Workers())
	err := parallel.Try(s.Ctx, tasks, func(worker, task int) {
		if cursors[worker] == nil {
			cursors[worker] = s.NewCursor()
		}
		do(cursors[worker], task)
	})
	return cmp.Or(err, s.Err())
}

// PodOf returns a record's pod, or the zero Pod.
func (s *Session) PodOf(h index.Header) model.Pod {
	if h.Pod < 0 {
		return model.Pod{}
	}
	return s.Index.Pods()[h.Pod]
}

// Cursor stands on one record, and gives its values. Each goroutine needs its own.
type Cursor struct {
	*Session
	*match.Cursor
	Scratch []Match // for its user, from one task to the next

	interned map[string]string
	buffer   []byte

	header    index.Header
	headerRow index.Row

	values    match.Memo[*rules.Value, taken]
	causeKeys match.Memo[*rules.Value, string]
	patterns  match.Memo[struct{}, string]
	clocks    match.Memo[struct{}, int] // where klog's clock ends in a record, or 0
}

// NewCursor returns a cursor that stands on no record yet.
func (s *Session) NewCursor() *Cursor { return s.wrap(s.evaluator.NewCursor()) }

func (s *Session) wrap(c *match.Cursor) *Cursor {
	return &Cursor{Session: s, Cursor: c, interned: map[string]string{}, headerRow: -1}
}

// At moves c to a row, and returns c.
func (c *Cursor) At(row index.Row) *Cursor {
	c.Seek(columns.Row(row))
	return c
}

// On is At for a match, which knows its header.
func (c *Cursor) On(m Match) *Cursor {
	c.header, c.headerRow = m.Header(), m.Row
	return c.At(m.Row)
}

// Row is where the cursor stands.
func (c *Cursor) Row() index.Row { return index.Row(c.Cursor.Row()) }

// Header is the header of the cursor's record.
func (c *Cursor) Header() index.Header {
	if c.headerRow != c.Row() {
		c.header, c.headerRow = index.Header(c.table.HeaderAt(c.Place())), c.Row()
	}
	return c.header
}

// Field is a field of the cursor's record, or "". It holds until the cursor moves.
func (c *Cursor) Field(key string) string {
	text, _ := c.Record().Field(key)
	return text
}
