package bundle

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/objects"
)

const (
	// As much of a container's ID as every tool prints.
	shortID = 12
	// Every log of a pod is compared with each of its objects, so their number has a bound. A collection holds two.
	mostCandidates = 256
)

// podTable finds the object of the pod that wrote a log.
type podTable struct {
	all        []foundPod
	byName     map[string][]*foundPod // "namespace/name"
	byBareName map[string][]*foundPod
	byUID      map[string][]*foundPod // a static pod's under both
	byID       map[string][]*foundPod // its containers' short IDs
	byNode     map[string][]*foundPod
	namespaces map[string]bool
}

func newPodTable(pods []foundPod) *podTable {
	t := &podTable{
		all: pods, namespaces: map[string]bool{},
		byName: map[string][]*foundPod{}, byBareName: map[string][]*foundPod{},
		byUID: map[string][]*foundPod{}, byID: map[string][]*foundPod{}, byNode: map[string][]*foundPod{},
	}
	for i := range pods {
		pod := &pods[i]
		add := func(index map[string][]*foundPod, key string) {
			if key != "" && len(index[key]) < mostCandidates {
				index[key] = append(index[key], pod)
			}
		}
		t.namespaces[pod.Namespace] = true
		add(t.byName, pod.Namespace+"/"+pod.Name)
		add(t.byBareName, pod.Name)
		t.byNode[pod.Node] = append(t.byNode[pod.Node], pod)
		add(t.byUID, pod.UID)
		add(t.byUID, pod.ConfigHash)
		for _, container := range pod.Containers {
			add(t.byID, shorten(container.ID))
		}
	}
	return t
}

func shorten(id string) string { return id[:min(len(id), shortID)] }

// distinct gives each pod once, however many files describe it.
func (t *podTable) distinct() []objects.Pod {
	type podKey struct{ namespace, name, uid string }
	type containerKey struct {
		pod int
		id  string
	}
	var pods []objects.Pod
	numbers, listed := map[podKey]int{}, map[containerKey]bool{}
	for _, found := range t.all {
		key := podKey{found.Namespace, found.Name, found.UID}
		n, known := numbers[key]
		if !known {
			n, numbers[key] = len(pods), len(pods)
			pods = append(pods, objects.Pod{Namespace: found.Namespace, Name: found.Name, UID: found.UID})
		}
		pod := &pods[n]
		pod.Node, pod.ConfigHash = cmp.Or(pod.Node, found.Node), cmp.Or(pod.ConfigHash, found.ConfigHash)
		pod.Created, pod.Restarts = cmp.Or(pod.Created, found.Created), max(pod.Restarts, found.Restarts)
		for _, container := range found.Containers {
			if key := (containerKey{n, container.ID}); !listed[key] {
				listed[key] = true
				pod.Containers = append(pod.Containers, container)
			}
		}
	}
	return pods
}

// identify fills in the pod of a log, from its path and the nearest object that fits.
func (t *podTable) identify(id *Identity, pathInfo layout.PathInfo, log location) {
	pathInfo = t.separateNames(pathInfo)
	var candidates []*foundPod
	switch {
	case pathInfo.UID != "":
		candidates = t.byUID[pathInfo.UID]
	case pathInfo.ContainerID != "": // not by name, which a later pod may have taken
		candidates = t.byID[shorten(pathInfo.ContainerID)]
	case pathInfo.Pod != "" && pathInfo.Namespace == "":
		candidates = t.inOneNamespace(pathInfo.Pod)
	case pathInfo.Pod != "":
		candidates = t.byName[pathInfo.Namespace+"/"+pathInfo.Pod]
	}
	pod := nearest(candidates, log)
	id.Namespace, id.Pod, id.UID = pathInfo.Namespace, pathInfo.Pod, pathInfo.UID
	id.Container, id.ContainerID = pathInfo.Container, pathInfo.ContainerID
	if pod == nil {
		return
	}
	id.Namespace, id.Pod, id.UID, id.Node = pod.Namespace, pod.Name, cmp.Or(pathInfo.UID, pod.UID), pod.Node
	if pathInfo.ContainerID != "" {
		isIt := func(c objects.Container) bool { return shorten(c.ID) == shorten(pathInfo.ContainerID) }
		if i := slices.IndexFunc(pod.Containers, isIt); i >= 0 {
			id.Container, id.ContainerID = cmp.Or(pod.Containers[i].Name, id.Container), pod.Containers[i].ID
		}
	}
}

// matchByName finds the pod of a log that no layout knows, if its path is POD/CONTAINER.log or POD.log for a pod that has an object.
func (t *podTable) matchByName(file string) (pathInfo layout.PathInfo, found bool) {
	folder := path.Dir(file)
	stem, _ := layout.Stem(path.Base(file))
	pathInfo = layout.PathInfo{Pod: strings.TrimSuffix(stem, "-previous"), FromAnyNode: true}
	if t.byBareName[path.Base(folder)] != nil {
		pathInfo.Pod, pathInfo.Container, folder = path.Base(folder), pathInfo.Pod, path.Dir(folder)
	}
	pathInfo.Namespace = path.Base(folder)
	if t.byName[pathInfo.Namespace+"/"+pathInfo.Pod] != nil {
		return pathInfo, true
	}
	pods := t.inOneNamespace(pathInfo.Pod)
	if pods == nil {
		return pathInfo, false
	}
	pathInfo.Namespace = pods[0].Namespace
	return pathInfo, true
}

// inOneNamespace gives the pods of a name, or nil if several namespaces have one.
func (t *podTable) inOneNamespace(name string) []*foundPod {
	pods := t.byBareName[name]
	if slices.ContainsFunc(pods, func(p *foundPod) bool { return p.Namespace != pods[0].Namespace }) {
		return nil
	}
	return pods
}

// nearest prefers the log's own PATH, and then the longest common path: one folder can hold two collections.
func nearest(candidates []*foundPod, log location) (best *foundPod) {
	bestScore := -1
	for _, pod := range candidates {
		score := 0
		if pod.file.bundle == log.bundle {
			score = 1 + commonPrefix(pod.file.inner, log.inner)
		}
		if score > bestScore {
			best, bestScore = pod, score
		}
	}
	return best
}

func commonPrefix(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
