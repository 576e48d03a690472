// Package export writes a selection for someone else: as text, raw bytes, JSONL, CSV, Parquet or
// Markdown case notes, to a stream, a file or a folder, redacted on request.
//
// The same selection and options always give the same bytes, whatever the number of cores.
package export

import (
	"cmp"
	"context"
	"io"
	"regexp"

	"braid/index"
	"braid/index/analyze"
)

// Options are the choices of Write and Save. The zero value writes every record as text.
type Options struct {
	// Format is one of Formats, with ".gz" or ".zst" after it to compress. Save takes what is
	// left out from the file's extension.
	Format string
	// Terminal says that Write's output is shown: raw records then lose their control characters,
	// and binary output is refused. Color colours the text format.
	Terminal, Color bool

	// Fields are the columns of text and CSV, in place of the usual ones. Beside the keys of any count,
	// time, time_inferred, line, offset and raw name a record's own.
	Fields []index.Key
	// WithFields adds each record's fields, and its pattern's ID, to JSONL and Parquet.
	WithFields bool

	Limit           int  // only the first so many selected records; 0 is all
	Before, After   int  // records of context round each selected one
	ContextInSource bool // take context from a record's own file, not from the whole timeline

	// Marks are written in case notes and in JSONL. Other formats use them only with MarkedOnly, which
	// narrows the selection to the marked records and writes their notes beside them.
	Marks      []Mark
	MarkedOnly bool
	Summary    string // the user's own account: it opens case notes, and travels in JSONL

	// Choices gives the user's choice on each finding of case notes. nil leaves them all Undecided.
	Choices func(analyze.Finding) Choice

	Rules *analyze.Rules // for the findings in case notes; nil is the built-in rules

	Redact         bool
	RedactPatterns []*regexp.Regexp // more to redact: the first group where there is one, else the match
	RedactMap      string           // a file that keeps the stand-ins, so that several exports agree; implies Redact

	// View is where the selection came from. Save never writes over or inside its paths, and
	// case notes build their commands from it.
	View View

	SplitBy index.Facet // for Save: ByNode, ByPod or ByComponent makes the path a folder with a file for each
	Force   bool        // for Save: replace what exists

	// OnProgress is called after each batch of records, and must not block.
	OnProgress func(done, total int)
}

// Mark is a record that the user marked, with the note on it, if any.
type Mark struct {
	Row  index.Row
	Note string
}

// Result says what an export wrote.
type Result struct {
	Records  int
	Marks    int      // how many of them went with their marks and notes
	Files    int      // 0 for Write
	Warnings []string // for the user: which files have shrunk since they were opened, and how many records each lost
}

// Write streams the selection to w.
func Write(ctx context.Context, w io.Writer, sel *index.Selection, opts Options) (Result, error) {
	if err := opts.Check(""); err != nil {
		return Result{}, err
	}
	enc, _ := opts.encoding("")
	j, err := newJob(ctx, sel, enc, opts)
	if err != nil {
		return Result{}, err
	}
	err = j.write(ctx, w, j.rows.Rows(), j.rows.Len())
	return j.result(), cmp.Or(err, j.redaction.Close())
}

// Save writes the selection to a file, or with SplitBy to a folder. Whatever goes wrong, cancelling
// included, it leaves no partial file. Where the path exists and Force is not set,
// errors.Is(err, fs.ErrExist) holds.
func Save(ctx context.Context, path string, sel *index.Selection, opts Options) (Result, error) {
	opts.Terminal, opts.Color = false, false
	if err := opts.Check(path); err != nil {
		return Result{}, err
	}
	enc, _ := opts.encoding(path)
	j, err := newJob(ctx, sel, enc, opts)
	if err != nil {
		return Result{}, err
	}
	if opts.SplitBy != index.ByNothing {
		err = j.saveSplit(ctx, path)
	} else {
		j.files = 1
		err = saveFile(path, opts.Force, func(w io.Writer) error { return j.write(ctx, w, j.rows.Rows(), j.rows.Len()) })
	}
	if err := cmp.Or(err, j.redaction.Close()); err != nil {
		return Result{}, err
	}
	return j.result(), nil
}

// Check returns the error that Save would give for the options and the path, or Write for the path "",
// before any record is read. A fault in the options is an *index.UsageError.
func (o Options) Check(path string) error {
	if _, err := o.encoding(path); err != nil {
		return err
	}
	if err := o.checkRedactMap(path); err != nil || path == "" {
		return err
	}
	if err := protectInputs(path, o.View.Paths); err != nil {
		return err
	}
	if o.SplitBy != index.ByNothing {
		return checkFolder(path)
	}
	return checkFile(path, o.Force)
}

// UsesMarks reports whether Marks would be written to the path, so that they need be loaded only then.
func (o Options) UsesMarks(path string) bool {
	enc, err := o.encoding(path)
	return err == nil && (o.MarkedOnly || enc.keepsMarks)
}
