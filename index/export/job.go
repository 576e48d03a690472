package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"braid/index"
	"braid/model/figure"
)

// job is one export under way.
type job struct {
	Options
	enc       encoding
	ix        *index.Index
	selected  *index.Selection // what was asked for
	rows      *index.Selection // that and its context
	notes     map[index.Row]string
	redaction *Redactor // nil without redaction
	layout    func() textLayout
	shifted   bool          // the clock of some node has been corrected
	filled    []atomic.Bool // for each of Fields, whether some record had a value

	recordsInFile int // that is being written

	// Only the batch whose turn it is touches these.
	done, written, files int
	lost                 map[string]int // records by source
}

func newJob(ctx context.Context, sel *index.Selection, enc encoding, opts Options) (*job, error) {
	j := &job{Options: opts, enc: enc, ix: sel.Index(), lost: map[string]int{}, filled: make([]atomic.Bool, len(opts.Fields))}
	if opts.MarkedOnly || enc.keepsMarks {
		j.notes = map[index.Row]string{}
		for _, mark := range opts.Marks {
			j.notes[mark.Row] = mark.Note
		}
	}
	if opts.MarkedOnly {
		sel = sel.And(j.ix.SelectRows(slices.Sorted(maps.Keys(j.notes))))
	}
	if opts.Limit > 0 && opts.Limit < sel.Len() {
		sel = sel.And(j.ix.SelectRange(0, sel.Row(opts.Limit)))
	}
	j.layout = sync.OnceValue(j.measureText)
	j.selected, j.shifted = sel, len(j.ix.Shifts()) > 0
	var err error
	if j.rows, err = withContext(ctx, sel, opts); err != nil {
		return nil, err
	}
	if enc.open == nil {
		j.redaction, err = NewRedactor(ctx, opts, j.ix)
	} else {
		j.redaction, err = openRedactor(ctx, opts, j.ix)
	}
	return j, err
}

// write sends the rows to w as one whole file.
func (j *job) write(ctx context.Context, w io.Writer, rows iter.Seq[index.Row], count int) (err error) {
	j.recordsInFile = count
	if j.enc.compression != "" {
		compressed, openErr := compressors[j.enc.compression](w)
		if openErr != nil {
			return openErr
		}
		defer func() { err = cmp.Or(err, compressed.Close()) }()
		w = compressed
	}
	if j.enc.open == nil {
		return j.writeNotes(ctx, w)
	}
	out, err := j.enc.open(j, w)
	if err != nil {
		return err
	}
	if err := j.stream(ctx, out, rows); err != nil {
		return err
	}
	return out.close()
}

// redacted is for text that is written outside the stream of records.
func (j *job) redacted(text string) string { return j.redaction.Text(text) }

// nodeName is the short name, unless redacting: the part of an address that is left could not be recognised.
func (j *job) nodeName(node string) string {
	if j.redaction == nil {
		return j.ix.ShortNode(node)
	}
	if short := j.ix.ShortNode(node); j.redacted(node) == node {
		return j.redacted(short)
	}
	return j.redacted(node)
}

func (j *job) result() Result {
	r := Result{Records: j.written, Files: j.files, Warnings: j.emptyColumns()}
	for row := range j.notes {
		if j.rows.Contains(row) {
			r.Marks++
		}
	}
	for _, source := range slices.Sorted(maps.Keys(j.lost)) {
		r.Warnings = append(r.Warnings,
			fmt.Sprintf("%s changed after it was opened: the export lost %s of its records", source, figure.Count(j.lost[source])))
	}
	return r
}
