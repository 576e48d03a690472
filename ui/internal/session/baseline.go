package session

import (
	"context"
	"fmt"
	"slices"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/jobs"
)

// Baseline is another bundle that this one is set against. It is read in the background once this one is.
type Baseline struct {
	Path    string // "" without one
	Options index.Options

	// Changes is empty until the baseline has been read and compared.
	Changes
	started bool
	done    chan struct{} // closed once outcome and err are set, which jobs then read
	outcome Changes
	err     error
}

// Changes is how the whole bundle differs from the baseline.
type Changes struct {
	Index    *index.Index // the baseline's
	Findings analyze.FindingChanges
	Objects  []analyze.ObjectChange
	// NewPatterns has the IDs of the patterns that the baseline lacks.
	NewPatterns map[string]bool
}

// SetBaseline is called before the bundle is read.
func (s *Session) SetBaseline(path string, opts index.Options) {
	s.Baseline = Baseline{Path: path, Options: opts, done: make(chan struct{})}
}

// Await returns the changes once they are known. Unlike the fields, it is for jobs.
func (b *Baseline) Await(ctx context.Context) (Changes, error) {
	select {
	case <-b.done:
		return b.outcome, b.err
	case <-ctx.Done():
		return Changes{}, ctx.Err()
	}
}

// Close unmaps the baseline, once no job runs.
func (b *Baseline) Close() {
	if b.outcome.Index != nil {
		b.outcome.Index.Close()
	}
}

// newPatterns are those of a view that the baseline lacks, less known noise.
func (s *Session) newPatterns(ctx context.Context, v *View) ([]analyze.Pattern, error) {
	changes, err := s.Baseline.Await(ctx)
	if err != nil {
		return nil, err
	}
	patterns, err := s.Rules.Patterns(ctx, v.Rows, 0)
	return slices.DeleteFunc(patterns, func(p analyze.Pattern) bool { return !changes.NewPatterns[p.ID] || p.Noise != "" }), err
}

// readBaseline runs once. What it finds goes by IDs, which outlast a shift of the clocks.
func (s *Session) readBaseline() {
	b, ix := &s.Baseline, s.View.Index
	if b.Path == "" || b.started {
		return
	}
	b.started = true
	jobs.Start(s.Jobs, jobs.Job{Slot: "baseline", Slow: true}, func(ctx context.Context) (Changes, error) {
		defer close(b.done)
		if b.outcome, b.err = compare(ctx, s.Rules, b.Path, b.Options, ix); b.err != nil {
			b.err = fmt.Errorf("--baseline: %w", b.err)
		}
		return b.outcome, b.err
	}, func(changes Changes, err error) {
		if err != nil {
			s.Warn(err.Error())
			return
		}
		b.Changes = changes
		for _, warning := range changes.Index.Warnings() {
			s.Warn("in the baseline, " + warning)
		}
	})
}

func compare(ctx context.Context, rules *analyze.Rules, path string, opts index.Options, ix *index.Index) (c Changes, err error) {
	if c.Index, err = index.Open(ctx, []string{path}, opts); err != nil {
		return c, err
	}
	if c.Findings, err = rules.CompareFindings(ctx, c.Index.All(), ix.All()); err != nil {
		return c, err
	}
	c.Objects, c.NewPatterns = analyze.CompareObjects(c.Index, ix), map[string]bool{}
	patterns, err := rules.CompareBaseline(ctx, c.Index.All(), ix.All())
	for _, p := range patterns {
		if p.Kind == analyze.ChangeNew {
			c.NewPatterns[p.ID] = true
		}
	}
	return c, err
}
