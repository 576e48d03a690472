package demo

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"
)

// The bundle's date and its nodes, and what the writers of all objects share.

func (g *generator) writeTimestamp() {
	gathered := epoch.Add(g.end)
	g.out.writeFile("timestamp", fmt.Appendf(nil, "%v m=+0.412907311\n%v m=+94.530118406\n",
		gathered.Add(-94*time.Second+412907311), gathered.Add(530118406)))
}

func (g *generator) writeNode(n *node) {
	a := g.onNode(n, n.ready())
	pressures := []condition{
		{"MemoryPressure", "False", n.booted, "KubeletHasSufficientMemory", "kubelet has sufficient memory available"},
		{"DiskPressure", "False", n.booted, "KubeletHasNoDiskPressure", "kubelet has no disk pressure"},
		{"PIDPressure", "False", n.booted, "KubeletHasSufficientPID", "kubelet has sufficient PID available"},
	}
	g.out.writeFile("cluster-scoped-resources/core/nodes/"+n.name+".yaml", a.expand(nil, `---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "`+stamp(installBegins+4*time.Minute)+`"
  labels:
    kubernetes.io/hostname: $node
    node-role.kubernetes.io/control-plane: ""
    node-role.kubernetes.io/master: ""
    node-role.kubernetes.io/worker: ""
  name: $node
  uid: `+uidOf("Node", "", n.name)+`
spec: {}
status:
  addresses:
  - address: $nodeip
    type: InternalIP
  - address: $node
    type: Hostname
  allocatable:
    cpu: 7500m
    memory: 31Gi
    pods: "250"
  conditions:
`+conditionsYAML("  ", append(pressures, condition{"Ready", "True", n.ready() - time.Second, "KubeletReady", "kubelet is posting ready status"})...)+`  nodeInfo:
    containerRuntimeVersion: cri-o://1.31.5
    kubeletVersion: `+kubeletVersion+"\n"))
}

// stamp is a moment as the API writes it.
func stamp(at time.Duration) string { return epoch.Add(at).Format(time.RFC3339) }

// uidOf gives an object the same UID wherever it is named.
func uidOf(kind, namespace, name string) string {
	sum := sha256.Sum256([]byte(kind + "/" + namespace + "/" + name))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

type condition struct {
	name, status    string
	since           time.Duration
	reason, message string
}

func conditionsYAML(indent string, conditions ...condition) string {
	var yaml strings.Builder
	for _, c := range conditions {
		fmt.Fprintf(&yaml, "%s- lastTransitionTime: %q\n", indent, stamp(c.since))
		if c.message != "" {
			fmt.Fprintf(&yaml, "%s  message: %q\n", indent, c.message)
		}
		if c.reason != "" {
			fmt.Fprintf(&yaml, "%s  reason: %s\n", indent, c.reason)
		}
		fmt.Fprintf(&yaml, "%[1]s  status: %[2]q\n%[1]s  type: %[3]s\n", indent, c.status, c.name)
	}
	return yaml.String()
}

// objectYAML starts an object, up to where more of its metadata can follow.
func objectYAML(apiVersion, kind, namespace, name string, created time.Duration) string {
	yaml := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  creationTimestamp: %q\n  name: %s\n", apiVersion, kind, stamp(created), name)
	if namespace != "" {
		yaml += "  namespace: " + namespace + "\n"
	}
	return yaml + "  uid: " + uidOf(kind, namespace, name) + "\n"
}

func ownerYAML(kind, namespace, name string) string {
	return fmt.Sprintf("  ownerReferences:\n  - controller: true\n    kind: %s\n    name: %s\n    uid: %s\n", kind, name, uidOf(kind, namespace, name))
}

// writeList writes objects of one kind as the API lists them.
func (g *generator) writeList(file, apiVersion, kind string, objects []string) {
	yaml := "---\napiVersion: " + apiVersion + "\nitems:\n"
	for _, object := range objects {
		yaml += "- " + strings.ReplaceAll(strings.TrimSpace(object), "\n", "\n  ") + "\n"
	}
	g.out.writeFile(file, []byte(yaml+"kind: "+kind+"List\nmetadata: {}\n"))
}
