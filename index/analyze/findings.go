package analyze

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/evidence"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/analyze/internal/wording"
	"braid/model"
)

// Impact is how much of a cluster a finding puts at risk. A greater value is worse.
type Impact uint8

// The impacts, in order.
const (
	Context      Impact = iota // no alarm: a rollout, a boot, or trouble that is usual at that moment
	Workload                   // one application
	ControlPlane               // an operator, a control plane pod or ingress
	Cluster                    // the API, etcd or a whole node
)

// String is "context", "workload", "control-plane" or "cluster".
func (i Impact) String() string { return rules.Impact(i).String() }

// Recovery says whether a finding's trouble ended.
type Recovery uint8

// The states of recovery, which JSON gives as null, true and false.
const (
	RecoveryUnknown Recovery = iota // the logs do not say, or there is nothing to recover from
	Recovered
	NotRecovered
)

// RuleReboot is the Rule of the finding that a node booted again. Its Evidence is the records that show it.
const RuleReboot = "node-reboot"

// Finding is one thing that happened, merged over the nodes and pods that it touched.
type Finding struct {
	Rule        string
	Title       string
	Advice      string
	Impact      Impact
	First, Last time.Time // of its evidence, or of the state or silence that it shows; zero when undated
	Nodes       []string  // sorted
	Pods        []string  // as namespace/name, sorted
	Recovery    Recovery
	RecoveredAt time.Time   // zero unless Recovered
	Query       model.Query // selects its evidence
	Records     int         // how many records that is
	Evidence    []index.Row // a few of them that tell the most, in time order
}

// Findings lists what happened in sel, most important first.
// Whether trouble ended, or was asked for, is judged from the whole index.
func (r *Rules) Findings(ctx context.Context, sel *index.Selection) ([]Finding, error) {
	s := matching.NewSession(ctx, sel.Index())
	found, err := r.find(s)
	if err != nil {
		return nil, err
	}
	intervals, err := interval.Find(s, found, sel)
	if err != nil {
		return nil, err
	}
	incidents := incident.Gather(s.NewCursor(), r.set, intervals)
	findings := make([]Finding, len(incidents))
	err = s.Each(len(incidents), func(at *matching.Cursor, i int) { findings[i] = describe(at, found, incidents[i]) })
	if err != nil {
		return nil, err
	}
	return findings, nil
}

func describe(at *matching.Cursor, found *matching.Found, in *incident.Incident) Finding {
	rows := matching.Rows(interval.MatchesOf(in.Intervals))
	f := Finding{
		Rule: in.Rule.ID, Title: wording.Title(at, in, rows), Advice: in.Rule.Advice, Impact: Impact(in.Impact),
		First: in.First, Last: in.Last, Recovery: Recovery(in.Recovery), Evidence: evidence.Telling(at, rows),
	}
	if f.Recovery == Recovered {
		f.RecoveredAt = in.RecoveredAt
	}
	f.Nodes, f.Pods = whereabouts(at, in.Rule, rows)
	f.Query, f.Records = evidence.Query(at, found, in.Intervals)
	return f
}

// whereabouts names the nodes and pods that a rule's records are about.
func whereabouts(at *matching.Cursor, rule *rules.Finding, rows []index.Row) (nodes, pods []string) {
	nodeSet, podSet := map[string]bool{"": true}, map[int]bool{-1: true}
	for _, row := range rows {
		h := at.At(row).Header()
		node := at.Node(rule.Values[rules.ValueNode])
		if !nodeSet[node] {
			node = strings.Clone(node)
			nodeSet[node], nodes = true, append(nodes, node)
		}
		// Where a record speaks of another node, its writer's pod is not the one in trouble.
		if node == h.Node && !podSet[h.Pod] && rule.Detect == "" {
			podSet[h.Pod], pods = true, append(pods, cmp.Or(at.PodOf(h).FullName(), at.PodOf(h).UID))
		}
	}
	slices.Sort(nodes)
	slices.Sort(pods)
	return nodes, slices.Compact(pods)
}
