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
	ID          string // short, and the same for one bundle and set of rules under any filter
	Rule        string
	Title       string
	Advice      string
	Cause       string // the deepest reason that the bundle gives, in the program's or object's own words, or ""
	CausedBy    string // the ID of the finding that explains this one, or ""
	Expected    string // why this is normal, such as "during the install", or ""
	Impact      Impact
	First, Last time.Time // of its evidence, or of the state or silence that it shows; zero when undated
	Episodes    []Episode // one for each separate spell
	Nodes       []string  // sorted
	Pods        []string  // as namespace/name, sorted
	Recovery    Recovery
	RecoveredAt time.Time   // zero unless Recovered
	Query       model.Query // selects its evidence
	Records     int         // how many records that is
	Evidence    []index.Row // a few of them that tell the most, in time order
}

// Episode is one separate spell of a finding.
type Episode struct{ First, Last time.Time }

// Term is the short query for the finding's evidence, finding:ID. It needs index.Options.Finding.
func (f Finding) Term() model.Query { return model.Term(model.KeyFinding, f.ID) }

// Findings lists what happened in sel: the causes first, most important first, and then their symptoms.
// Whether trouble ended, was expected or has a cause is judged from the whole index.
func (r *Rules) Findings(ctx context.Context, sel *index.Selection) ([]Finding, error) {
	s := matching.NewSession(ctx, sel.Index())
	d, err := r.diagnose(s)
	if err != nil {
		return nil, err
	}
	incidents := d.within(sel)
	findings := make([]Finding, len(incidents))
	err = s.Each(len(incidents), func(at *matching.Cursor, i int) { findings[i] = describe(at, d.found, incidents[i]) })
	if err != nil {
		return nil, err
	}
	return findings, nil
}

// Evidence selects the records of the finding with that ID, or returns nil if there is none. It fits index.Options.Finding.
func (r *Rules) Evidence(ctx context.Context, ix *index.Index, id string) (*index.Selection, error) {
	s := matching.NewSession(ctx, ix)
	d, err := r.diagnose(s)
	if err != nil {
		return nil, err
	}
	for _, in := range d.incidents {
		if strings.EqualFold(in.ID, id) {
			q, _ := evidence.Query(s.NewCursor(), d.found, in)
			return s.Select(q), s.Err()
		}
	}
	return nil, nil
}

func describe(at *matching.Cursor, found *matching.Found, in *incident.Incident) Finding {
	in = in.WithMatches()
	matches := in.Matches()
	f := Finding{
		ID: in.ID, Rule: in.Rule.ID, Title: wording.Title(at, found.Rules, in), Advice: wording.Advice(at, in), Cause: in.Cause.Text, Expected: in.Expected,
		Impact: Impact(in.Impact), First: in.First, Last: in.Last, Recovery: Recovery(in.Recovery),
		Evidence: slices.Compact(slices.Sorted(slices.Values(append(evidence.Telling(at, matching.Rows(matches)), in.Cause.Rows...)))),
	}
	if in.CausedBy != nil {
		f.CausedBy = in.CausedBy.ID
	}
	if f.Recovery == Recovered {
		f.RecoveredAt = in.RecoveredAt
	}
	for _, episode := range in.Episodes() {
		f.Episodes = append(f.Episodes, Episode(episode))
	}
	f.Nodes, f.Pods = whereabouts(at, in.Rule, matches)
	f.Query, f.Records = evidence.Query(at, found, in)
	return f
}

// whereabouts names the nodes and pods that a rule's records are about.
func whereabouts(at *matching.Cursor, rule *rules.Finding, matches []matching.Match) (nodes, pods []string) {
	nodeSet, podSet := map[string]bool{"": true}, map[int]bool{-1: true}
	add := func(int) {
		h := at.Header()
		node := at.Node(rule.Values[rules.ValueNode])
		if !nodeSet[node] {
			node = strings.Clone(node)
			nodeSet[node], nodes = true, append(nodes, node)
		}
		// Where a record speaks of another node, its writer's pod is not the one in trouble.
		if pod, ok := at.PodSpokenOf(); ok {
			pods = append(pods, pod.FullName())
		} else if node == h.Node && !podSet[h.Pod] && rule.Detect == "" {
			podSet[h.Pod], pods = true, append(pods, cmp.Or(at.PodOf(h).FullName(), at.PodOf(h).UID))
		}
	}
	if rule.Values[rules.ValueNode].FromIndex {
		at.Alike(matches, add)
	} else {
		for _, m := range matches {
			at.On(m)
			add(1)
		}
	}
	slices.Sort(nodes)
	slices.Sort(pods)
	return nodes, slices.Compact(pods)
}
