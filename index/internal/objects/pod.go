package objects

import (
	"bytes"
	"slices"
	"strings"
)

// ScanInspections gives a pod, with one container, for each container that `crictl inspect` or `docker inspect` described.
// Collectors save the command's errors with its output, so whatever else there is goes unremarked.
func ScanInspections(data []byte) []Pod {
	if i := bytes.Index(data, []byte("\n{")); i >= 0 && !StartsJSON(data) {
		data = data[i:]
	}
	pods, _ := collect(data, decodeInspection)
	return pods
}

// pod gives what ties a pod's logs to it.
func (h *header) pod() Pod {
	pod := decodePodStatus(h.status)
	pod.Namespace, pod.Name, pod.UID, pod.Created = h.Namespace, h.Name, h.UID, h.Created
	pod.Node, pod.ConfigHash = h.Node, h.Alias
	return pod
}

func decodePodStatus(v Value) (pod Pod) {
	for key, field := range v.Fields {
		switch string(key) {
		case "containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses":
			for status := range field.Items {
				pod.addContainerStatus(status)
			}
		}
	}
	return pod
}

func (p *Pod) addContainerStatus(v Value) {
	var name, present, past string
	for key, field := range v.Fields {
		switch string(key) {
		case "name":
			name = field.Str()
		case "restartCount":
			p.Restarts += field.count()
		case "containerID":
			present = field.Str()
		case "lastState":
			past = field.Str("terminated", "containerID")
		}
	}
	// While a container waits to restart, its present ID is its past one.
	for _, id := range slices.Compact([]string{present, past}) {
		if id != "" {
			p.Containers = append(p.Containers, Container{Name: name, ID: id[strings.LastIndexByte(id, '/')+1:]})
		}
	}
}

func decodeInspection(v Value) (pod Pod, wanted bool) {
	id, labels := v.Str("status", "id"), []string{"status", "labels"}
	if id == "" {
		id, labels = v.Str("Id"), []string{"Config", "Labels"}
	}
	label := func(name string) string { return v.Str(append(labels, "io.kubernetes."+name)...) }
	pod = Pod{
		Namespace: label("pod.namespace"), Name: label("pod.name"), UID: label("pod.uid"),
		Containers: []Container{{Name: label("container.name"), ID: id}},
	}
	return pod, id != "" && pod.Name != ""
}
