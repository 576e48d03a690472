// Package save is the dialog that writes a slice of the timeline to a file.
package save

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"braid/index"
	"braid/index/export"
	"braid/model/figure"
	"braid/ui/internal/jobs"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// Slot is the slot of the job that writes.
const Slot = "save"

// slice is a choice of records.
type slice struct {
	label      string
	rows       *index.Selection
	markedOnly bool
}

func slicesOf(s *session.Session, picked *index.Selection) []slice {
	v := s.View
	label := "the filter"
	if v.Query.IsEmpty() {
		label = "all"
	}
	choices := []slice{{label: label + ", " + figure.Count(v.Rows.Len()), rows: v.Rows}}
	if picked != nil {
		choices = append([]slice{{label: "the range, " + figure.Count(picked.Len()), rows: picked}}, choices...)
	}
	if marked := s.Marks.Rows().Len(); marked > 0 {
		choices = append(choices, slice{label: "marked, " + figure.Count(marked), rows: v.Index.All(), markedOnly: true})
	}
	return choices
}

// write saves in the background. On a failure it reopens the dialog, so that nothing has to be chosen again.
func (d *dialog) write(force bool) {
	s, path, chosen := d.s, expandHome(strings.TrimSpace(d.name.Text())), d.slices[d.records.at]
	if path == "" {
		s.Dialog, d.fault = d, "The file needs a name."
		return
	}
	var fraction atomic.Uint64
	opts := export.Options{
		MarkedOnly: chosen.markedOnly, Rules: s.Rules, View: s.Origin(),
		Redact: d.redact.at == 1, SplitBy: splits[d.split.at], Force: force,
		OnProgress: func(done, total int) { fraction.Store(math.Float64bits(float64(done) / float64(max(1, total)))) },
	}
	s.Case.AddTo(&opts, chosen.rows.Index())
	if d.notes.at == 1 {
		if opts.MarkedOnly {
			chosen.rows = s.Marks.Rows()
		}
		opts.Marks, opts.MarkedOnly, opts.Summary, opts.Choices = nil, false, "", nil
	}
	// The default format is left unsaid, so that export refuses a name such as slice.xlsx.
	if _, named := export.FormatOf(path); !named && d.format.at > 0 {
		opts.Format = export.Formats()[d.format.at]
	}
	job := jobs.Job{Slot: Slot, Label: "saving", Progress: func() float64 { return math.Float64frombits(fraction.Load()) }}
	jobs.Start(s.Jobs, job, func(ctx context.Context) (export.Result, error) {
		return export.Save(ctx, path, chosen.rows, opts)
	}, func(result export.Result, err error) {
		switch {
		case err == nil:
			report(s, path, export.Formats()[d.format.at] == caseNotes, result)
		case errors.Is(err, context.Canceled):
			s.Say("Saving was cancelled; nothing was written.")
		case s.Dialog != nil:
			s.Fail(err)
		case errors.Is(err, fs.ErrExist) && !force:
			s.Dialog = d
			prompt.Confirm(&s.Place, path+" exists. Replace it?", func() { d.write(true) })
		default:
			s.Dialog, d.fault = d, err.Error()
		}
	})
}

func report(s *session.Session, path string, notes bool, result export.Result) {
	s.Cursor.DropRange()
	if result.Files > 1 {
		path = figure.Plural(result.Files, "file") + " in " + path
	}
	what := figure.Plural(result.Records, "record")
	if notes {
		what = "case notes"
	} else if result.Marks > 0 && result.Marks < result.Records {
		what += ", with your notes on " + figure.Count(result.Marks) + ","
	}
	s.Say("Saved %s to %s.", what, path)
	if len(result.Warnings) > 0 {
		s.Warn(s.Notice.Text + " " + strings.Join(result.Warnings, "; "))
	}
}

// expandHome does what a shell would with a leading "~/".
func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
