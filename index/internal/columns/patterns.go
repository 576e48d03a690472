package columns

import (
	"cmp"
	"context"
	"math"
	"strings"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/format"
	"braid/index/internal/parallel"
	"braid/index/internal/pattern"
	"braid/index/internal/scan"
	"braid/model"
)

// Patterns is the column that groups records by template. Patterns are numbered from 0 in the
// order of their first records; the number holds for one Table, the ID for every bundle.
type Patterns struct {
	byRow     []uint32
	templates []string
}

// Patterns fills the column on first use. A fill that was cancelled starts again on the next call.
func (table *Table) Patterns(ctx context.Context) (*Patterns, error) {
	return table.patterns.Get(ctx, func() (*Patterns, error) { return table.fillPatterns(ctx) })
}

// Len is the number of patterns.
func (p *Patterns) Len() int { return len(p.templates) }

// Of returns the number of a record's pattern.
func (p *Patterns) Of(row Row) int { return int(p.byRow[row]) }

// ID is what pattern: takes to select pattern n.
func (p *Patterns) ID(n int) string { return pattern.ID(scan.BytesOf(p.templates[n])) }

// Template is the message of pattern n, on one line, with its variable parts masked.
func (p *Patterns) Template(n int) string { return p.templates[n] }

// templater is one worker's share of the fill.
type templater struct {
	reader     *Reader
	dictionary *pattern.Dictionary
	raw        []byte
}

func (t *templater) numberOf(id uint32) uint32 {
	decode := func() *model.Record {
		record, _ := t.reader.ReadID(id) // a lost record has no text, and the warnings say why
		return record
	}
	table := t.reader.table
	o, _ := table.Locate(id)
	if o.Kind != model.KindLog || o.Exported { // an audit record's template keeps a number
		return t.dictionary.NumberOf(decode())
	}
	var err error
	t.raw, err = t.reader.AppendSpans(t.raw[:0], id, math.MaxInt)
	if err != nil {
		return t.dictionary.NumberOf(decode())
	}
	// Whether a header's numbers made a valid one shows in the flags, and a dialect can read the same bytes otherwise.
	seed := uint64(table.Flags.At(id))
	if o.Source.Dialect != (format.Dialect{}) {
		seed = scan.Mix(seed, uint64(o.Source.ID))
	}
	return t.dictionary.NumberOfShape(scan.Mix(seed, t.dictionary.Shape(t.raw)), decode)
}

// fillPatterns reads in the order of the table, which is that of the files, and then renumbers
// in time order, so that nothing depends on which worker took which chunk.
func (table *Table) fillPatterns(ctx context.Context) (*Patterns, error) {
	byID := make([]uint32, table.IDs)
	workers, templates := make([]*templater, parallel.Workers()), new(pattern.Templates)
	err := parallel.Try(ctx, chunk.Count(table.IDs), func(worker, n int) {
		if workers[worker] == nil {
			workers[worker] = &templater{reader: table.NewReader(), dictionary: templates.NewDictionary()}
		}
		t := workers[worker]
		for id := range table.all.ids.Between(n*chunk.Size, min((n+1)*chunk.Size, table.IDs)) {
			byID[id] = t.numberOf(uint32(id))
		}
	})
	if err := cmp.Or(err, table.Mappings.Err()); err != nil {
		return nil, err
	}
	found := templates.List
	p := &Patterns{byRow: make([]uint32, table.Len()), templates: make([]string, 0, len(found))}
	renumbered := make([]uint32, len(found)) // 1 + the column's number, or 0
	for row, id := range table.Order {
		number := &renumbered[byID[id]]
		if *number == 0 {
			p.templates = append(p.templates, found[byID[id]])
			*number = uint32(len(p.templates))
		}
		p.byRow[row] = *number - 1
	}
	return p, nil
}

// SelectPatterns selects the records of the patterns, and lists the IDs that name none.
func (table *Table) SelectPatterns(ctx context.Context, ids []string) (sel *Selection, unknown []string, err error) {
	p, err := table.Patterns(ctx)
	if err != nil {
		return nil, nil, err
	}
	found := map[string]bool{}
	for _, id := range ids {
		found[strings.ToLower(id)] = false
	}
	wanted := make([]bool, p.Len())
	for n := range wanted {
		id := p.ID(n)
		if _, asked := found[id]; asked {
			wanted[n], found[id] = true, true
		}
	}
	for _, id := range ids {
		if !found[strings.ToLower(id)] {
			unknown = append(unknown, id)
		}
	}
	records, rows := bitset.New(table.IDs), bitset.New(table.Len())
	for row, n := range p.byRow {
		if wanted[n] {
			records.Add(int(table.Order[row]))
			rows.Add(row)
		}
	}
	return table.newSelection(records, rows), unknown, nil
}
