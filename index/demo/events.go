package demo

import (
	"fmt"
	"time"

	"braid/model"
)

// eventTTL is how long the API keeps an event.
const eventTTL = 3 * time.Hour

// event is a Kubernetes event. Its strings are templates.
type event struct {
	namespace, name        string
	object                 string // the keys of involvedObject
	source                 string
	level, reason, message string
}

const (
	podObject   = "kind: Pod\n    name: $pod\n    namespace: $ns\n    uid: $uid"
	fromKubelet = "kubelet\n    host: $node"
)

func (a *actor) nodeEvent(reason, message string) {
	a.writeEvent(event{"default", "$node", "kind: Node\n    name: $node\n    uid: $node", fromKubelet, "Normal", reason, message})
}

func (a *actor) scheduledEvent() {
	a.writeEvent(event{a.pod.namespace, "$pod", podObject, "default-scheduler", "Normal", "Scheduled", "Successfully assigned $ns/$pod to $node"})
}

func (a *actor) podEvent(level, reason, message string) {
	a.writeEvent(event{a.pod.namespace, "$pod", podObject, fromKubelet, level, reason, message})
}

func (a *actor) containerEvent(level, reason, message string) {
	a.writeEvent(event{a.pod.namespace, "$pod", "fieldPath: spec.containers{$container}\n    " + podObject, fromKubelet, level, reason, message})
}

// operatorEvent is about the operator's own deployment, and so belongs to no node.
func (a *actor) operatorEvent(message string) {
	deployment := a.text("kind: Deployment\n    name: " + a.pod.workload.name + "\n    namespace: $ns")
	e := event{a.pod.namespace, a.pod.workload.name, deployment, a.pod.workload.name, "Normal", "OperatorStatusChanged", message}
	a.onNode(&node{}, a.at).writeEvent(e)
}

func (a *actor) writeEvent(e event) {
	if a.at < a.end-eventTTL || a.at >= a.end {
		return
	}
	f := a.events[e.namespace]
	if f == nil {
		f = a.out.create("namespaces/" + e.namespace + "/core/events.yaml")
		f.Write([]byte("---\napiVersion: v1\nitems:\n"))
		a.events[e.namespace] = f
	}
	f.Write(a.expand(nil, fmt.Sprintf(`- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "$time"
  involvedObject:
    apiVersion: v1
    %s
  kind: Event
  lastTimestamp: "$time"
  message: '%s'
  metadata:
    creationTimestamp: "$time"
    name: %s.$hex
    namespace: %s
    resourceVersion: "$revision"
    uid: $uuid
  reason: %s
  source:
    component: %s
  type: %s
`, e.object, e.message, e.name, e.namespace, e.reason, e.source, e.level)))
	severity := model.Info
	if e.level == "Warning" {
		severity = model.Warning
	}
	a.count(a.node, severity, a.at.Truncate(time.Second))
}

func (g *generator) closeEvents() {
	for _, f := range g.events {
		f.Write([]byte("kind: EventList\nmetadata: {}\n"))
		f.close()
	}
}
