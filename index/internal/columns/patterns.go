package columns

import (
	"cmp"
	"context"
	"iter"
	"strings"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/parallel"
	"braid/index/internal/pattern"
	"braid/index/internal/scan"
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

// fillPatterns decodes one record of each shape, in the order of the files, and then renumbers
// in time order, so that nothing depends on which worker took which chunk.
func (table *Table) fillPatterns(ctx context.Context) (*Patterns, error) {
	shapes, err := table.Shapes(ctx)
	if err != nil {
		return nil, err
	}
	byID, templates := make([]uint32, table.IDs), new(pattern.Templates)
	readers, dictionaries := make([]*Reader, parallel.Workers()), make([]*pattern.Dictionary, parallel.Workers())
	idsOf := func(n int) iter.Seq[int] {
		return table.all.ids.Between(n*chunk.Size, min((n+1)*chunk.Size, table.IDs))
	}
	err = parallel.Try(ctx, chunk.Count(table.IDs), func(worker, n int) {
		if readers[worker] == nil {
			readers[worker], dictionaries[worker] = table.NewReader(), templates.NewDictionary()
		}
		for id := range idsOf(n) {
			if like, _ := shapes.Model(uint32(id)); like == uint32(id) {
				record, _ := readers[worker].ReadID(uint32(id)) // a lost record has no text, and the warnings say why
				byID[id] = dictionaries[worker].NumberOf(record)
			}
		}
	})
	err = cmp.Or(err, parallel.Each(ctx, chunk.Count(table.IDs), func(_, n int) {
		for id := range idsOf(n) {
			if like, _ := shapes.Model(uint32(id)); like != uint32(id) {
				byID[id] = byID[like]
			}
		}
	}))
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
