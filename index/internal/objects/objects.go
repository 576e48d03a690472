// Package objects reads the few fields that braid needs from Kubernetes objects in YAML or JSON.
package objects

import "time"

// Pod is what a pod's object (or a runtime's description of its container) says.
type Pod struct {
	Namespace, Name, Node string
	UID                   string // metadata.uid: for a static pod, its mirror's
	ConfigHash            string // a static pod's own UID
	Created               time.Time
	Restarts              int // summed over its containers
	Containers            []Container
}

// Container ties a runtime's ID, present or past, to a container's name.
type Container struct {
	Name string
	ID   string // hex digits, without "cri-o://"
}

// Event is a Kubernetes event, core/v1 or events.k8s.io/v1.
type Event struct {
	Offset, Length int // its text within the scanned data, without the final newline
	Line           int // newlines before Offset

	Time            time.Time // lastTimestamp, eventTime, firstTimestamp, else creationTimestamp; zero with none
	First           time.Time // firstTimestamp
	Type            string    // Normal or Warning
	Reason, Message string
	Count           int

	// The object that it is about.
	Kind, Namespace, Name, UID, FieldPath string

	Host     string // source.host, else the reportingInstance of a kubelet
	Reporter string // source.component, else reportingComponent
}
