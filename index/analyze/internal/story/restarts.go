package story

import (
	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

// Restarts counts, for each pod, the containers that failed or were killed before another
// started. The kubelet's log does not name them, so a clean exit is taken for an init container's.
func Restarts(s *matching.Session, set *rules.Set) (map[int]int, error) {
	exited, started, killed := set.Signal(rules.SignalContainerExited), set.Signal(rules.SignalContainerStarted), set.Signal(rules.SignalKillRequested)
	var scan matching.Scan
	signals := matching.Signals{}
	signals.Ask(&scan, exited, started, killed)
	if err := scan.Run(s, s.Index.All()); err != nil {
		return nil, err
	}
	lastStart := map[int]index.Row{}
	for _, m := range signals.Matches(started) {
		lastStart[m.Header().Pod] = m.Row
	}
	at, restarts, counted := s.NewCursor(), map[int]int{}, map[string]bool{}
	for _, m := range signals.Matches(exited) {
		pod := at.On(m).Header().Pod
		if pod < 0 || lastStart[pod] < m.Row || at.Text(exited.Values[rules.ValueExitCode]) == "0" && !signals.AnyNow(at, killed) {
			continue
		}
		// A kubelet that restarts reports old exits again.
		if key := at.Key(&exited.Entry, []string{rules.ValuePod, rules.ValueContainerID}); !counted[key] {
			counted[key] = true
			restarts[pod]++
		}
	}
	return restarts, s.Err()
}
