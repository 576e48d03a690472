package export

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"braid/index"
	"braid/index/export/internal/redact"
	"braid/index/internal/columns"
	"braid/model"
)

// Redactor hides addresses and secrets in what is made from a bundle's records: titles, templates, tables.
//
// Such text may hold a value cut short, or without the key that gave it away. So a Redactor first finds
// the values in the whole records, and then hides each wherever it or a part of it stands.
// A nil Redactor hides nothing. It is for one goroutine.
type Redactor struct {
	table *redact.Table
	kept  *redact.Map
	text  *redact.Redactor
}

// NewRedactor reads every record of the indexes. It returns nil where the options ask for no redaction.
func NewRedactor(ctx context.Context, opts Options, indexes ...*index.Index) (*Redactor, error) {
	r, err := openRedactor(ctx, opts, indexes...)
	if err != nil {
		return nil, err
	}
	if err := r.learn(ctx, indexes...); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// openRedactor is NewRedactor for whole records, from which nothing need be learned first.
func openRedactor(ctx context.Context, opts Options, indexes ...*index.Index) (r *Redactor, err error) {
	if !opts.Redact && len(opts.RedactPatterns) == 0 && opts.RedactMap == "" {
		return nil, nil
	}
	r = &Redactor{}
	if opts.RedactMap != "" {
		if r.kept, err = redact.OpenMap(ctx, opts.RedactMap); err != nil {
			return nil, err
		}
	}
	var nodes []string
	for _, ix := range indexes {
		nodes = slices.Concat(nodes, ix.Nodes())
	}
	r.table = redact.NewTable(nodes, opts.RedactPatterns, r.kept)
	r.text = r.table.NewRedactor(func() {})
	return r, nil
}

func (r *Redactor) learn(ctx context.Context, indexes ...*index.Index) error {
	if r == nil {
		return nil
	}
	everyRecord := func([]byte) bool { return true }
	newLearner := func() func(columns.Row, *model.Record) {
		learner := r.table.NewRedactor(func() {})
		return func(_ columns.Row, record *model.Record) { learner.Learn(record.Message) }
	}
	for _, ix := range indexes {
		if err := (*columns.Selection)(ix.All()).Visit(ctx, everyRecord, newLearner); err != nil {
			return err
		}
	}
	return nil
}

// Text returns text with stand-ins. Call it before the text is wrapped, shortened or escaped.
func (r *Redactor) Text(text string) string {
	if r == nil {
		return text
	}
	return r.text.Summary(text)
}

// JSON returns a valid JSON document with stand-ins in its strings, and the same layout.
func (r *Redactor) JSON(document string) string {
	if r == nil {
		return document
	}
	return r.text.JSON(document)
}

// Close lets go of the map of Options.RedactMap. It fails if a stand-in could not be kept there.
func (r *Redactor) Close() error {
	if r == nil {
		return nil
	}
	return r.kept.Close()
}

// checkRedactMap keeps the map, which undoes the redaction, out of the bundle and out of what is handed over.
func (o Options) checkRedactMap(output string) error {
	if o.RedactMap == "" {
		return nil
	}
	if err := protectInputs(o.RedactMap, o.View.Paths); err != nil {
		return err
	}
	for at, last := realPath(o.RedactMap), ""; output != "" && at != last; at, last = filepath.Dir(at), at {
		if at == realPath(output) {
			return &index.UsageError{Err: fmt.Errorf("the redaction map %s must be kept apart from the output", o.RedactMap)}
		}
	}
	return checkParent(o.RedactMap)
}
