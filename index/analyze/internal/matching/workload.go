package matching

import (
	"strings"

	"braid/index"
	"braid/index/internal/names"
	"braid/model"
)

// PodNames are the ways to name a pod.
type PodNames struct {
	Full     string // namespace/name
	Term     string // the shortest that selects just the pods of that name in pod:, if any does
	Workload string // without its namespace where it speaks for itself, and no other namespace has it
}

func namePods(pods []model.Pod) []PodNames {
	const several = "/" // no namespace is called this
	all, namespaces := make([]PodNames, len(pods)), map[string]string{}
	note := func(name, namespace string) {
		if other, taken := namespaces[name]; taken && other != namespace {
			namespace = several
		}
		namespaces[name] = namespace
	}
	for i, pod := range pods {
		all[i] = PodNames{Full: pod.FullName(), Workload: names.Workload(pod)}
		note(pod.Name, pod.Namespace)
		note(all[i].Workload, pod.Namespace)
	}
	for i, pod := range pods {
		switch {
		case pod.Name == "" || strings.ContainsAny(pod.Namespace+pod.Name, "*/"):
		case namespaces[pod.Name] != several:
			all[i].Term = pod.Name
		case pod.Namespace != "":
			all[i].Term = all[i].Full
		}
		name := all[i].Workload
		distinctive := strings.Contains(name, "-") || strings.HasSuffix(pod.Namespace, "-"+name)
		if pod.Name == "" {
			all[i].Full = "pod " + pod.UID
			all[i].Workload = all[i].Full
		} else if pod.Namespace != "" && (!distinctive || namespaces[name] == several) {
			all[i].Workload = pod.Namespace + "/" + name
		}
	}
	return all
}

// NamesOf names a record's pod.
func (s *Session) NamesOf(h index.Header) PodNames {
	if h.Pod < 0 {
		return PodNames{}
	}
	return s.podNames()[h.Pod]
}

// isStatic reports whether the pod comes from a file on its node: its UID is then a hash.
func isStatic(pod model.Pod) bool { return pod.UID != "" && !strings.Contains(pod.UID, "-") }
