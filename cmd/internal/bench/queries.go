package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/index/export"
	"braid/model"
)

// The rows that time work on an open index, in this process.

func (b *bench) open() (err error) {
	if b.index == nil {
		b.index, err = index.Open(b.ctx, []string{b.bundle}, index.Options{SpoolDir: b.scratch})
	}
	return err
}

// busiest names the value of a facet that has the most records, so that any bundle gets a filter with work to do.
func (b *bench) busiest(by index.Facet) string {
	named := slices.DeleteFunc(b.index.All().Groups(by), func(g index.Group) bool { return g.Name == "" })
	if len(named) == 0 {
		return "*"
	}
	return slices.MaxFunc(named, func(x, y index.Group) int { return cmp.Compare(x.Records, y.Records) }).Name
}

func (b *bench) filterRows() (rows []row, err error) {
	if err := b.open(); err != nil {
		return nil, err
	}
	first, last := b.index.All().UsualSpan()
	quarter := last.Sub(first) / 4
	for _, filter := range []struct {
		name  string
		query model.Query
	}{
		{"node", model.Term(model.KeyNode, b.busiest(index.ByNode))},
		{"pod", model.Term(model.KeyPod, b.busiest(index.ByPod))},
		{"severity", model.Term(model.KeyMinSeverity, "warning")},
		{"component", model.Term(model.KeyComponent, b.busiest(index.ByComponent))},
		{"time", model.And(
			model.Term(model.KeySince, first.Add(quarter).Format(time.RFC3339Nano)),
			model.Term(model.KeyUntil, last.Add(-quarter).Format(time.RFC3339Nano)))},
	} {
		work := timed("", func() error {
			selection, err := b.index.Select(b.ctx, filter.query)
			if err == nil {
				selection.Histogram(first, last, 180)
				selection.Groups(index.ByPod) // the picker with the most entries
			}
			return err
		})
		what := "Filter by " + filter.name + ", with histogram and picker counts"
		rows = append(rows, row{what: what, of: work, yardstick: b.ripgrep, must: 0.3, aim: 0.1})
	}
	return rows, nil
}

func (b *bench) searchRows() (rows []row, err error) {
	if err := b.open(); err != nil {
		return nil, err
	}
	for _, search := range []struct {
		kind  string
		query model.Query
	}{
		{"a literal", model.Text(rareText)},
		{"a literal in any case", model.Text(strings.ToLower(rareText))},
		{"a regexp", model.Regexp(`exitCode=[1-9]\d*`)},
	} {
		work := timed("", func() error {
			_, err := b.index.Select(b.ctx, search.query)
			return err
		})
		what := "Search for " + search.kind + ": `" + search.query.String() + "`"
		rows = append(rows, row{what: what, of: work, yardstick: b.ripgrep, must: 2, aim: 0.7})
	}
	return rows, nil
}

// writeProfile records the work that profile-guided optimisation should favour.
func (b *bench) writeProfile(path string) error {
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	var err error
	for run := 1; run <= b.runs && err == nil; run++ {
		progress("round %d of %d", run, b.runs)
		err = b.typicalWork(run == 1)
	}
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	return os.WriteFile(path, profile.Bytes(), 0o666)
}

// typicalWork opens, filters and searches. Reports and exports are rarer, and would swamp the profile in every round.
func (b *bench) typicalWork(withReports bool) error {
	if err := b.open(); err != nil {
		return err
	}
	defer func() {
		b.index.Close()
		b.index = nil
	}()
	filters, _ := b.filterRows() // only opening can fail
	searches, _ := b.searchRows()
	for _, r := range slices.Concat(filters, searches) {
		if _, err := r.of.take(); err != nil {
			return err
		}
	}
	if !withReports {
		return nil
	}
	rules, err := analyze.LoadRules()
	if err != nil {
		return err
	}
	_, findingsErr := rules.Findings(b.ctx, b.index.All())
	_, patternsErr := rules.Patterns(b.ctx, b.index.All(), 0)
	_, exportErr := export.Write(b.ctx, io.Discard, b.index.All(), export.Options{Format: "jsonl"})
	return errors.Join(findingsErr, patternsErr, exportErr)
}
