package export

import (
	"context"
	"io"
	"iter"
	"sync"

	"braid/index"
	"braid/index/export/internal/redact"
	"braid/index/internal/fields"
	"braid/index/internal/parallel"
	"braid/model"
)

// Rows are cut into batches. Each worker takes the next batch, encodes it into its own buffer,
// waits until the batch before it has been written, and writes. So memory is a batch a worker,
// and the output does not depend on how many there are.

// batchRows keeps a batch's output within a core's cache.
const batchRows = 512

// sink is an open file of some format.
type sink interface {
	newEncoder() encoder
	close() error
}

// encoder collects a batch. Encoders add at the same time, but flush one after another.
type encoder interface {
	add(w *worker, row index.Row) error // an error means that the record cannot be read
	flush() error
}

// worker reads records for one encoder.
type worker struct {
	*job
	reader   *index.Reader
	redactor *redact.Redactor // nil without redaction
	record   model.Record

	unredacted *model.Record // the record last read
	row        []string      // its chosen columns
	leaves     fields.Leaves
}

// read returns a record as it is to be written. It holds until the next call.
func (w *worker) read(row index.Row) (*model.Record, error) {
	r, err := w.reader.Read(row)
	w.unredacted = r
	if err != nil || w.redactor == nil {
		return r, err
	}
	w.record = *r
	if w.WithFields || len(w.Fields) > 0 {
		w.redactor.RecordWithFields(&w.record)
	} else {
		w.redactor.Record(&w.record)
	}
	return &w.record, nil
}

func (w *worker) note(row index.Row) string {
	if w.redactor != nil {
		return w.redactor.Text(w.notes[row])
	}
	return w.notes[row]
}

func (j *job) newWorker(awaitTurn func()) *worker {
	w := &worker{job: j, reader: j.ix.NewReader()}
	if j.redaction != nil {
		w.redactor = j.redaction.table.NewRedactor(awaitTurn)
	}
	return w
}

type batch struct {
	rows    []index.Row
	turn    <-chan struct{} // closed when every earlier batch has been written
	written chan struct{}
}

func batches(rows iter.Seq[index.Row]) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		next := func(turn chan struct{}) batch {
			return batch{make([]index.Row, 0, batchRows), turn, make(chan struct{})}
		}
		start := make(chan struct{})
		close(start)
		b := next(start)
		for row := range rows {
			if b.rows = append(b.rows, row); len(b.rows) == batchRows {
				if !yield(b) {
					return
				}
				b = next(b.written)
			}
		}
		if len(b.rows) > 0 {
			yield(b)
		}
	}
}

func (j *job) stream(ctx context.Context, out sink, rows iter.Seq[index.Row]) error {
	pull, stop := iter.Pull(batches(rows))
	defer stop()
	var mu sync.Mutex
	next := func() (batch, bool) {
		mu.Lock()
		defer mu.Unlock()
		return pull()
	}
	group, ctx := parallel.NewGroup(ctx)
	for range parallel.Workers() + 1 { // one more, since one is often waiting to write
		group.Go(func() error { return j.work(ctx, out.newEncoder(), next) })
	}
	return group.Wait()
}

func (j *job) work(ctx context.Context, enc encoder, next func() (batch, bool)) error {
	var b batch
	awaitTurn := func() {
		select {
		case <-b.turn:
		case <-ctx.Done():
		}
	}
	w := j.newWorker(awaitTurn)
	for {
		var ok bool
		if b, ok = next(); !ok {
			return nil
		}
		var lost []index.Row
		for _, row := range b.rows {
			if enc.add(w, row) != nil {
				lost = append(lost, row)
			}
		}
		if awaitTurn(); ctx.Err() != nil {
			return ctx.Err()
		}
		if err := enc.flush(); err != nil {
			return err
		}
		for _, row := range lost {
			j.lost[j.ix.Header(row).Source]++
		}
		j.done += len(b.rows)
		j.written += len(b.rows) - len(lost)
		if j.OnProgress != nil {
			j.OnProgress(j.done, j.rows.Len())
		}
		close(b.written)
	}
}

// appendRow appends one record in a format whose file is just its records, one after another.
type appendRow func(dst []byte, w *worker, row index.Row) ([]byte, error)

// lineSink is the sink of such a format, and each copy of it an encoder.
type lineSink struct {
	out       io.Writer
	appendRow appendRow
	buffer    []byte
}

func (s *lineSink) newEncoder() encoder { return &lineSink{out: s.out, appendRow: s.appendRow} }
func (s *lineSink) close() error        { return nil }

func (s *lineSink) add(w *worker, row index.Row) error {
	longer, err := s.appendRow(s.buffer, w, row)
	if err == nil {
		s.buffer = longer
	}
	return err
}

func (s *lineSink) flush() error {
	_, err := s.out.Write(s.buffer)
	s.buffer = s.buffer[:0]
	return err
}
