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
	ix := s.View.Index
	jobs.Start(s.Jobs, jobs.Job{Slot: "landmarks", Slow: true},
		func(ctx context.Context) (Landmarks, error) { return landmarksOf(ctx, s.Rules, ix) },
		func(found Landmarks, _ error) { s.Landmarks = found }) // the Findings screen reports a failure
}

func landmarksOf(ctx context.Context, rules *analyze.Rules, ix *index.Index) (Landmarks, error) {
	found := Landmarks{Reboots: map[string][]time.Time{}}
	findings, err := rules.Findings(ctx, ix.All())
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
	return found, err
}
