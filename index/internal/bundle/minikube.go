package bundle

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"braid/index/internal/bundle/layout"
)

// machine is what some of minikube's sections say of the others.
type machine struct {
	node       string
	pods       map[string]string // by a container's short ID
	namespaces map[string]string // by a pod's name
}

var (
	// A row of `crictl ps`: CONTAINER IMAGE CREATED STATE NAME ATTEMPT POD-ID POD, and since 1.32 NAMESPACE.
	containerRow = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:\* )?([0-9a-f]{12})[0-9a-f]* .* [0-9a-f]{13} +(\S+)(?: +(\S+))? *\r?$`)
	})
	// A row of the pods in `kubectl describe node`.
	podRow = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\*? +([a-z0-9-]+) +([a-z0-9.-]+) +\d+m? \(\d+%`)
	})
)

func describeMachine(sections []section) machine {
	m := machine{pods: map[string]string{}, namespaces: map[string]string{}}
	for _, s := range sections {
		switch s.title {
		case "kernel":
			m.node = hostOfUname(string(s.text))
		case "container status":
			for _, row := range containerRow().FindAllSubmatch(s.text, -1) {
				m.pods[string(row[1])], m.namespaces[string(row[2])] = string(row[2]), string(row[3])
			}
		case "describe nodes":
			for _, row := range podRow().FindAllSubmatch(s.text, -1) {
				m.namespaces[string(row[2])] = string(row[1])
			}
		}
	}
	return m
}

// minikubeComponents are the sections that are not named after what wrote them.
var minikubeComponents = map[string]string{
	"Last Start": "minikube", "Audit": "minikube", "container status": "crictl", "describe nodes": "kubectl",
	"dmesg": "kernel", "kernel": "uname", "Docker": "docker", "CRI-O": "crio",
}

// writerOf says whose a section is. A heading that is not minikube's is a file's path.
func (m machine) writerOf(s section) layout.PathInfo {
	switch {
	case s.title == "":
		return layout.PathInfo{}
	case s.containerID != "":
		pod := m.pods[shorten(s.containerID)]
		return layout.PathInfo{Node: m.node, Namespace: m.namespaces[pod], Pod: pod, Container: s.title, ContainerID: s.containerID}
	case minikubeComponents[s.title] == "minikube": // which runs on the user's own computer
		return layout.PathInfo{Component: "minikube"}
	case minikubeComponents[s.title] != "":
		return layout.PathInfo{Node: m.node, Component: minikubeComponents[s.title]}
	}
	writer := layout.Match("", strings.TrimPrefix(s.title, "/"))
	if writer.Component == "" && writer.Container == "" {
		writer.Component, _ = layout.Stem(path.Base(s.title))
	}
	if writer.Node == "" {
		writer.Node = m.node
	}
	writer.Height = 0
	return writer
}
