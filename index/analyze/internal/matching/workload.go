package matching

import (
	"strings"

	"braid/index"
	"braid/model"
)

// generatedAlphabet is what Kubernetes makes the hashes and suffixes of names from.
const generatedAlphabet = "bcdfghjklmnpqrstvwxz2456789"

// workload is a pod's name less what differs between replicas: the node of a static pod,
// the hash and suffix of a Deployment's, the ordinal of a StatefulSet's, a revision, a Job's time.
func workload(pod model.Pod) string {
	host, _, _ := strings.Cut(pod.Node, ".")
	if at := strings.LastIndex(pod.Name, "-"+host); host != "" && at > 0 {
		pod.Name = pod.Name[:at]
	} else if name, ok := cutGenerated(pod.Name, 5, 5, generatedAlphabet); ok {
		pod.Name, _ = cutGenerated(name, 6, 10, generatedAlphabet)
	}
	pod.Name, _ = cutGenerated(pod.Name, 1, 10, "0123456789")
	return pod.Name
}

// PodNames are the ways to name a pod.
type PodNames struct {
	Full     string // namespace/name
	Term     string // the shortest that selects just the pods of that name in pod:, if any does
	Workload string // without its namespace where it speaks for itself, and no other namespace has it
}

func namePods(pods []model.Pod) []PodNames {
	const several = "/" // no namespace is called this
	names, namespaces := make([]PodNames, len(pods)), map[string]string{}
	note := func(name, namespace string) {
		if other, taken := namespaces[name]; taken && other != namespace {
			namespace = several
		}
		namespaces[name] = namespace
	}
	for i, pod := range pods {
		names[i] = PodNames{Full: pod.FullName(), Workload: workload(pod)}
		note(pod.Name, pod.Namespace)
		note(names[i].Workload, pod.Namespace)
	}
	for i, pod := range pods {
		switch {
		case pod.Name == "" || strings.ContainsAny(pod.Namespace+pod.Name, "*/"):
		case namespaces[pod.Name] != several:
			names[i].Term = pod.Name
		case pod.Namespace != "":
			names[i].Term = names[i].Full
		}
		name := names[i].Workload
		distinctive := strings.Contains(name, "-") || strings.HasSuffix(pod.Namespace, "-"+name)
		if pod.Name == "" {
			names[i].Full = "pod " + pod.UID
			names[i].Workload = names[i].Full
		} else if pod.Namespace != "" && (!distinctive || namespaces[name] == several) {
			names[i].Workload = pod.Namespace + "/" + name
		}
	}
	return names
}

// NamesOf names a record's pod.
func (s *Session) NamesOf(h index.Header) PodNames {
	if h.Pod < 0 {
		return PodNames{}
	}
	return s.podNames()[h.Pod]
}

func cutGenerated(name string, shortest, longest int, alphabet string) (string, bool) {
	at := strings.LastIndexByte(name, '-')
	if suffix := name[at+1:]; at > 0 && len(suffix) >= shortest && len(suffix) <= longest && strings.Trim(suffix, alphabet) == "" {
		return name[:at], true
	}
	return name, false
}

// isStatic reports whether the pod comes from a file on its node: its UID is then a hash.
func isStatic(pod model.Pod) bool { return pod.UID != "" && !strings.Contains(pod.UID, "-") }
