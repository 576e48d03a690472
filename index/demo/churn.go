package demo

import "time"

// visitors are the workloads whose pods come and go.
var visitors = []*workload{
	{"openshift-marketplace", "community-operators", "DaemonSet", "registry-server", catalogProgram, "", jobVolumes},
	{"openshift-operator-lifecycle-manager", "collect-profiles", "Job", "collect-profiles", jobProgram, "", serverVolumes},
	{"shop", "send-receipts", "Job", "send-receipts", jobProgram, "", jobVolumes},
	{"shop", "resize-images", "Job", "resize-images", jobProgram, "", jobVolumes},
	{"shop-staging", "storefront", "ReplicaSet", "storefront", storefrontProgram, "oauth-proxy", serverVolumes},
}

const (
	visitorBytes    = 14_000 // about what one visit adds to the bundle
	visitorLogBytes = 4_000
	longestCleanUp  = 90 * time.Second
)

// churn fills the bundle to its size with pods that come and go, and keeps every kubelet talking.
func (g *generator) churn() {
	var heard time.Duration
	for at := 2 * time.Minute; at < g.end-10*time.Second && !g.out.stopped(); {
		for ; heard <= at; heard += heartbeat {
			g.housekeep(heard)
		}
		g.journals.flush(at)
		if n := pick(g, g.nodes[:]); at > n.ready() && !g.stalled(at) {
			g.visit(pick(g, visitors), n, at)
		}
		at += g.gap(at, g.end, visitorBytes, g.size-g.out.bytes-g.journals.queued)
	}
	for ; heard < g.end; heard += heartbeat {
		g.housekeep(heard)
	}
}

func (g *generator) visit(w *workload, n *node, at time.Duration) {
	a := g.newPod(w, n, at)
	a.start()
	a.at += g.between(5*time.Second, 2*time.Minute)
	for g.stalled(a.at) {
		a.wait(time.Minute)
	}
	switch {
	case a.at > g.end-longestCleanUp:
		g.gather(a.pod, visitorLogBytes)
	case w.owner == "Job":
		a.exit(0)
		a.wait(3 * time.Second)
		a.syncLoop("kubelet.go:2437", "DELETE")
		a.cleanUp()
	default:
		a.stop()
	}
}

const heartbeat = 40 * time.Second

// housekeep logs what a kubelet does unasked, some time in the heartbeat after at.
func (g *generator) housekeep(at time.Duration) {
	for _, n := range g.nodes {
		if at < n.ready() {
			continue
		}
		a := g.find(apiServer, n)
		a.at = at + g.between(0, heartbeat)
		a.kubelet(pick(g, []line{
			`I kubelet_getters.go:187] "Pod status updated" pod="$ns/$pod" status="Running"`,
			`I reflector.go:368] Caches populated for *v1.ConfigMap from object-"shop"/"kube-root-ca.crt"`,
			`I reflector.go:368] Caches populated for *v1.Secret from object-"shop"/"default-dockercfg-$suffix"`,
			`I log.go:25] "Finished parsing log file" path="/var/log/pods/${ns}_${pod}_$uid/$container/0.log"`,
		}))
	}
}
