// Package analyze says what happened in an index: findings, patterns, pod stories and comparisons.
//
// Every string in a result may come from a log, so make it safe before it reaches a terminal.
package analyze

import (
	"context"
	"time"

	"braid/index"
	"braid/model"
)

// Rules say what is a finding, what is noise and what is a step in a pod's life.
// They are safe for concurrent use, and remember what they matched in an index, so load them once.
type Rules struct{}

// LoadRules reads the built-in rules and then a team's files. An error names the file and the line.
func LoadRules(files ...string) (*Rules, error) { return &Rules{}, nil }

// Noise selects the records that are known to be harmless. It fits index.Options.Noise.
func (r *Rules) Noise(ctx context.Context, ix *index.Index) (*index.Selection, error) { panic("api") }

// Pattern sums up the records of a selection that share a template.
type Pattern struct {
	ID, Template string
	Component    string         // of its first record
	Severity     model.Severity // the worst among its records
	Count        int
	First, Last  time.Time      // zero when undated
	Row          index.Row      // its first record
	Nodes        map[string]int // records by node; "" is no node
	Bins         []int          // records in equal stretches of the selection's UsualSpan
	Noise        string         // why it is harmless; "" unless all of its records are
}

// Patterns lists the patterns of sel: worst severity first, then noise last, then the most frequent.
// With no bins, Pattern.Bins is nil.
func (r *Rules) Patterns(ctx context.Context, sel *index.Selection, bins int) ([]Pattern, error) {
	panic("api")
}

// Pod sums up one pod's records in a selection. Restarts is the object's count, or the logs' if greater.
type Pod struct {
	model.Pod
	Number          int // index into Index.Pods
	First, Last     time.Time
	Records, Errors int // Errors includes fatals
}

// Pods lists the pods that have records in sel, by namespace, name and first record.
func (r *Rules) Pods(ctx context.Context, sel *index.Selection) ([]Pod, error) { panic("api") }

// Step is one thing that happened to a pod. Repeats are folded into one step.
type Step struct {
	Kind       string // "added", "mounted", "started", "probe-failing", "ready", "killed", "exited", "removed", ...
	Text       string // a full phrase, such as "container etcd exited with code 137"
	Trouble    bool   // it is not part of a healthy life
	Time, Last time.Time
	Count      int
	Row        index.Row // its first record
}

// Story tells the life of a pod, given as an index into Index.Pods, in time order.
func (r *Rules) Story(ctx context.Context, ix *index.Index, pod int) ([]Step, error) { panic("api") }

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
func (i Impact) String() string { panic("api") }

// Recovery says whether a finding's trouble ended.
type Recovery uint8

// The states of recovery, which JSON gives as null, true and false.
const (
	RecoveryUnknown Recovery = iota // the logs do not say, or there is nothing to recover from
	Recovered
	NotRecovered
)

// RuleReboot is the Rule of the finding that a node booted again. Its First is the time of the boot.
const RuleReboot = "node-reboot"

// Finding is one thing that happened, merged over the nodes and pods that it touched.
type Finding struct {
	Rule        string
	Title       string
	Advice      string
	Impact      Impact
	First, Last time.Time // of its evidence; zero when undated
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
func (r *Rules) Findings(ctx context.Context, sel *index.Selection) ([]Finding, error) { panic("api") }

// Window is the stretch of time over which nodes are compared.
type Window uint8

// The windows.
const (
	SharedWindow Window = iota // while every node has logs; the whole span where there is no such time
	WholeSpan
)

// Comparison sets nodes against each other.
type Comparison struct {
	Nodes       []index.Group // each node's coverage and severities, over the whole selection
	Window      Window        // the one that was used
	First, Last time.Time     // its bounds
	Differences []Difference  // the most telling first
}

// Difference is a pattern that only some nodes have, or that one has far more of.
type Difference struct {
	Pattern             // counted within the window; Nodes has every compared node, with 0 where it has none
	Summary string      // such as "only on master-2" or "12 times more on master-0"
	Query   model.Query // selects the records that were counted
}

// CompareNodes finds what sets the nodes of sel apart.
func (r *Rules) CompareNodes(ctx context.Context, sel *index.Selection, window Window) (Comparison, error) {
	panic("api")
}

// ChangeKind is how a pattern differs from a baseline.
type ChangeKind string

// The kinds of change.
const (
	ChangeNew  ChangeKind = "new"
	ChangeMore ChangeKind = "more"
	ChangeGone ChangeKind = "gone"
)

// Change is a pattern that sets a bundle apart from a healthy one.
type Change struct {
	Pattern  // in the bad bundle; for one that is gone, Count is 0, Nodes is empty and Row is -1
	Kind     ChangeKind
	Baseline int     // its count in the healthy bundle
	Factor   float64 // for ChangeMore, how many times higher its rate is
}

// CompareBaseline lists the patterns that are new, much more frequent or gone in bad, the most telling first.
func (r *Rules) CompareBaseline(ctx context.Context, good, bad *index.Selection) ([]Change, error) {
	panic("api")
}
