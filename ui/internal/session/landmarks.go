package session

import (
	"context"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/jobs"
)

// markedFindings keeps the histogram readable: the Findings screen has the rest.
const markedFindings = 10

// Landmarks are the moments of the bundle that the histogram points out, whatever the filter.
type Landmarks struct {
	Alarms  []time.Time            // when the most important findings began
	Reboots map[string][]time.Time // by node
}

func (s *Session) findLandmarks() {
	ix, whole := s.View.Index, s.View.wholeFindings
	jobs.Start(s.Jobs, jobs.Job{Slot: "landmarks", Slow: true}, func(ctx context.Context) (Landmarks, error) {
		whole.list, whole.err = s.Rules.Findings(ctx, ix.All())
		close(whole.done)
		return landmarksOf(ctx, ix, whole.list)
	}, func(found Landmarks, _ error) { s.Landmarks = found }) // the Findings screen reports a failure
}

// wholeFindings are worked out once for an index, in the background, as soon as it is loaded.
type wholeFindings struct {
	done chan struct{}
	list []analyze.Finding
	err  error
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

func landmarksOf(ctx context.Context, ix *index.Index, findings []analyze.Finding) (Landmarks, error) {
	found := Landmarks{Reboots: map[string][]time.Time{}}
	for _, f := range findings {
		if f.Impact > analyze.Context && len(found.Alarms) < markedFindings {
			found.Alarms = append(found.Alarms, f.First)
		}
		if f.Rule != analyze.RuleReboot {
			continue
		}
		// One finding can hold several nodes, each of which booted at its own time.
		evidence, err := ix.Select(ctx, f.Query)
		if err != nil {
			return found, err
		}
		for _, node := range evidence.Groups(index.ByNode) {
			found.Reboots[node.Name] = append(found.Reboots[node.Name], node.First)
		}
	}
	return found, nil
}
