package analyze

import (
	"context"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/story"
	"braid/model"
)

// Pod sums up one pod's records in a selection. Restarts is the object's count, or the logs' if greater.
type Pod struct {
	model.Pod
	Number          int // index into Index.Pods
	First, Last     time.Time
	Records, Errors int // as many as its Query selects; Errors includes fatals
}

// Pods lists the pods that have records in sel, by namespace, name and first record.
func (r *Rules) Pods(ctx context.Context, sel *index.Selection) ([]Pod, error) {
	ix := sel.Index()
	restarts, err := r.memo.of(ix).restarts.Get(ctx, func() (map[int]int, error) { return story.Restarts(matching.NewSession(ctx, ix), r.set()) })
	if err != nil {
		return nil, err
	}
	groups := sel.Groups(index.ByPod)
	pods := make([]Pod, 0, len(groups))
	for _, g := range groups {
		if g.Pod < 0 {
			continue
		}
		p := Pod{ix.Pods()[g.Pod], g.Pod, g.First, g.Last, g.Records, g.Severities[model.Error] + g.Severities[model.Fatal]}
		p.Restarts = max(p.Restarts, restarts[g.Pod])
		pods = append(pods, p)
	}
	sortPods(pods)
	return pods, nil
}

// sortPods sorts places and then moves each pod once, since a pod is too large to swap about.
func sortPods(pods []Pod) {
	from := make([]int, len(pods))
	for i := range from {
		from[i] = i
	}
	slices.SortFunc(from, func(i, j int) int {
		switch a, b := &pods[i], &pods[j]; {
		case a.Namespace != b.Namespace:
			return strings.Compare(a.Namespace, b.Namespace)
		case a.Name != b.Name:
			return strings.Compare(a.Name, b.Name)
		case !a.First.Equal(b.First):
			return a.First.Compare(b.First)
		default:
			return strings.Compare(a.UID, b.UID)
		}
	})
	for start := range from {
		at, held := start, pods[start]
		for from[at] != start {
			next := from[at]
			pods[at], from[at], at = pods[next], at, next
		}
		pods[at], from[at] = held, at
	}
}
