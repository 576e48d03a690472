package analyze

import (
	"context"
	"fmt"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/story"
)

// Step is one thing that happened to a pod. Repeats are folded into one step.
type Step struct {
	Kind       string // "added", "mounted", "started", "probe-failing", "ready", "killed", "exited", "removed", ...
	Text       string // a full phrase, such as "container etcd exited with code 137"
	Detail     string // under an exit: the last error that the run logged, its termination message, or that its log was not collected
	Trouble    bool   // it is not part of a healthy life
	Time, Last time.Time
	Count      int
	Row        index.Row // its first record
}

// Story tells the life of a pod, given as an index into Index.Pods, in time order.
func (r *Rules) Story(ctx context.Context, ix *index.Index, pod int) ([]Step, error) {
	if pod < 0 || pod >= len(ix.Pods()) {
		return nil, fmt.Errorf("there is no pod number %d", pod)
	}
	told, err := story.Tell(matching.NewSession(ctx, ix), r.set(), pod)
	var steps []Step
	for _, step := range told {
		steps = append(steps, Step(step))
	}
	return steps, err
}
