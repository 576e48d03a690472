package analyze

import (
	"cmp"
	"regexp"
	"strings"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/internal/names"
)

// The roles that braid tells by itself. A Node object can give any other.
const (
	roleMaster = "master"
	roleWorker = "worker"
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
		if known && role == "" {
			roles[node] = roleWorker
		}
	}
	return roles
}

func statedRoles(ix *index.Index) map[string]string { return nil }

func roleFromName(node string) string {
	found := roleInName.FindStringSubmatch(node)
	if found == nil {
		return ""
	}
	switch word := strings.ToLower(found[1]); word {
	case "controlplane", "control-plane", "cp":
		return roleMaster
	default:
		return word
	}
}

// CompareRoles orders roles for display: masters first, then by name, and a bootstrap node last.
func CompareRoles(a, b string) int {
	return cmp.Or(incident.FalseFirst(a != roleMaster, b != roleMaster), incident.FalseFirst(a == "bootstrap", b == "bootstrap"), strings.Compare(a, b))
}
