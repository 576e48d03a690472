package resolve

import (
	"cmp"
	"math"
	"slices"

	"braid/index/internal/columns"
	"braid/index/internal/ingest"
	"braid/index/internal/parallel"
	"braid/index/internal/pods"
	"braid/model"
)

// resolvePods turns each record's pod key into a pod.
func (r *resolver) resolvePods() error {
	keys := r.parsed.Keys
	evidence := pods.Evidence{Keys: keys, Objects: slices.Concat(r.facts.Pods, r.sliceMirrors()), MomentOf: r.momentOf}
	writers := make([]pods.Key, len(r.byID))
	for _, src := range r.Sources {
		w := pods.Writer{Namespace: src.Namespace, Name: src.Pod, UID: src.UID, Node: src.Node, ContainerID: src.ContainerID}
		evidence.Writers, writers[src.ID] = append(evidence.Writers, w), keys.Of(w)
	}
	r.writers = make([]pods.Key, len(r.Origins))
	for i := range r.Origins {
		if o := &r.Origins[i]; o.Pod != "" {
			w := pods.Writer{Namespace: o.Namespace, Name: o.Pod, UID: o.UID, Node: o.Node}
			evidence.Writers, r.writers[i] = append(evidence.Writers, w), keys.Of(w)
		} else if !o.Exported {
			r.writers[i] = writers[o.SourceID]
		}
	}
	links := 0
	notes := map[*ingest.Piece]pods.Notes{}
	for n, p := range r.Pieces {
		notes[p] = r.parsed.Notes[n]
		links += len(notes[p].Links)
	}
	evidence.Links = make([]pods.Link, 0, links)
	for _, p := range r.inOrder {
		for _, link := range notes[p].Links {
			link.Record += uint32(p.FirstID)
			evidence.Links = append(evidence.Links, link)
		}
		for _, add := range notes[p].Adds {
			add.Record += uint32(p.FirstID)
			evidence.Adds = append(evidence.Adds, add)
		}
	}
	evidence.Debuts = r.debuts(keys.Len())
	directory := pods.Resolve(evidence)
	r.Pods = directory.Pods

	mentions := make([][]columns.Mention, len(r.Pieces))
	err := parallel.Each(r.ctx, len(r.Pieces), func(_, i int) { mentions[i] = r.assignPods(r.Pieces[i], r.parsed.Notes[i].Mentions, directory) })
	if err != nil {
		return err
	}
	r.Mentions = slices.Concat(mentions...)
	r.takeNodesFromPods(directory)
	return nil
}

var (
	// nodeAgents write only of their own node's pods. A scheduler or an audit log writes of any.
	nodeAgents = []string{"kubelet", "crio", "containerd", "dockerd", "cri-dockerd", "systemd", "kernel"}
	// kubeletParts know the kubelet under another name: in k3s, or in a file that is named after its node.
	kubeletParts = []string{"kubelet", "reconciler_common", "pod_workers", "prober", "topology_manager", "kuberuntime_container"}
)

// localNode is the node of the pods that o's records are about, where that follows.
func localNode(o *columns.Origin) string {
	if o.Exported && o.OwnLog || !o.OwnLog && (slices.Contains(nodeAgents, o.Component) || slices.Contains(kubeletParts, o.Subsystem)) {
		return o.Node
	}
	return ""
}

func (r *resolver) momentOf(id uint32) pods.Moment {
	return pods.Moment{Time: r.Time.At(id), Node: localNode(&r.Origins[r.Origin.At(id)])}
}

func (r *resolver) debuts(keys int) []pods.Debut {
	debuts := make([]pods.Debut, keys)
	nodeTime := make([]int64, keys) // the time of the record that gave each its node
	for i := range debuts {
		debuts[i].First, nodeTime[i] = math.MaxInt64, math.MaxInt64
	}
	see := func(key pods.Key, t int64, node string) {
		seen := &debuts[key]
		seen.First = min(seen.First, t)
		if node != "" && (t < nodeTime[key] || t == nodeTime[key] && (seen.Node == "" || node < seen.Node)) {
			seen.Node, nodeTime[key] = node, t
		}
	}
	nodes := make([]string, len(r.Origins))
	for i := range r.Origins {
		o := &r.Origins[i]
		nodes[i] = localNode(o)
		if r.writers[i] != 0 {
			see(r.writers[i], o.First, o.Node)
		}
	}
	for run := range ingest.Runs(r.Pieces...) {
		times, origins := r.Time.Of(run), r.Origin.Of(run)
		for i, key := range r.parsed.PodKey.Of(run) {
			if key != 0 && times[i] <= nodeTime[key] {
				see(key, times[i], nodes[origins[i]])
			}
		}
	}
	return debuts
}

// assignPods writes the pod column of a piece, and returns the other pods that its records concern.
func (r *resolver) assignPods(p *ingest.Piece, further []pods.Mention, directory *pods.Directory) (mentions []columns.Mention) {
	var id uint32
	moment := func() pods.Moment { return r.momentOf(id) }
	noted := directory.Known(further)
	for run := range ingest.Runs(p) {
		origins, column := r.Origin.Of(run), r.Pod.Of(run)
		for i, subject := range r.parsed.PodKey.Of(run) {
			id = uint32(run.First + i)
			writer := r.writers[origins[i]]
			if (subject == 0 || writer == 0) && (len(noted) == 0 || noted[0].Record != id-uint32(p.FirstID)) {
				column[i] = directory.Of(subject|writer, moment) // most records have one key at most
				continue
			}
			own, about := directory.Of(writer, moment), directory.Of(subject, moment)
			before := len(mentions)
			o := &r.Origins[origins[i]]
			mayBeOutranked := !o.Exported && o.Kind != model.KindEvent && o.Kind != model.KindState && !directory.IsUID(subject)
			for ; len(noted) > 0 && noted[0].Record == id-uint32(p.FirstID); noted = noted[1:] {
				key := noted[0].Key
				other := directory.Of(key, moment)
				if other != 0 && mayBeOutranked && (about == 0 || directory.IsUID(key)) {
					about, other, mayBeOutranked = other, about, !directory.IsUID(key)
				}
				if other != 0 && other != about {
					mentions = append(mentions, columns.Mention{ID: id, Pod: other})
				}
			}
			if writer != 0 && about != 0 {
				mentions = append(mentions, columns.Mention{ID: id, Pod: about})
			}
			column[i] = about
			if writer != 0 {
				column[i] = own
			}
			if len(mentions) > before {
				mentions = mentions[:before+len(distinct(mentions[before:], column[i]))]
			}
		}
	}
	return mentions
}

// distinct leaves each pod once in the mentions of one record, and the record's own not at all.
func distinct(mentions []columns.Mention, own pods.ID) []columns.Mention {
	slices.SortFunc(mentions, func(a, b columns.Mention) int { return cmp.Compare(a.Pod, b.Pod) })
	return slices.DeleteFunc(slices.Compact(mentions), func(m columns.Mention) bool { return m.Pod == own })
}
