package session

import (
	"cmp"
	"context"
	"time"

	"braid/index/analyze"
	"braid/ui/internal/jobs"
)

// Diagnosis is what is known of the whole bundle, whatever the filter. It fills in the background once the bundle is read.
type Diagnosis struct {
	Status *analyze.Status // nil until it is known

	// Done is set once the rest is known, or Err says why it is not.
	Done     bool
	Err      error
	Findings []analyze.Finding
	Alarms   []analyze.Finding // the causes that are more than context, most important first
	Summary  string
	Lanes    []analyze.Lane
	Boots    map[string][]time.Time // by node
}

// wholeFindings hands the findings of the whole bundle to the jobs that wait for them.
type wholeFindings struct {
	done chan struct{}
	list []analyze.Finding
	err  error
}

// diagnose shows the status first, since it is known long before the findings.
func (s *Session) diagnose() {
	ix, whole := s.View.Index, s.View.wholeFindings
	s.Diagnosis = Diagnosis{}
	s.applyChoices()
	s.readBaseline()
	jobs.Start(s.Jobs, jobs.Job{Slot: "diagnosis", Slow: true}, func(ctx context.Context) (Diagnosis, error) {
		status, err := analyze.StatusOf(ctx, ix)
		s.Jobs.Post(func() {
			if s.View.Index == ix {
				s.Diagnosis.Status = status
			}
		})

		whole.list, whole.err = s.Rules.Findings(ctx, ix.All())
		close(whole.done)

		d := Diagnosis{Status: status, Done: true, Err: cmp.Or(err, whole.err), Findings: whole.list}
		if d.Err == nil {
			d.Lanes, d.Err = analyze.Lanes(ctx, ix, status, d.Findings)
			d.Boots = bootsOf(d.Lanes)
		}
		return d, nil
	}, func(d Diagnosis, _ error) {
		s.Diagnosis = d
		s.applyChoices()
	})
}

// Findings lists what happened in a view of the loaded bundle. Unlike other methods, it is for jobs to call.
func (s *Session) Findings(ctx context.Context, v *View) ([]analyze.Finding, error) {
	if !v.Query.IsEmpty() {
		return s.Rules.Findings(ctx, v.Rows)
	}
	select {
	case <-v.wholeFindings.done:
		return v.wholeFindings.list, v.wholeFindings.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func alarmsOf(findings []analyze.Finding) (alarms []analyze.Finding) {
	for _, f := range findings {
		if f.CausedBy == "" && f.Impact != analyze.Context {
			alarms = append(alarms, f)
		}
	}
	return alarms
}

func bootsOf(lanes []analyze.Lane) map[string][]time.Time {
	boots := map[string][]time.Time{}
	for _, lane := range lanes {
		for _, span := range lane.Spans {
			if span.State == analyze.StateBoot {
				boots[lane.Name] = append(boots[lane.Name], span.First)
			}
		}
	}
	return boots
}
