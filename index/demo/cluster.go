package demo

import (
	"fmt"
	"time"
)

type node struct {
	name, ip            string
	member              string // etcd's ID for it
	bootID              string
	booted              time.Duration
	kubeletPID, crioPID int
}

// ready is when the node has registered and takes pods.
func (n *node) ready() time.Duration { return n.booted + 25*time.Second }

// workload is what the pods of one controller have in common.
type workload struct {
	namespace, name string
	owner           string // the controller's kind; a static pod's is Node
	container       string
	program         *program
	sidecar         string // a second container, which logs nothing
	volumes         []volume
}

type volume struct{ name, plugin string }

type pod struct {
	*workload
	name, uid   string
	ownerName   string
	mirror      string // a static pod's UID in the API
	node        *node
	ip, sandbox string
	created     time.Duration
	volumes     []volume
	containers  []*container
}

func (p *pod) static() bool { return p.owner == "Node" }

type container struct {
	name, image       string
	program           *program
	restarts          int
	current, previous *run
}

// run is one life of a container.
type run struct {
	id       string
	from, to time.Duration // to is 0 while it runs
	exitCode int
	notes    []note // what the stories have it log, beside its routine
}

var (
	staticVolumes = []volume{{"resource-dir", "host-path"}, {"cert-dir", "host-path"}}
	serverVolumes = []volume{{"config", "configmap"}, {"serving-cert", "secret"}}
	jobVolumes    = []volume{{"scratch", "empty-dir"}}

	etcd              = &workload{"openshift-etcd", "etcd", "Node", "etcd", etcdProgram, "etcdctl", staticVolumes}
	apiServer         = &workload{"openshift-kube-apiserver", "kube-apiserver", "Node", "kube-apiserver", apiServerProgram, "", staticVolumes}
	controllerManager = &workload{"openshift-kube-controller-manager", "kube-controller-manager", "Node", "kube-controller-manager", controllerProgram, "", staticVolumes}
	scheduler         = &workload{"openshift-kube-scheduler", "openshift-kube-scheduler", "Node", "kube-scheduler", schedulerProgram, "", staticVolumes}
	etcdOperator      = &workload{"openshift-etcd-operator", "etcd-operator", "ReplicaSet", "etcd-operator", operatorProgram, "", serverVolumes}

	onEveryNode = []*workload{
		{"openshift-ovn-kubernetes", "ovnkube-node", "DaemonSet", "ovnkube-controller", networkProgram, "kube-rbac-proxy-node", serverVolumes},
	}
	singletons = []*workload{
		etcdOperator,
		{"openshift-monitoring", "prometheus-k8s", "StatefulSet", "prometheus", prometheusProgram, "config-reloader", serverVolumes},
		{"openshift-operator-lifecycle-manager", "catalog-operator", "ReplicaSet", "catalog-operator", catalogProgram, "", serverVolumes},
	}
	services = []*workload{
		{"shop", "storefront", "ReplicaSet", "storefront", storefrontProgram, "", serverVolumes},
		{"shop", "checkout", "ReplicaSet", "checkout", checkoutProgram, "", serverVolumes},
		{"shop", "inventory", "ReplicaSet", "inventory", inventoryProgram, "", serverVolumes},
	}
)

func (g *generator) makeNodes() {
	for i, booted := range []time.Duration{6*time.Minute + 52*time.Second, 41 * time.Second, 44 * time.Second} {
		g.nodes[i] = &node{
			name:       fmt.Sprintf("master-%d", i),
			ip:         fmt.Sprintf("192.0.2.%d", 10+i),
			member:     g.hex(16),
			bootID:     g.hex(32),
			booted:     booted,
			crioPID:    2100 + g.rand.IntN(200),
			kubeletPID: 2400 + g.rand.IntN(200),
		}
	}
}

// newPod names a pod as its controller would, and returns an actor for it.
func (g *generator) newPod(w *workload, n *node, at time.Duration) *actor {
	p := &pod{workload: w, name: w.name, ownerName: w.name, uid: g.uuid(), node: n, ip: n.ip, sandbox: g.hex(64), created: at, volumes: w.volumes}
	for _, name := range []string{w.container, w.sidecar} {
		if name != "" {
			p.containers = append(p.containers, &container{name: name, image: imageOf(name)})
		}
	}
	p.containers[0].program = w.program
	a := g.onPod(p, at)
	switch w.owner {
	case "Node":
		p.name, p.mirror, p.uid, p.ownerName = w.name+"-"+n.name, p.uid, g.hex(32), n.name
		return a
	case "ReplicaSet":
		p.ownerName += "-" + templateHash(w.name)
	case "Job":
		p.ownerName += fmt.Sprint("-", a.time().Unix()/60)
	}
	if w.owner == "StatefulSet" {
		p.name += "-0"
	} else {
		p.name = p.ownerName + g.podSuffix()
	}
	p.ip = fmt.Sprintf("10.%d.%d.%d", 128+g.rand.IntN(3), g.rand.IntN(2), 2+g.rand.IntN(250))
	p.volumes = append([]volume{{a.text("kube-api-access-$suffix"), "projected"}}, w.volumes...)
	return a
}

func imageOf(container string) string { return "registry.example.com/demo/" + container + ":4.18" }

// podSuffix ends a generated name. It steps through all suffixes, so that no two pods share a folder by chance.
func (g *generator) podSuffix() string {
	const stride = 8_868_121 // shares no factor with the number of suffixes
	g.lastSuffix = (g.lastSuffix + stride) % suffixes
	return string(appendSuffix([]byte("-"), g.lastSuffix))
}

// templateHash stands for the hash that all pods of one ReplicaSet share.
func templateHash(name string) string {
	hash := make([]byte, 9)
	for i := range hash {
		hash[i] = "456789bcdf"[(int(name[i%len(name)])+7*i)%10]
	}
	return string(hash)
}

// settle starts a pod that stays until the bundle is gathered.
func (g *generator) settle(w *workload, n *node, at time.Duration) *actor {
	a := g.newPod(w, n, at)
	a.start()
	g.resident = append(g.resident, a.pod)
	return a
}

// find returns an actor for the resident pod of w on n.
func (g *generator) find(w *workload, n *node) *actor {
	for _, p := range g.resident {
		if p.workload == w && p.node == n {
			return g.onPod(p, 0)
		}
	}
	panic("demo: no " + w.name + " on " + n.name)
}

// maxReplicas keeps a large cluster under the limit of 250 pods a node.
const maxReplicas = 450

func (g *generator) startResidents() {
	for _, n := range g.nodes {
		for _, w := range []*workload{etcd, apiServer, controllerManager} {
			g.settle(w, n, n.booted+g.between(time.Second, 2*time.Second))
		}
		for _, w := range onEveryNode {
			g.settle(w, n, n.ready()+g.between(0, 5*time.Second))
		}
	}
	for i, w := range singletons {
		n := g.nodes[1+i%2]
		g.settle(w, n, n.ready()+g.between(10*time.Second, 40*time.Second))
	}
	for i := range int(min(6+g.size/3_000_000, maxReplicas)) {
		n := g.nodes[(i+i/3)%3]
		g.settle(services[i%len(services)], n, n.ready()+g.between(30*time.Second, 3*time.Minute))
	}
	leader := g.find(controllerManager, g.nodes[2])
	leader.until(leader.node.ready()).log(acquiredLease)
}

// rollOutSchedulers replaces the scheduler on one node after another, so that its name belongs to two pods.
func (g *generator) rollOutSchedulers() {
	for i, n := range g.nodes {
		old := g.newPod(scheduler, n, n.booted+2*time.Second)
		old.start()
		old.until(14*time.Minute + time.Duration(i)*95*time.Second).stop()
		a := g.settle(scheduler, n, old.at)
		a.kubelet(line(`I kubelet.go:1909] "Trying to delete pod" pod="$ns/$pod" podUID="` + old.pod.mirror + `"`))
		a.kubelet(line(`I mirror_client.go:130] "Deleting a mirror pod" pod="$ns/$pod" podUID="` + old.pod.mirror + `"`))
		a.wait(15 * time.Millisecond)
		a.kubelet(`I kubelet.go:1914] "Deleted mirror pod because it is outdated" pod="$ns/$pod"`)
	}
}
