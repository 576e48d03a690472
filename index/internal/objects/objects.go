// Package objects finds Kubernetes objects in YAML or JSON, and reads their fields without building a tree.
//
// Its subpackages make sense of them:
//
//	kinds     what the built-in kinds are called      kubectl   objects from the text of describe and get
//	catalog   every object of a bundle, once          health    what each object says of itself and of others
//	cluster   all of it, with the state records       listing   the columns of kubectl get
//	reported  alerts and etcd's members, as objects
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

	Time            time.Time // series.lastObservedTime, lastTimestamp, eventTime, firstTimestamp, else creationTimestamp; zero with none
	First           time.Time // firstTimestamp, or the start of a series
	Type            string    // Normal or Warning
	Reason, Message string
	Count           int

	// The object that it is about.
	Kind, Namespace, Name, UID, FieldPath string

	Host     string // source.host, else the reportingInstance of a kubelet
	Reporter string // source.component, else reportingComponent
}
