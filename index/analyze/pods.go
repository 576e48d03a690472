package analyze

import (
	"cmp"
	"context"
	"slices"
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
	var pods []Pod
	for _, g := range sel.Groups(index.ByPod) {
		if g.Pod < 0 {
			continue
		}
		p := Pod{ix.Pods()[g.Pod], g.Pod, g.First, g.Last, g.Records, g.Severities[model.Error] + g.Severities[model.Fatal]}
		p.Restarts = max(p.Restarts, restarts[g.Pod])
		pods = append(pods, p)
	}
	slices.SortFunc(pods, func(a, b Pod) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), a.First.Compare(b.First), cmp.Compare(a.UID, b.UID))
	})
	return pods, nil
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
