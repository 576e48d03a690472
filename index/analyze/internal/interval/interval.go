// Package interval turns a rule's matches into intervals: stretches of one trouble for one thing,
// each with whether it ended, what makes it usual, and its links to other intervals.
package interval

import (
	"sync"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/objects/cluster"
	"braid/model"
)

// Recovery says whether a trouble ended.
type Recovery uint8

// The states of recovery.
const (
	RecoveryUnknown Recovery = iota
	Recovered
	NotRecovered
)

// Interval is one stretch of one rule's trouble for one thing: a pod's volume, a node, the cluster.
type Interval struct {
	Rule         *rules.Finding
	Matches      []matching.Match
	Times        int // how often it happened
	First, Last  time.Time
	Pod          int    // of its first record: an index into Index.Pods, or -1
	Node         string // that its first record speaks of
	Subjects     []*matching.Subject
	Per, Group   string // keys of the rule's values
	Intermittent bool   // it has pauses that nearly ended it
	Short        bool   // it does not meet the rule's count or lasts
	Witnesses    int    // how many programs saw it, counted as far as the rule asks

	Recovery    Recovery
	RecoveredAt time.Time
	AtEnd       bool // its recovery is unknown, and it may well have held to the end
	Deleted     bool // it ended because its object was deleted
	Held        bool // an object shows that it still held at collection
	Well        bool // its objects were healthy at collection
	Chronic     bool // it has no onset: its log begins with it
	Leftover    bool // its object still shows it, but it happened longer ago than its rule remembers
	History     bool // it is over, and no longer matters

	Expected    string         // why it is normal
	Suppression *rules.Signal  // the signal that makes it so
	Phase       *cluster.Phase // the install or upgrade that does

	Follows *Interval   // the trouble that explains it
	Covers  []*Interval // those of the same pod that only repeat it

	onlyEvents bool
	cutOff     bool // it may have gone on after the logs end, and no object says otherwise
	ownWords   bool // a pod wrote some of it about itself
	anonymous  bool // some of it is about no object
	ended      bool // a record shows its end

}

// mostSubjects bounds the objects that an interval remembers. One outage can touch every pod.
// As many again are kept if they are unhealthy.
const mostSubjects = 50

// IsBrief reports whether it is a blip: short of the rule's count or lasts, and not merely because the logs end.
func (v *Interval) IsBrief() bool { return v.Short && !v.cutOff }

// CutOff notes that it is short only because the bundle was collected so soon.
func (v *Interval) CutOff() { v.cutOff = true }

// IsWeak reports whether it is too short to be a finding, unless there is little else to tell.
func (v *Interval) IsWeak() bool { return v.Short && v.Rule.Briefly == nil }

// IsContext reports whether it is no alarm, whatever its rule's impact.
func (v *Interval) IsContext() bool {
	return v.Suppression != nil || v.Expected != "" || v.History || v.IsBrief() && len(v.Covers) == 0
}

// FirstRow is the row of its first record.
func (v *Interval) FirstRow() index.Row { return v.Matches[0].Row }

// LastRow is the row of its last record.
func (v *Interval) LastRow() index.Row { return v.Matches[len(v.Matches)-1].Row }

// Duration runs to the record that shows the recovery, where there is one.
func (v *Interval) Duration() time.Duration {
	if v.Recovery == Recovered {
		return v.RecoveredAt.Sub(v.First)
	}
	return v.Last.Sub(v.First)
}

// MatchesOf lists the matches of intervals in time order. The list must not be changed.
func MatchesOf(intervals []*Interval) []matching.Match {
	lists := make([][]matching.Match, len(intervals))
	for i, v := range intervals {
		lists[i] = v.Matches
	}
	return matching.Merge(lists...)
}

// finder holds what the intervals of every rule are judged by.
type finder struct {
	*matching.Session
	*matching.Found
	judged                                  bool // some object says how the cluster was
	oldestNode                              func() *matching.Subject
	stopping                                *rules.Signal
	lastByNode, firstBySource, lastBySource func() map[string]time.Time
	activity                                func() *activity
}

// Find returns each rule's intervals, in the order of their starts.
func Find(s *matching.Session, found *matching.Found) (map[*rules.Finding][]*Interval, error) {
	f := &finder{Session: s, Found: found, judged: s.HasJudgedObjects(), stopping: found.Rules.Signal(rules.SignalPodStopping)}
	last := func(g index.Group) time.Time { return g.Last }
	f.oldestNode = sync.OnceValue(f.findOldestNode)
	f.lastByNode = sync.OnceValue(func() map[string]time.Time {
		return groupTimes(s.Select(model.Not(matching.OfKind(model.KindState))), index.ByNode, last)
	})
	f.lastBySource = sync.OnceValue(func() map[string]time.Time { return groupTimes(s.Index.All(), index.BySource, last) })
	f.firstBySource = sync.OnceValue(func() map[string]time.Time {
		return groupTimes(s.Index.All(), index.BySource, func(g index.Group) time.Time { return g.First })
	})
	f.activity = sync.OnceValue(f.measureActivity)

	findings := found.Rules.Findings
	lists := make([][]*Interval, len(findings))
	err := s.Each(len(findings), func(at *matching.Cursor, i int) {
		if rule := findings[i]; !rule.Disabled {
			lists[i] = append(f.cut(at, rule), f.detect(at, rule)...)
		}

	})
	if err != nil {
		return nil, err
	}
	byRule := map[*rules.Finding][]*Interval{}
	for i, rule := range findings {
		byRule[rule] = lists[i]
	}
	f.relate(byRule)
	return byRule, s.Err()
}

// Narrow fits the count and the span of a copy of whole to the matches that are left in it.
func (v *Interval) Narrow(ix *index.Index, whole *Interval) {
	v.Times = 0
	for _, m := range v.Matches {
		v.Times += m.Times
	}
	if v.FirstRow() != whole.FirstRow() {
		v.First = ix.Header(v.FirstRow()).Time
	}
	if v.LastRow() != whole.LastRow() {
		v.Last = ix.Header(v.LastRow()).Time
	}
}
