package demo

import (
	"fmt"
	"time"
)

// The files of a bundle that are not logs.

func (g *generator) writeTimestamp() {
	gathered := epoch.Add(g.end)
	g.out.writeFile("timestamp", fmt.Appendf(nil, "%v m=+0.412907311\n%v m=+94.530118406\n",
		gathered.Add(-94*time.Second+412907311), gathered.Add(530118406)))
}

func (g *generator) writeNode(n *node) {
	a := g.onNode(n, n.ready())
	g.out.writeFile("cluster-scoped-resources/core/nodes/"+n.name+".yaml", a.expand(nil, `---
apiVersion: v1
kind: Node
metadata:
  labels:
    kubernetes.io/hostname: $node
    node-role.kubernetes.io/control-plane: ""
    node-role.kubernetes.io/master: ""
    node-role.kubernetes.io/worker: ""
  name: $node
  uid: $uuid
spec: {}
status:
  addresses:
  - address: $nodeip
    type: InternalIP
  - address: $node
    type: Hostname
  conditions:
  - lastTransitionTime: "$time"
    message: kubelet is posting ready status
    reason: KubeletReady
    status: "True"
    type: Ready
  nodeInfo:
    kubeletVersion: `+kubeletVersion+"\n"))
}

func (a *actor) writePod() {
	p := a.pod
	yaml := []byte("---\napiVersion: v1\nkind: Pod\nmetadata:\n")
	add := func(template string) { yaml = append(a.expand(yaml, template), '\n') }
	owner, uid := p.workload.name, p.uid
	if p.static() {
		owner, uid = p.node.name, p.mirror
		add(`  annotations:
    kubernetes.io/config.hash: $uid
    kubernetes.io/config.mirror: $uid
    kubernetes.io/config.source: file`)
	}
	add(`  creationTimestamp: "$time"
  name: $pod
  namespace: $ns
  ownerReferences:
  - controller: true
    kind: ` + p.owner + `
    name: ` + owner + `
    uid: $uuid
  uid: ` + uid + `
spec:
  containers:`)
	a.eachContainer(func() { add("  - image: $image\n    name: $container") })
	add("  nodeName: $node\nstatus:\n  containerStatuses:")
	a.eachContainer(func() {
		c := a.container
		add("  - containerID: cri-o://$id\n    image: $image")
		if c.previous != nil {
			add("    lastState:\n" + c.previous.state())
		}
		add(fmt.Sprintf("    name: $container\n    ready: %t\n    restartCount: %d\n    state:\n%s", c.current.to == 0, c.restarts, c.current.state()))
	})
	add("  hostIP: $nodeip\n  phase: Running\n  podIP: $podip")
	a.out.writeFile(a.text("namespaces/$ns/pods/$pod/$pod.yaml"), yaml)
}

// state is the run as a container's status gives it.
func (r *run) state() string {
	started := epoch.Add(r.from).Format(time.RFC3339)
	if r.to == 0 {
		return fmt.Sprintf("      running:\n        startedAt: %q", started)
	}
	return fmt.Sprintf(`      terminated:
        containerID: cri-o://%s
        exitCode: %d
        finishedAt: %q
        reason: Error
        startedAt: %q`, r.id, r.exitCode, epoch.Add(r.to).Format(time.RFC3339), started)
}
