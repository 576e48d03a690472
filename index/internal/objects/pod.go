package objects

import (
	"bytes"
	"slices"
	"strings"
)

// ScanPods gives the pods of YAML or JSON text. With an error it still gives those that are whole.
func ScanPods(data []byte) ([]Pod, error) { return collect(data, decodePod) }

// ScanInspections gives a pod, with one container, for each container that `crictl inspect` or `docker inspect` described.
// Collectors save the command's errors with its output, so whatever else there is goes unremarked.
func ScanInspections(data []byte) []Pod {
	if i := bytes.Index(data, []byte("\n{")); i >= 0 && !StartsJSON(data) {
		data = data[i:]
	}
	pods, _ := collect(data, decodeInspection)
	return pods
}

func decodePod(v value) (pod Pod, wanted bool) {
	var kind, node string
	var status Pod
	for key, field := range v.fields {
		switch string(key) {
		case "kind":
			kind = field.scalar()
		case "metadata":
			pod = decodeMetadata(field)
		case "spec":
			node = field.lookup("nodeName")
		case "status":
			status = decodePodStatus(field)
		}
	}
	pod.Node, pod.Restarts, pod.Containers = node, status.Restarts, status.Containers
	return pod, isKind(kind, "Pod") && pod.Name != ""
}

func decodeMetadata(v value) (pod Pod) {
	for key, field := range v.fields {
		switch string(key) {
		case "namespace":
			pod.Namespace = field.scalar()
		case "name":
			pod.Name = field.scalar()
		case "uid":
			pod.UID = field.scalar()
		case "creationTimestamp":
			pod.Created = field.time()
		case "annotations":
			pod.ConfigHash = field.lookup("kubernetes.io/config.hash")
		}
	}
	return pod
}

func decodePodStatus(v value) (pod Pod) {
	for key, field := range v.fields {
		switch string(key) {
		case "containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses":
			for status := range field.items {
				pod.addContainerStatus(status)
			}
		}
	}
	return pod
}

func (p *Pod) addContainerStatus(v value) {
	var name, present, past string
	for key, field := range v.fields {
		switch string(key) {
		case "name":
			name = field.scalar()
		case "restartCount":
			p.Restarts += field.count()
		case "containerID":
			present = field.scalar()
		case "lastState":
			past = field.lookup("terminated", "containerID")
		}
	}
	// While a container waits to restart, its present ID is its past one.
	for _, id := range slices.Compact([]string{present, past}) {
		if id != "" {
			p.Containers = append(p.Containers, Container{Name: name, ID: id[strings.LastIndexByte(id, '/')+1:]})
		}
	}
}

func decodeInspection(v value) (pod Pod, wanted bool) {
	id, labels := v.lookup("status", "id"), []string{"status", "labels"}
	if id == "" {
		id, labels = v.lookup("Id"), []string{"Config", "Labels"}
	}
	label := func(name string) string { return v.lookup(append(labels, "io.kubernetes."+name)...) }
	pod = Pod{
		Namespace: label("pod.namespace"), Name: label("pod.name"), UID: label("pod.uid"),
		Containers: []Container{{Name: label("container.name"), ID: id}},
	}
	return pod, id != "" && pod.Name != ""
}
