package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"braid/index/internal/columns"
	"braid/index/internal/format"
	"braid/index/internal/ingest"
	"braid/model"
)

// warnings gathers one kind of warning about many files, so that the user hears of it once.
type warnings struct {
	files []int
	texts []string
}

func (w *warnings) add(src *columns.Source, format string, args ...any) {
	w.files, w.texts = append(w.files, src.File), append(w.texts, fmt.Sprintf(format, args...))
}

// write warns of the first file, and notes each against its file.
func (w *warnings) write(ledger *columns.Ledger) {
	others := len(slices.Compact(slices.Clone(w.files))) - 1
	for i, file := range w.files {
		switch {
		case i > 0:
			ledger.Note(file, w.texts[i])
		case others > 0:
			ledger.Warn(file, fmt.Sprintf("%s (and likewise %d more; braid sources lists them)", w.texts[i], others))
		default:
			ledger.Warn(file, w.texts[i])
		}
	}
}

// reportDoubts warns of the files that may have been misread, and names each file's format.
func (r *resolver) reportDoubts() {
	var untimed, unmatched, levels, malformed, orders warnings
	for _, src := range r.Sources {
		r.Ledger.SetFormat(src.File, src.Format)
		var d format.Doubts
		records := 0
		for i, p := range src.Pieces {
			d.Add(p.Doubts, src.LinesBefore[i])
			records += p.Count
		}
		switch {
		case 2*d.Unmatched > records:
			unmatched.add(src, "the format %q does not match %d of its %d records", src.Dialect.Envelope.Name, d.Unmatched, records)
		case 3*d.Untimed > records && (d.Untimed > 2 || d.Untimed == records):
			untimed.add(src, "no time was read in %d of its %d records, so they may be out of place; a format in the rules file can describe their stamps", d.Untimed, records)
		}
		if unknown := d.UnknownKeyed + d.UnknownWords; 20*d.UnknownKeyed > records || 20*d.UnknownWords > records && 4*r.countLevels(src) >= records {
			levels.add(src, "the level of %d of its %d records, such as %q, was not understood; a format in the rules file can name it", unknown, records, d.UnknownLevel)
		}
		if d.Malformed > 0 {
			malformed.add(src, "the record at line %d is cut off or malformed (%d in all), and was read as far as it goes", d.MalformedLine+1, d.Malformed)
		}
		if src.Dialect.OrderInDoubt {
			orders.add(src, "its dates can be read in several ways, and were read as %s; a format in the rules file can set their layout", cmp.Or(src.Dialect.Envelope.DateOrder, src.Dialect.DateOrder))
		}
	}
	for _, w := range []*warnings{&malformed, &unmatched, &untimed, &levels, &orders} {
		w.write(r.Ledger)
	}
}

// countLevels counts the records of src that declare a severity.
func (r *resolver) countLevels(src *columns.Source) (count int) {
	for run := range ingest.Runs(src.Pieces...) {
		for _, flags := range r.Flags.Of(run) {
			if flags.Severity() != model.Unknown {
				count++
			}
		}
	}
	return count
}
