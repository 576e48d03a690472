package analyze

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"braid/index"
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

var impactNames = [...]string{"context", "workload", "control-plane", "cluster"}

// String is "context", "workload", "control-plane" or "cluster".
func (i Impact) String() string { return impactNames[i] }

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

// analysis is one run of the finding rules.
type analysis struct {
	*session
	rules   *Rules
	sel     *index.Selection
	hits    hitsByCondition
	signals signalTimes
	noise   *noiseHits
	claimed *index.Selection // what the rules know, and so no fallback rule takes

	lastByNode, lastBySource func() map[string]time.Time
	excepted                 map[*findingRule]map[*condition][]index.Row // the hits that each exception turned away

	activity func() *activity
}

// Findings lists what happened in sel, most important first.
// Whether trouble ended, or was asked for, is judged from the whole index.
func (r *Rules) Findings(ctx context.Context, sel *index.Selection) ([]Finding, error) {
	a, err := r.analyse(ctx, sel)
	if err != nil {
		return nil, err
	}
	incidents, err := a.findIncidents()
	if err != nil {
		return nil, err
	}
	findings := make([]Finding, len(incidents))
	if err := a.inParallel(len(incidents), func(at *cursor, i int) { findings[i] = a.describe(at, incidents[i]) }); err != nil {
		return nil, err
	}
	return findings, nil
}

// findIncidents returns them ranked.
func (a *analysis) findIncidents() (incidents []*incident, err error) {
	streaks := map[*findingRule][]*streak{}
	for _, rule := range a.rules.findings {
		if streaks[rule], err = a.findStreaks(rule); err != nil {
			return nil, err
		}
	}
	a.relate(streaks)
	for _, rule := range a.rules.findings {
		incidents = append(incidents, capped(rule, a.merge(rule, append(streaks[rule], a.detect(rule)...)))...)
	}
	rank(incidents)
	return incidents, nil
}

func (r *Rules) analyse(ctx context.Context, sel *index.Selection) (*analysis, error) {
	ix := sel.Index()
	a := &analysis{session: newSession(ctx, ix), rules: r, sel: sel, excepted: map[*findingRule]map[*condition][]index.Row{}}
	signals := []*signal{r.signal(signalPodStopping)}
	for _, rule := range r.findings {
		signals = slices.Concat(signals, rule.unless.rules, rule.demote.rules)
	}
	var err error
	a.hits, err = r.hitsByIndex.get(ctx, ix, func() (hitsByCondition, error) {
		conditions := slices.Concat(conditionsOf(r.findings), conditionsOf(signals), conditionsOf(r.noiseSignals()), conditionsOf(r.noise))
		for _, rule := range r.findings {
			conditions = append(conditions, rule.ends)
		}
		return a.scan(ix.All(), conditions)
	})
	if err != nil {
		return nil, err
	}
	noise, err := r.findNoise(a.session, a.hits)
	if err != nil {
		return nil, err
	}
	var claimed []index.Row
	for _, rule := range r.findings {
		if !rule.fallback {
			claimed = appendRows(claimed, a.hits[rule.match])
		}
	}
	a.noise, a.claimed = noise, ix.SelectRows(claimed)
	last := func(g index.Group) time.Time { return g.Last }
	a.lastByNode = sync.OnceValue(func() map[string]time.Time { return groupTimes(ix.All(), index.ByNode, last) })
	a.lastBySource = sync.OnceValue(func() map[string]time.Time { return groupTimes(ix.All(), index.BySource, last) })
	a.activity = sync.OnceValue(a.measureActivity)
	a.signals, err = a.timeSignals(distinct(signals), a.hits)
	return a, err
}

func appendRows(rows []index.Row, hits []hit) []index.Row {
	for _, h := range hits {
		rows = append(rows, h.row)
	}
	return rows
}

// rank sorts by impact, then what is certain, then gravity.
// Causes that no rule knows go by time instead, since the later ones are so often symptoms.
func rank(incidents []*incident) {
	slices.SortStableFunc(incidents, func(a, b *incident) int {
		byKind := cmp.Or(cmp.Compare(b.impact, a.impact), falseFirst(a.rule.fallback, b.rule.fallback),
			falseFirst(a.rule.guess, b.rule.guess), falseFirst(a.rest != nil, b.rest != nil))
		byTime := cmp.Or(a.first.Compare(b.first), cmp.Compare(a.firstRow(), b.firstRow()))
		if a.rule.fallback || a.impact == Context {
			return cmp.Or(byKind, byTime)
		}
		return cmp.Or(byKind, compareGravity(a, b), byTime)
	})
}

// compareGravity puts first what has not recovered, and then what lasted longest.
func compareGravity(a, b *incident) int {
	return cmp.Or(cmp.Compare(b.impact, a.impact), falseFirst(a.recovery != NotRecovered, b.recovery != NotRecovered), cmp.Compare(b.duration, a.duration))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
