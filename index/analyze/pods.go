package analyze

import (
	"context"
	"slices"
	"strings"
	"time"

	"braid/index"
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
	restarts, err := r.restartsByIndex.get(ctx, ix, func() (map[int]int, error) { return r.countRestarts(newSession(ctx, ix)) })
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

// countRestarts counts, for each pod, the containers that failed or were killed before another
// started. The kubelet's log does not name them, so a clean exit is taken for an init container's.
func (r *Rules) countRestarts(s *session) (map[int]int, error) {
	exited, started, killed := r.signal(signalContainerExited), r.signal(signalContainerStarted), r.signal(signalKillRequested)
	hits, err := s.scan(s.ix.All(), conditionsOf([]*signal{exited, started, killed}))
	if err != nil {
		return nil, err
	}
	times, err := s.timeSignals([]*signal{killed}, hits)
	if err != nil {
		return nil, err
	}
	lastStart := map[int]index.Row{}
	for _, h := range hits[started.match] {
		lastStart[s.ix.Header(h.row).Pod] = h.row
	}
	ended, err := s.sight(hits[exited.match], func(at *cursor, seen *sighting) bool {
		if seen.pod < 0 || lastStart[seen.pod] < seen.row {
			return false
		}
		seen.per = exited.key(at, []string{valuePod, valueContainerID})
		return exited.values[valueExitCode].text(at) != "0" || times.allow(at, []*signal{killed})
	})
	restarts, counted := map[int]int{}, map[string]bool{}
	for _, seen := range ended {
		if !counted[seen.per] { // a kubelet that restarts reports old exits again
			counted[seen.per] = true
			restarts[seen.pod]++
		}
	}
	return restarts, err
}
