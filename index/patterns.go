package index

import (
	"context"
	"math"
	"strings"

	"braid/index/internal/bitset"
	"braid/index/internal/parallel"
	"braid/index/internal/pattern"
	"braid/model"
)

// Patterns is the column that groups records by template. Patterns are numbered from 0 in the
// order of their first records; the number holds for one Index, the ID for every bundle.
type Patterns struct {
	byRow     []uint32
	templates []string
	ids       []string
}

// Patterns fills the column on first use. A fill that was cancelled starts again on the next call.
func (ix *Index) Patterns(ctx context.Context) (*Patterns, error) {
	return ix.patterns.get(ctx, func() (*Patterns, error) { return ix.fillPatterns(ctx) })
}

// Len is the number of patterns.
func (p *Patterns) Len() int { return len(p.templates) }

// Of returns the number of a record's pattern.
func (p *Patterns) Of(row Row) int { return int(p.byRow[row]) }

// ID is what pattern: takes to select pattern n.
func (p *Patterns) ID(n int) string { return p.ids[n] }

// Template is the message of pattern n, on one line, with its variable parts masked.
func (p *Patterns) Template(n int) string { return p.templates[n] }

// PatternID returns the ID of one record's pattern without filling the column.
func PatternID(r *model.Record) string { return pattern.ID(pattern.Append(nil, r)) }

// templater is one worker's share of the fill.
type templater struct {
	reader     *Reader
	dictionary *pattern.Dictionary
	merged     []uint32 // for each of the dictionary's numbers, 1 + the column's, or 0
}

// fillPatterns reads in the order of the table, which is that of the files, and then renumbers
// in time order, so that nothing depends on which worker took which chunk.
func (ix *Index) fillPatterns(ctx context.Context) (*Patterns, error) {
	byID := make([]uint32, ix.size)
	workers, byChunk := make([]*templater, parallel.Workers()), make([]*templater, len(ix.chunks))
	err := parallel.Try(ctx, len(ix.chunks), func(worker, n int) {
		if workers[worker] == nil {
			workers[worker] = &templater{reader: ix.NewReader(), dictionary: pattern.NewDictionary()}
		}
		t := workers[worker]
		byChunk[n] = t
		for id := range ix.all.ids.Between(n*chunkRows, min((n+1)*chunkRows, ix.size)) {
			record, _ := t.reader.read(uint32(id), math.MaxInt) // a lost record has no text, and the warnings say why
			byID[id] = t.dictionary.Number(record)
		}
	})
	if err != nil {
		return nil, err
	}
	p := &Patterns{byRow: make([]uint32, ix.Len())}
	numbers := map[string]uint32{}
	for row, id := range ix.order {
		t, own := byChunk[id>>chunkBits], byID[id]
		if t.merged == nil {
			t.merged = make([]uint32, len(t.dictionary.Templates))
		}
		if t.merged[own] == 0 {
			template := t.dictionary.Templates[own]
			if numbers[template] == 0 {
				p.templates, p.ids = append(p.templates, template), append(p.ids, pattern.ID([]byte(template)))
				numbers[template] = uint32(len(p.templates))
			}
			t.merged[own] = numbers[template]
		}
		p.byRow[row] = t.merged[own] - 1
	}
	return p, nil
}

// patternRows selects the records of the patterns, and lists the IDs that name none.
func (ix *Index) patternRows(ctx context.Context, ids []string) (sel *Selection, unknown []string, err error) {
	p, err := ix.Patterns(ctx)
	if err != nil {
		return nil, nil, err
	}
	found := map[string]bool{}
	for _, id := range ids {
		found[strings.ToLower(id)] = false
	}
	wanted := make([]bool, p.Len())
	for n, id := range p.ids {
		if _, wanted[n] = found[id]; wanted[n] {
			found[id] = true
		}
	}
	for _, id := range ids {
		if !found[strings.ToLower(id)] {
			unknown = append(unknown, id)
		}
	}
	records, rows := bitset.New(ix.size), bitset.New(ix.Len())
	for row, n := range p.byRow {
		if wanted[n] {
			records.Add(int(ix.order[row]))
			rows.Add(row)
		}
	}
	return ix.newSelection(records, rows), unknown, nil
}
