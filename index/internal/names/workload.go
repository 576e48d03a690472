package names

import (
	"strings"

	"braid/model"
)

// generatedAlphabet is what Kubernetes makes the hashes and suffixes of names from.
const generatedAlphabet = "bcdfghjklmnpqrstvwxz2456789"

// Workload is a pod's name less what differs between replicas: the node of a static pod,
// the hash and suffix of a Deployment's, the ordinal of a StatefulSet's, a revision, a Job's time.
func Workload(pod model.Pod) string {
	host, _, _ := strings.Cut(pod.Node, ".")
	if at := strings.LastIndex(pod.Name, "-"+host); host != "" && at > 0 {
		pod.Name = pod.Name[:at]
	} else if name, ok := cutGenerated(pod.Name, 5, 5, generatedAlphabet); ok {
		pod.Name, _ = cutGenerated(name, 6, 10, generatedAlphabet)
	}
	pod.Name, _ = cutGenerated(pod.Name, 1, 10, "0123456789")
	return pod.Name
}

func cutGenerated(name string, shortest, longest int, alphabet string) (string, bool) {
	at := strings.LastIndexByte(name, '-')
	if suffix := name[at+1:]; at > 0 && len(suffix) >= shortest && len(suffix) <= longest && strings.Trim(suffix, alphabet) == "" {
		return name[:at], true
	}
	return name, false
}
