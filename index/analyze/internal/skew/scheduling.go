package skew

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/model"
	"braid/model/figure"
)

// A kubelet hears of a pod within milliseconds of the scheduler's binding it. Where the two stamps differ by
// the same seconds pod after pod, and above all where the effect comes before its cause, the clocks differ.

var (
	boundQuery = model.Text("Successfully bound pod to node", "Successfully assigned")
	addedQuery = model.Text("SyncLoop ADD", "SyncLoop (ADD")
)

// enoughPods is how many pods must agree.
const enoughPods = 5

func (f *finder) fromScheduling() error {
	lags, err := f.schedulingLags()
	medians := map[string]sample{}
	for node, samples := range lags {
		if median, ok := steady(samples, enoughPods); ok {
			medians[node] = median
		}
	}
	usual := usualLag(medians)
	for _, node := range slices.Sorted(maps.Keys(medians)) {
		lag := medians[node].by - usual
		if lag > 0 && lag < 2*least { // a late effect may only be slow
			continue
		}
		order := "after"
		if lag < 0 {
			order = "before"
		}
		sign := fmt.Sprintf("its kubelet takes up pods that long %s they are scheduled (%s)", order, figure.Plural(len(lags[node]), "pod"))
		if usual.Abs() >= least {
			sign = "its kubelet and the others' disagree by that on when pods are scheduled"
		}
		f.add(node, -lag, medians[node].row, "is", sign)
	}
	return err
}

// usualLag is what most nodes see. It is far from zero where the scheduler's own node is the one that is off.
func usualLag(medians map[string]sample) time.Duration {
	var lags []time.Duration
	for _, median := range medians {
		lags = append(lags, median.by)
	}
	slices.Sort(lags)
	if len(lags) < 3 {
		return 0
	}
	return lags[len(lags)/2]
}

// schedulingLags gives, for each node, how long after its binding the kubelet logged each pod, by the stamps as written.
func (f *finder) schedulingLags() (map[string][]sample, error) {
	written := func(r *model.Record) time.Time { return r.Time.Add(-r.Shift) }
	bound := map[string]time.Time{} // the first pod of each name
	err := f.each(boundQuery, func(_ string, _ index.Row, r *model.Record) {
		pod, isLogged := r.Field("pod") // the scheduler's own log is tied to the scheduler's pod, and an event to the pod that was bound
		if !isLogged {
			pod = r.Namespace + "/" + r.Pod
		}
		if _, again := bound[pod]; !again && !r.Time.IsZero() && !r.TimeInferred && (isLogged || r.Kind == model.KindEvent) {
			bound[strings.Clone(pod)] = written(r)
		}
	})
	if err != nil || len(bound) == 0 {
		return nil, err
	}
	lags, seen := map[string][]sample{}, map[string]bool{}
	err = f.each(addedQuery, func(node string, row index.Row, r *model.Record) {
		// A kubelet that starts adds all its pods at once, in one record, however long ago they were bound.
		pod, isOne := r.Namespace+"/"+r.Pod, strings.Count(r.Message, "/") <= 1
		if at, ok := bound[pod]; ok && isOne && node != "" && !r.Time.IsZero() && !seen[pod] {
			seen[pod] = true
			lags[node] = append(lags[node], sample{written(r).Sub(at), row})
		}
	})
	return lags, err
}
