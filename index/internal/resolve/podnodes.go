package resolve

import (
	"cmp"
	"slices"

	"braid/index/internal/bundle"
	"braid/index/internal/columns"
	"braid/index/internal/ingest"
	"braid/index/internal/pods"
	"braid/model"
)

// takeNodesFromPods gives a pod's node to its own logs and its events, where they have none.
func (r *resolver) takeNodesFromPods(directory *pods.Directory) {
	for i := range r.Origins {
		o := &r.Origins[i]
		if pod := directory.Of(r.writers[i], func() pods.Moment { return pods.Moment{Time: o.Last} }); pod != 0 {
			o.Node = cmp.Or(o.Node, r.Pods[pod-1].Node)
		}
		// A program in a pod reports the pod's name as the host of its events.
		if o.Source.Kind == bundle.Events {
			if n, ok := slices.BinarySearchFunc(r.Pods, o, comparePodToHost); ok && o.Node != "" {
				o.Node = r.Pods[n].Node
			}
		}
	}
	type onNode struct {
		origin uint32
		node   string
	}
	copies := map[onNode]uint32{}
	for _, src := range r.Sources {
		if src.Kind != bundle.Events {
			continue
		}
		for run := range ingest.Runs(src.Pieces...) {
			r.Origin.Unshare(r.parsed.Origin, run)
			origins := r.Origin.Of(run)
			for i, pod := range r.Pod.Of(run) {
				o := r.Origins[origins[i]]
				if pod == 0 || o.Node != "" || o.Unscheduled {
					continue
				}
				o.Node = r.Pods[pod-1].Node
				key := onNode{origins[i], o.Node}
				if _, ok := copies[key]; !ok {
					copies[key], r.Origins = uint32(len(r.Origins)), append(r.Origins, o)
				}
				origins[i] = copies[key]
			}
		}
	}
}

func comparePodToHost(pod model.Pod, o *columns.Origin) int {
	return cmp.Or(cmp.Compare(pod.Namespace, o.Namespace), cmp.Compare(pod.Name, o.Node))
}
