package index

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"braid/index/internal/bundle"
	"braid/index/internal/parallel"
	"braid/index/internal/pods"
	"braid/model"
)

// settlePods turns the key in each record's pod column into a pod.
func (s *settler) settlePods(keys *pods.Keys) error {
	evidence := pods.Evidence{Keys: keys, Objects: s.facts.Pods, Place: s.placeOf}
	writers := make([]pods.Key, len(s.byID))
	for _, src := range s.sources {
		w := pods.Writer{Namespace: src.Namespace, Name: src.Pod, UID: src.UID, Node: src.Node, ContainerID: src.ContainerID}
		evidence.Writers, writers[src.ID] = append(evidence.Writers, w), keys.Of(w)
	}
	for i := range s.origins {
		if o := &s.origins[i]; o.source != nil && !o.exported {
			o.writer = writers[o.sourceID]
		}
	}
	links := 0
	for _, p := range s.inOrder {
		links += len(p.notes.Links)
	}
	evidence.Links = make([]pods.Link, 0, links)
	for _, p := range s.inOrder {
		for _, link := range p.notes.Links {
			link.Record += uint32(p.first)
			evidence.Links = append(evidence.Links, link)
		}
		for _, add := range p.notes.Adds {
			add.Record += uint32(p.first)
			evidence.Adds = append(evidence.Adds, add)
		}
	}
	evidence.Sightings = s.sightings(keys.Len())
	directory := pods.Resolve(evidence)
	s.pods, s.podsByName = directory.Pods, sync.OnceValue(s.Index.sortPodsByName)

	mentions := make([][]mention, len(s.pieces))
	err := parallel.Each(s.ctx, len(s.pieces), func(_, i int) { mentions[i] = s.assignPods(s.pieces[i], directory) })
	if err != nil {
		return err
	}
	s.mentions = slices.Concat(mentions...)
	s.takeNodesFromPods(directory)
	if !s.provisional {
		for _, p := range s.pieces {
			p.notes = pods.Notes{}
		}
	}
	return nil
}

var (
	// nodeAgents write only of their own node's pods. A scheduler or an audit log writes of any.
	nodeAgents = []string{"kubelet", "crio", "containerd", "dockerd", "cri-dockerd", "systemd", "kernel"}
	// kubeletParts know the kubelet under another name: in k3s, or in a file that is named after its node.
	kubeletParts = []string{"kubelet", "reconciler_common", "pod_workers", "prober", "topology_manager", "kuberuntime_container"}
)

// localNode is the node of the pods that o's records are about, where that follows.
func (o *origin) localNode() string {
	if o.exported && o.ownLog || !o.ownLog && (slices.Contains(nodeAgents, o.component) || slices.Contains(kubeletParts, o.subsystem)) {
		return o.node
	}
	return ""
}

func comparePodToHost(pod model.Pod, o *origin) int {
	return cmp.Or(cmp.Compare(pod.Namespace, o.namespace), cmp.Compare(pod.Name, o.node))
}

func (s *settler) placeOf(id uint32) pods.Place {
	c, i := s.locate(id)
	return pods.Place{Time: c.time[i], Node: s.origins[c.origin[i]].localNode()}
}

func (s *settler) sightings(keys int) []pods.Sighting {
	sightings := make([]pods.Sighting, keys)
	placed := make([]int64, keys) // the time of each sighting's node
	for i := range sightings {
		sightings[i].First, placed[i] = math.MaxInt64, math.MaxInt64
	}
	see := func(key pods.Key, t int64, node string) {
		seen := &sightings[key]
		seen.First = min(seen.First, t)
		if node != "" && (t < placed[key] || t == placed[key] && (seen.Node == "" || node < seen.Node)) {
			seen.Node, placed[key] = node, t
		}
	}
	nodes := make([]string, len(s.origins))
	for i := range s.origins {
		o := &s.origins[i]
		if nodes[i] = o.localNode(); o.writer != 0 {
			see(o.writer, o.first, o.node)
		}
	}
	for st := range s.stretches(s.pieces...) {
		for i := st.from; i < st.to; i++ {
			if key := st.pod[i]; key != 0 && st.time[i] <= placed[key] {
				see(pods.Key(key), st.time[i], nodes[st.origin[i]])
			}
		}
	}
	return sightings
}

// assignPods settles the pod column of a piece, and returns the other pods that its records concern.
func (s *settler) assignPods(p *piece, directory *pods.Directory) (mentions []mention) {
	var id uint32
	place := func() pods.Place { return s.placeOf(id) }
	noted := directory.Known(p.notes.Mentions)
	for st := range s.stretches(p) {
		for i := st.from; i < st.to; i++ {
			id = uint32(st.base + i)
			o, subject := &s.origins[st.origin[i]], pods.Key(st.pod[i])
			if (subject == 0 || o.writer == 0) && (len(noted) == 0 || noted[0].Record != id-uint32(p.first)) {
				st.pod[i] = uint32(directory.Of(subject|o.writer, place)) // most records have one key at most
				continue
			}
			own, about := directory.Of(o.writer, place), directory.Of(subject, place)
			before := len(mentions)
			mayBeOutranked := !o.exported && o.source.Kind != bundle.Events && !directory.IsUID(subject)
			for ; len(noted) > 0 && noted[0].Record == id-uint32(p.first); noted = noted[1:] {
				key := noted[0].Key
				other := directory.Of(key, place)
				if other != 0 && mayBeOutranked && (about == 0 || directory.IsUID(key)) {
					about, other, mayBeOutranked = other, about, !directory.IsUID(key)
				}
				if other != 0 && other != about {
					mentions = append(mentions, mention{id, other})
				}
			}
			if o.writer != 0 && about != 0 {
				mentions = append(mentions, mention{id, about})
			}
			if st.pod[i] = uint32(about); o.writer != 0 {
				st.pod[i] = uint32(own)
			}
			if len(mentions) > before {
				mentions = mentions[:before+len(distinct(mentions[before:], pods.ID(st.pod[i])))]
			}
		}
	}
	return mentions
}

// distinct leaves each pod once in the mentions of one record, and the record's own not at all.
func distinct(mentions []mention, own pods.ID) []mention {
	slices.SortFunc(mentions, func(a, b mention) int { return cmp.Compare(a.pod, b.pod) })
	return slices.DeleteFunc(slices.Compact(mentions), func(m mention) bool { return m.pod == own })
}

// takeNodesFromPods gives a pod's node to its own logs and its events, where they have none.
func (s *settler) takeNodesFromPods(directory *pods.Directory) {
	for i := range s.origins {
		o := &s.origins[i]
		if pod := directory.Of(o.writer, func() pods.Place { return pods.Place{Time: o.last} }); pod != 0 {
			o.node = cmp.Or(o.node, s.pods[pod-1].Node)
		}
		// A program in a pod reports the pod's name as the host of its events.
		if o.source != nil && o.source.Kind == bundle.Events {
			if n, ok := slices.BinarySearchFunc(s.pods, o, comparePodToHost); ok && o.node != "" {
				o.node = s.pods[n].Node
			}
		}
	}
	type placed struct {
		origin uint32
		node   string
	}
	copies := map[placed]uint32{}
	for _, src := range s.sources {
		if src.Kind != bundle.Events {
			continue
		}
		for st := range s.stretches(src.pieces...) {
			for i := st.from; i < st.to; i++ {
				o := s.origins[st.origin[i]]
				if st.pod[i] == 0 || o.node != "" {
					continue
				}
				o.node = s.pods[st.pod[i]-1].Node
				key := placed{st.origin[i], o.node}
				if _, ok := copies[key]; !ok {
					copies[key], s.origins = uint32(len(s.origins)), append(s.origins, o)
				}
				st.origin[i] = copies[key]
			}
		}
	}
}
