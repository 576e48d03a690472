package demo

import (
	"strconv"
	"time"
)

// master-2's disk stops answering for a minute. That node leads both etcd and the controller managers.
const (
	stallBegins = 41*time.Minute + 7*time.Second
	stallEnds   = stallBegins + 58*time.Second
)

// stalled reports whether the API is of no use at that time.
func (g *generator) stalled(at time.Duration) bool {
	return !g.healthy && stallBegins <= at && at < stallEnds
}

// intoStall moves the clock to some seconds after the stall began.
func (a *actor) intoStall(seconds time.Duration) *actor {
	return a.until(stallBegins + seconds*time.Second)
}

func (g *generator) stallDisk() {
	g.stallEtcd()
	g.stallAPIServers()
	g.stallKubelet()
	g.loseLeaderLease()
	g.degradeEtcdOperator()
	g.relapse()
}

// relapse has the disk slow down again as the bundle is gathered. Its member no longer leads, so nothing else suffers yet.
func (g *generator) relapse() {
	a := g.find(etcd, g.nodes[2])
	for _, before := range []time.Duration{50, 31, 12, 2} {
		took := line(g.between(1100*time.Millisecond, 1900*time.Millisecond).String())
		a.until(g.end - before*time.Second).log(slowSync(took))
	}
}

func slowSync(took line) line {
	return `W wal/wal.go:805] "slow fdatasync","took":"` + took + `","expected-duration":"1s"`
}

func (g *generator) stallEtcd() {
	slow, successor := g.find(etcd, g.nodes[2]), g.nodes[1]
	for _, sync := range []struct{ at, took time.Duration }{{0, 1400}, {9, 8700}, {24, 14200}, {41, 16100}, {55, 12800}} {
		took := line((sync.took*time.Millisecond + g.between(0, time.Millisecond)).String())
		slow.intoStall(sync.at)
		slow.log(slowSync(took))
		slow.log(`W etcdserver/util.go:170] "apply request took too long","took":"` + took + `","expected-duration":"200ms","prefix":"read-only range ","request":"key:\"/kubernetes.io/leases/kube-node-lease/$node\" ","response":"","error":"context deadline exceeded"`)
	}
	slow.intoStall(1).log(line(`W etcdserver/raft.go:416] "leader failed to send out heartbeat on time; took too long, leader is overloaded likely from slow disk","to":"` + successor.member + `","heartbeat-interval":"100ms","expected-duration":"200ms","exceeded-duration":"1.2${count}s"`))

	old, elected := line(slow.node.member), line(successor.member)
	a := g.find(etcd, successor).intoStall(4)
	a.log(`I etcdserver/zap_raft.go:77] "$member is starting a new election at term 7"`)
	a.log(`I etcdserver/zap_raft.go:77] "$member became leader at term 8"`)
	for _, n := range g.nodes {
		a := g.find(etcd, n).intoStall(5)
		if n == slow.node {
			a.intoStall(10) // it hears of the election only when its write returns
		}
		a.log(`I etcdserver/zap_raft.go:77] "raft.node: $member changed leader from ` + old + ` to ` + elected + ` at term 8"`)
	}
}

func (g *generator) stallAPIServers() {
	const timedOut = `E status.go:71] "Unhandled Error" err="apiserver received an error that is not an metav1.Status: rpctypes.EtcdError{code:0xe, desc:\"etcdserver: request timed out\"}: etcdserver: request timed out" logger="UnhandledError"`
	g.find(apiServer, g.nodes[0]).intoStall(8).log(timedOut)
	g.find(apiServer, g.nodes[1]).intoStall(7).log(timedOut)
	a := g.find(apiServer, g.nodes[2])
	for _, second := range []time.Duration{7, 19, 33, 48} {
		a.intoStall(second).log(timedOut)
		trace := line("Trace[" + a.text("$big") + "]: ")
		a.log(`I trace.go:236] ` + trace + `"Update" accept:application/vnd.kubernetes.protobuf,audit-id:$uuid,client:$nodeip,resource:leases,verb:PUT (total time: 7001ms):` + "\n" +
			trace + `["GuaranteedUpdate etcd3" type:*coordination.Lease 7001ms` + "\n" +
			trace + ` ---"Txn call failed" err:etcdserver: request timed out 7000ms]` + "\n" +
			trace + `[7.001${count}s] [7.001${count}s] END`)
	}
	a.intoStall(22).kubelet(probeFailed + `"HTTP probe failed with statuscode: 500"`)
	a.kubelet(`I patch_prober.go:28] interesting pod/$pod container/$container namespace/$ns: Readiness probe status=failure output="HTTP probe failed with statuscode: 500" start-of-body=[+]ping ok` +
		"\n[+]log ok\n[-]etcd failed: reason withheld\n[+]informer-sync ok\nreadyz check failed")
	a.containerEvent("Warning", "Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 500")
	a.intoStall(62).kubelet(`I kubelet.go:2542] "SyncLoop (probe)" probe="readiness" status="ready" pod="$ns/$pod"`)
}

const clientTimeout = `net/http: request canceled (Client.Timeout exceeded while awaiting headers)`

// leaseTimeouts are the seconds into the stall at which master-2's kubelet gives up on renewing its lease.
var leaseTimeouts = []time.Duration{12, 22, 32, 42, 52}

func (g *generator) stallKubelet() {
	a := g.onNode(g.nodes[2], 0)
	for _, second := range leaseTimeouts {
		a.intoStall(second).kubelet(`E controller.go:195] "Failed to update lease" err="Put \"$api/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/$node?timeout=10s\": ` + clientTimeout + `"`)
	}
	a.kubelet(`I controller.go:115] "failed to update lease using latest lease, fallback to ensure lease" err="failed ` + line(strconv.Itoa(len(leaseTimeouts))) + ` attempts to update lease"`)
	for _, second := range []time.Duration{17, 27} {
		a.intoStall(second).kubelet(`E kubelet_node_status.go:585] "Error updating node status, will retry" err="error getting node \"$node\": Get \"$api/api/v1/nodes/$node?timeout=10s\": ` + clientTimeout + `"`)
	}
}

func (g *generator) loseLeaderLease() {
	a := g.find(controllerManager, g.nodes[2])
	for _, second := range []time.Duration{9, 15} {
		a.intoStall(second).log(`E leaderelection.go:436] error retrieving resource lock kube-system/kube-controller-manager: Get "$api/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/kube-controller-manager?timeout=6s": ` + clientTimeout)
	}
	a.intoStall(16).log(`I leaderelection.go:297] failed to renew lease kube-system/kube-controller-manager: timed out waiting for the condition`)
	a.log(`E controllermanager.go:340] "leaderelection lost"`)
	a.exit(1)
	a.kubelet(`I scope.go:117] "RemoveContainer" containerID="$id"`)
	a.intoStall(56).startContainer()
	a.becomeReady()
	g.find(controllerManager, g.nodes[1]).intoStall(60).log(acquiredLease)
}
