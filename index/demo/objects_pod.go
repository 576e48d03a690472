package demo

import (
	"fmt"
	"time"
)

// running reports whether the container was up when the bundle was gathered. One that was not is in a crash loop.
func (c *container) running() bool { return c.current.to == 0 }

func (p *pod) ready() bool { return p.containers[0].running() }

// readySince is when the pod last became ready, or stopped being so.
func (p *pod) readySince() time.Duration {
	last := p.containers[0].current
	if !p.ready() {
		return last.to
	}
	return last.from + 2*time.Second
}

func (a *actor) writePod() {
	p := a.pod
	yaml := []byte("---\napiVersion: v1\nkind: Pod\nmetadata:\n")
	add := func(template string) { yaml = a.expand(yaml, template) }
	ownerNamespace, uid := p.namespace, p.uid
	if p.static() {
		ownerNamespace, uid = "", p.mirror
		add(`  annotations:
    kubernetes.io/config.hash: $uid
    kubernetes.io/config.mirror: $uid
    kubernetes.io/config.source: file
`)
	}
	add("  creationTimestamp: \"$time\"\n  labels:\n    app: " + p.workload.name + "\n  name: $pod\n  namespace: $ns\n")
	add(ownerYAML(p.owner, ownerNamespace, p.ownerName) + "  uid: " + uid + "\nspec:\n  containers:\n")
	a.eachContainer(func() { add("  - image: $image\n    name: $container\n") })
	add("  nodeName: $node\nstatus:\n  conditions:\n")
	ready := condition{name: "Ready", status: "True", since: p.readySince()}
	if !p.ready() {
		ready = condition{"Ready", "False", p.readySince(), "ContainersNotReady", "containers with unready status: [$container]"}
	}
	add(conditionsYAML("  ", ready, condition{name: "PodScheduled", status: "True", since: p.created}) + "  containerStatuses:\n")
	a.eachContainer(func() { add(a.container.statusYAML()) })
	add("  hostIP: $nodeip\n  phase: Running\n  podIP: $podip\n  startTime: \"$time\"\n")
	a.out.writeFile(a.text("namespaces/$ns/pods/$pod/$pod.yaml"), yaml)
}

// statusYAML is a template for the container's status.
func (c *container) statusYAML() string {
	last, state := c.previous, fmt.Sprintf("running:\n        startedAt: %q", stamp(c.current.from))
	if !c.running() {
		last, state = c.current, `waiting:
        message: back-off 5m0s restarting failed container=$container pod=${pod}_$ns($uid)
        reason: CrashLoopBackOff`
	}
	yaml := "  - containerID: cri-o://$id\n    image: $image\n"
	if last != nil {
		yaml += fmt.Sprintf(`    lastState:
      terminated:
        containerID: cri-o://%s
        exitCode: %d
        finishedAt: %q
        reason: Error
        startedAt: %q
`, last.id, last.exitCode, stamp(last.to), stamp(last.from))
	}
	return yaml + fmt.Sprintf("    name: $container\n    ready: %t\n    restartCount: %d\n    state:\n      %s\n", c.running(), c.restarts, state)
}
