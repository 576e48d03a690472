package bundle

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/objects"
)

// separateNames finds the namespace, pod and container in a file name that does not tell them apart.
func (t *podTable) separateNames(p layout.PathInfo) layout.PathInfo {
	switch either := p.PodOrContainer; {
	case p.NamespaceAndPod != "":
		p.Namespace, p.Pod = t.split(p.NamespaceAndPod)
	case p.PodAndContainer != "":
		p.Pod, p.Container = t.splitContainer(p.PodAndContainer)
	case either != "" && (t.byBareName[either] != nil || generatedName().FindString(either) == either):
		p.Pod = either
	case either != "":
		p.Container = either
	}
	return p
}

// split takes "namespace-pod" apart: at a known pod, else at the longest known namespace, else after "-system".
func (t *podTable) split(joined string) (namespace, pod string) {
	if before, after, found := strings.Cut(joined, "-system-"); found {
		namespace, pod = before+"-system", after
	} else {
		pod = joined
	}
	for i := range len(joined) {
		if joined[i] == '-' && t.namespaces[joined[:i]] {
			namespace, pod = joined[:i], joined[i+1:]
			if t.byName[namespace+"/"+pod] != nil {
				break
			}
		}
	}
	return namespace, pod
}

// generatedName matches a pod's name up to the five characters that a controller ends it with, which spell no word.
var generatedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^.+-[bcdfghjklmnpqrstvwxz2456789]{5}\b`)
})

// splitContainer takes "pod-container" apart: after the longest known pod, else after a generated name, else not at all.
func (t *podTable) splitContainer(joined string) (pod, container string) {
	for end := len(joined) - 1; end > 0; end-- {
		if joined[end] == '-' && t.byBareName[joined[:end]] != nil {
			return joined[:end], joined[end+1:]
		}
	}
	if pod = generatedName().FindString(joined); pod != "" {
		return pod, strings.TrimPrefix(joined[len(pod):], "-")
	}
	return "", joined
}

// identifyByContainer fills in the pod of a log that names only its container, if just one pod on its node has such a one.
func (t *podTable) identifyByContainer(id *Identity) {
	var only *foundPod
	for _, pod := range t.byNode[id.Node] {
		if pod.Namespace != id.Namespace || !slices.ContainsFunc(pod.Containers, func(c objects.Container) bool { return c.Name == id.Container }) {
			continue
		}
		if only != nil && only.Name != pod.Name {
			return
		}
		only = pod
	}
	if only != nil {
		id.Pod, id.UID = only.Name, only.UID
	}
}
