package demo

import (
	"time"

	"braid/model"
)

// boot brings a node up after a planned stop. Until it has credentials, its kubelet logs errors that mean nothing.
func (g *generator) boot(n *node) {
	a := g.onNode(n, 0).until(n.booted - 38*time.Second)
	a.shutDown(kubeletUnit, "Stopped Kubernetes Kubelet.")
	a.wait(400 * time.Millisecond)
	a.shutDown(crioUnit, "Stopped Container Runtime Interface for OCI (CRI-O).")

	a.until(n.booted - 2*time.Second)
	a.systemd(crioUnit, "Starting Container Runtime Interface for OCI (CRI-O)...")
	a.wait(200 * time.Millisecond)
	a.crio(`I "Starting CRI-O, version: 1.31.5, git: unknown(clean)"`)
	a.crio(`I "Using seccomp default profile when unspecified: true"`)
	a.crio(`W "Error encountered when checking whether cri-o should wipe containers: open /var/run/crio/version: no such file or directory"`)
	a.systemd(crioUnit, "Started Container Runtime Interface for OCI (CRI-O).")

	a.until(n.booted - 700*time.Millisecond)
	a.systemd(kubeletUnit, "Starting Kubernetes Kubelet...")
	a.until(n.booted)
	a.journal(kubeletUnit, "kubenswrapper", n.kubeletPID, model.Unknown,
		[]byte("Flag --pod-infra-container-image has been deprecated, will be removed in a future release."))
	for _, flag := range []line{`--config="/etc/kubernetes/kubelet.conf"`, `--max-pods="250"`, `--node-ip="$nodeip"`, `--v="2"`} {
		a.kubelet(`I flags.go:64] FLAG: ` + flag)
	}
	for _, gate := range []line{"GatewayAPI", "InsightsConfig", "NewOLM", "PinnedImages", "SignatureStores", "UpgradeStatus"} {
		a.kubelet(`W feature_gate.go:330] unrecognized feature gate: ` + gate)
	}
	a.kubelet(`I server.go:491] "Kubelet version" kubeletVersion="` + kubeletVersion + `"`)
	a.wait(100 * time.Millisecond)
	a.kubelet(`I server.go:1280] "Started kubelet"`)
	a.systemd(kubeletUnit, "Started Kubernetes Kubelet.")
	a.nodeEvent("Starting", "Starting kubelet.")
	a.kubelet(`I kubelet.go:2335] "Starting kubelet main sync loop"`)
	a.kubelet(`E kubelet.go:2359] "Skipping pod synchronization" err="[container runtime status check may not have completed yet, PLEG is not healthy: pleg has yet to be successful]"`)
	a.register()
}

const kubeletVersion = "v1.31.6"

func (a *actor) register() {
	const anonymous = `is forbidden: User \"system:anonymous\" cannot `
	for range 7 {
		for range 3 {
			a.wait(100 * time.Millisecond)
			a.kubelet(`E kubelet_node_status.go:503] "Error getting the current node from lister" err="node \"$node\" not found"`)
		}
		a.kubelet(`I kubelet_node_status.go:76] "Attempting to register node" node="$node"`)
		a.kubelet(`E kubelet_node_status.go:99] "Unable to register node with API server" err="nodes ` + anonymous + `create resource \"nodes\" in API group \"\" at the cluster scope" node="$node"`)
		a.kubelet(`E reflector.go:158] "Unhandled Error" err="k8s.io/client-go/informers/factory.go:160: Failed to watch *v1.Service: failed to list *v1.Service: services ` + anonymous + `list resource \"services\" in API group \"\" at the cluster scope" logger="UnhandledError"`)
		a.kubelet(`E event.go:359] "Server rejected event (will not retry!)" err="events ` + anonymous + `create resource \"events\" in API group \"\" in the namespace \"default\"" event="&Event{ObjectMeta:{$node.$hex default},Reason:NodeHasSufficientMemory,Type:Normal,}"`)
		a.wait(time.Second)
	}
	a.kubelet(`I kubelet_node_status.go:79] "Successfully registered node" node="$node"`)
	a.until(a.node.ready() - time.Second)
	a.kubelet(`I kubelet_node_status.go:724] "Recording event message for node" node="$node" event="NodeReady"`)
	a.nodeEvent("NodeReady", "Node $node status is now: NodeReady")
}
