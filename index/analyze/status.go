package analyze

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/coverage"
	"braid/index/internal/columns"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/objects/health"
	"braid/index/internal/objects/listing"
	"braid/model"
)

// Status is the cluster when its bundle was collected. Its strings are as untrusted as a log's.
type Status struct {
	Verdict     string // "healthy", "degraded", or "unknown" where there is no object to judge by
	Summary     string
	CollectedAt time.Time
	Estimated   bool // no file states CollectedAt, so it is the latest time that the bundle has seen
	Version     string
	Platform    string
	Nodes       []NodeStatus
	Operators   []OperatorStatus
	Pods        map[string]int // by phase
	Problems    []Problem      // what speaks for most of the cluster first
	Waiting     []Problem      // pods that were not ready, but too new for that to be a problem
	Phases      []Phase
	Alerts      []Alert // the worst first
	Etcd        *Etcd   // nil where its status was not collected
	Gaps        []Gap
}

// NodeStatus is one node.
type NodeStatus struct {
	Node            string
	Roles           []string
	Ready           *bool // nil where its object does not say
	Status, Version string
}

// OperatorStatus is one of OpenShift's cluster operators. A condition is nil where it is absent or Unknown.
type OperatorStatus struct {
	Name                             string
	Available, Progressing, Degraded *bool
	Message                          string // of its worst condition
}

// Problem is an object that was unhealthy.
type Problem struct {
	Object
	Reason, Message string
	Since           time.Time // zero where the object does not say
}

// Phase is an install or an upgrade.
type Phase struct {
	Kind, Version string    // "install" or "upgrade"
	First, Last   time.Time // Last is zero while it goes on
}

// Alert is an alert of Prometheus's that was firing or pending.
type Alert struct {
	Name, Namespace, State, Severity, Message string
	Since                                     time.Time
	Query                                     model.Query
}

// Etcd is what etcdctl said.
type Etcd struct {
	Members []EtcdMember
	Term    int
	Alarms  []string
}

// EtcdMember is one member of etcd.
type EtcdMember struct {
	Name, Version string
	Leader        bool
	Healthy       *bool // nil where only its name was collected
	DBSize        int64
}

// Gap is something that the bundle does not cover.
type Gap struct {
	What, Reason string
	First, Last  time.Time   // zero where it is lacking altogether
	Query        model.Query // what there is of it; empty where there is nothing
}

// StatusOf sums up a bundle's objects.
func StatusOf(ctx context.Context, ix *index.Index) (*Status, error) {
	c := clusterOf(ix)
	s := &Status{
		CollectedAt: c.CollectedAt, Estimated: c.Estimated, Version: c.Version, Platform: c.Platform, Pods: map[string]int{},
		Nodes: nodeStatuses(c), Operators: operatorStatuses(c), Problems: problems(c), Alerts: alerts(c), Etcd: etcdOf(c),
	}
	for _, pod := range c.OfKind("Pod") {
		if !pod.Health.Unhealthy && pod.Health.Reason != "" {
			s.Waiting = append(s.Waiting, newProblem(c, pod))
		}
		if pod.Health.Judged {
			s.Pods[cmp.Or(pod.Health.Phase, "Unknown")]++
		}
	}
	for _, phase := range c.Phases {
		s.Phases = append(s.Phases, Phase{phase.Kind, phase.Version, phase.First, phase.Last})
	}
	gaps, err := coverage.Gaps(ctx, (*columns.Handle)(ix).Table())
	for _, gap := range gaps {
		s.Gaps = append(s.Gaps, Gap(gap))
	}
	switch {
	case len(s.Problems) > 0:
		s.Verdict = "degraded"
	case slices.ContainsFunc(c.All(), func(o *catalog.Object) bool { return o.Health.Judged && o.Kind != "Namespace" }):
		s.Verdict = "healthy"
	default:
		s.Verdict = "unknown"
	}
	s.Summary = s.summarize(c)
	return s, err
}

func truth(status string) *bool {
	if status != "True" && status != "False" {
		return nil
	}
	return new(status == "True")
}

func nodeStatuses(c *cluster.Cluster) (all []NodeStatus) {
	for _, node := range c.OfKind("Node") {
		n := NodeStatus{Node: node.Name, Roles: listing.Roles(node), Status: node.Health.Status, Version: node.StatusValue().Str("nodeInfo", "kubeletVersion")}
		if node.Health.Judged {
			n.Ready = new(node.Health.Ready)
		}
		all = append(all, n)
	}
	return all
}

func operatorStatuses(c *cluster.Cluster) (all []OperatorStatus) {
	for _, operator := range c.OfKind("ClusterOperator") {
		conditions := health.ConditionsOf(operator.StatusValue())
		all = append(all, OperatorStatus{
			operator.Name, truth(conditions.Get("Available").Status), truth(conditions.Get("Progressing").Status),
			truth(conditions.Get("Degraded").Status), listing.OperatorMessage(conditions),
		})
	}
	return all
}

// problemOrder has first the kinds whose trouble reaches furthest, and last those that only repeat their pods'. "" is any other.
var problemOrder = []string{
	"Node", "EtcdMember", "ClusterVersion", "ClusterOperator", "MachineConfigPool", "Machine", "CertificateSigningRequest", "APIService",
	"PersistentVolume", "PersistentVolumeClaim", "ResourceQuota", "Pod", "Job", "", "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Service", "Alert",
}

func problems(c *cluster.Cluster) (all []Problem) {
	for _, entry := range c.All() {
		if entry.Health.Unhealthy {
			all = append(all, newProblem(c, entry))
		}
	}
	rank := func(p Problem) int {
		if i := slices.Index(problemOrder, p.Kind); i >= 0 {
			return i
		}
		return slices.Index(problemOrder, "")
	}
	slices.SortStableFunc(all, func(a, b Problem) int { return cmp.Compare(rank(a), rank(b)) })
	return all
}

// newProblem adds the last warning about an object that has no words of its own for its trouble.
func newProblem(c *cluster.Cluster, entry *catalog.Object) Problem {
	o, _ := newObject(c, entry)
	p := Problem{o, entry.Health.Reason, entry.Health.Message, entry.Health.Since}
	if entry.Health.Wordless {
		if warning, found := c.LastWarning(entry); found && warning.Reason != "BackOff" {
			p.Message += ": " + warning.Message
		}
	}
	return p
}

func alerts(c *cluster.Cluster) (all []Alert) {
	for _, alert := range c.OfKind("Alert") {
		v := alert.Value()
		all = append(all, Alert{
			alert.Name, alert.Namespace, alert.Health.Status, v.Str("metadata", "labels", "severity"), v.Str("status", "message"), alert.Created,
			aboutQuery(alert.Kind, alert.Namespace, alert.Name),
		})
	}
	rank := func(a Alert) int { return -slices.Index([]string{"info", "warning", "critical"}, a.Severity) }
	slices.SortStableFunc(all, func(a, b Alert) int {
		return cmp.Or(strings.Compare(a.State, b.State), cmp.Compare(rank(a), rank(b)), strings.Compare(a.Name, b.Name)) // firing, then pending
	})
	return all
}

func etcdOf(c *cluster.Cluster) *Etcd {
	if len(c.OfKind("EtcdMember")) == 0 {
		return nil
	}
	etcd := &Etcd{}
	for _, entry := range c.OfKind("EtcdMember") {
		o, _ := newObject(c, entry)
		status := entry.StatusValue()
		etcd.Members = append(etcd.Members, EtcdMember{o.Name, status.Str("version"), status.Bool("leader"), o.Healthy, int64(status.Int("dbSize"))})
		etcd.Term, etcd.Alarms = max(etcd.Term, status.Int("term")), append(etcd.Alarms, status.Strings("alarms")...)
	}
	etcd.Alarms = slices.Compact(slices.Sorted(slices.Values(etcd.Alarms)))
	return etcd
}
