package analyze

import (
	"cmp"
	"regexp"
	"strings"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/internal/columns"
	"braid/index/internal/names"
	"braid/index/internal/objects/listing"
)

// The roles that braid tells by itself. A Node object can give any other.
const (
	roleMaster  = "master"
	roleWorker  = "worker"
	roleUnknown = "unknown"
)

var controlPlanePods = map[string]bool{"kube-apiserver": true, "etcd": true}

// roleInName finds the word of a node's name that installers take from its role.
var roleInName = regexp.MustCompile(`(?i)(?:^|[-_.])(master|control-?plane|cp|bootstrap|infra|worker)(?:$|[-_.\d])`)

// Roles gives each node one role, such as master, infra or worker, so that like can be compared with like.
// It takes the Node object's word, else the node's name, else whether the node runs the control plane.
// Where nothing tells any node's role, each is "".
func Roles(ix *index.Index) map[string]string {
	runsControlPlane := map[string]bool{}
	for _, pod := range ix.Pods() {
		host, _, _ := strings.Cut(pod.Node, ".") // a static pod's name ends with its node's
		if workload := names.Workload(pod); controlPlanePods[workload] && strings.HasPrefix(pod.Name, workload+"-"+host) {
			runsControlPlane[pod.Node] = true
		}
	}
	roles, stated, known := map[string]string{}, statedRoles(ix), false
	for _, node := range ix.Nodes() {
		role := cmp.Or(stated[node], roleFromName(ix.ShortNode(node)), roleFromName(node))
		if role == "" && runsControlPlane[node] {
			role = roleMaster
		}
		roles[node], known = role, known || role != ""
	}
	for node, role := range roles {
		switch _, hasObject := stated[node]; {
		case role != "" || !known:
		case hasObject || len(stated) == 0:
			roles[node] = roleWorker
		default: // it has left the cluster, as a bootstrap node does
			roles[node] = roleUnknown
		}
	}
	return roles
}

// statedRoles gives each Node object's most particular role: a master is often a worker too, and an infra node nearly always.
func statedRoles(ix *index.Index) map[string]string {
	stated := map[string]string{}
	for _, node := range (*columns.Handle)(ix).Table().Cluster.OfKind("Node") {
		stated[node.Name] = ""
		for _, role := range listing.Roles(node) {
			role = canonicalRole(role)
			if known := stated[node.Name]; role == roleMaster || known == "" || known == roleWorker {
				stated[node.Name] = role
			}
		}
	}
	return stated
}

func roleFromName(node string) string {
	found := roleInName.FindStringSubmatch(node)
	if found == nil {
		return ""
	}
	return canonicalRole(strings.ToLower(found[1]))
}

func canonicalRole(role string) string {
	if role == "controlplane" || role == "control-plane" || role == "cp" {
		return roleMaster
	}
	return role
}

// CompareRoles orders roles for display: masters first, then by name, and last the nodes that are no longer in the cluster.
func CompareRoles(a, b string) int {
	isStray := func(role string) bool { return role == "bootstrap" || role == roleUnknown }
	return cmp.Or(incident.FalseFirst(a != roleMaster, b != roleMaster), incident.FalseFirst(isStray(a), isStray(b)), strings.Compare(a, b))
}
