// Package interval turns a rule's matches into intervals: stretches of one trouble for one thing,
// each with whether it ended, what makes it usual, and its links to other intervals.
package interval

import (
	"slices"
	"sync"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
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
	Pod          int    // index into Index.Pods, or -1
	Per, Group   string // keys of the rule's values
	Intermittent bool   // it has pauses that nearly ended it
	Brief        bool   // it ended before it met the rule's count or lasts

	Recovery    Recovery
	RecoveredAt time.Time
	Deleted     bool          // it ended because its pod was deleted
	Suppression *rules.Signal // what makes it usual
	Follows     *Interval     // the wider trouble in which it began
	Covers      []*Interval   // those of the same pod that only repeat it

	onlyEvents bool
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

// MatchesOf lists the matches of intervals in time order.
func MatchesOf(intervals []*Interval) (matches []matching.Match) {
	for _, v := range intervals {
		matches = append(matches, v.Matches...)
	}
	matching.SortMatches(matches)
	return matches
}

// finder holds what the intervals of every rule are judged by.
type finder struct {
	*matching.Session
	*matching.Found
	sel                      *index.Selection
	stopping                 *rules.Signal
	lastByNode, lastBySource func() map[string]time.Time
	activity                 func() *activity
}

// Find returns each rule's intervals among the records of sel, in the order of their starts.
func Find(s *matching.Session, found *matching.Found, sel *index.Selection) (map[*rules.Finding][]*Interval, error) {
	f := &finder{Session: s, Found: found, sel: sel, stopping: found.Rules.Signal(rules.SignalPodStopping)}
	last := func(g index.Group) time.Time { return g.Last }
	f.lastByNode = sync.OnceValue(func() map[string]time.Time { return groupTimes(s.Index.All(), index.ByNode, last) })
	f.lastBySource = sync.OnceValue(func() map[string]time.Time { return groupTimes(s.Index.All(), index.BySource, last) })
	f.activity = sync.OnceValue(f.measureActivity)

	findings := found.Rules.Findings
	lists := make([][]*Interval, len(findings))
	err := s.Each(len(findings), func(at *matching.Cursor, i int) {
		lists[i] = append(f.cut(at, findings[i]), f.detect(at, findings[i])...)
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

// cut cuts a rule's matches at its gaps and ends, and keeps the intervals that are long enough.
func (f *finder) cut(at *matching.Cursor, rule *rules.Finding) (intervals []*Interval) {
	trouble := f.evidence(at, rule)
	ends := f.ends(at, rule, trouble)
	open := map[string]*Interval{}
	for _, m := range trouble {
		h, v := f.Index.Header(m.Row), open[m.Per]
		if v == nil || v.isOverBy(h.Time) {
			v = &Interval{Rule: rule, First: h.Time, Pod: h.Pod, Per: m.Per, onlyEvents: true}
			open[m.Per], intervals = v, append(intervals, v)
		}
		v.add(m, h)
		v.Recovery, v.RecoveredAt = RecoveryUnknown, time.Time{}
		if i, _ := slices.BinarySearch(ends[m.Per], m.Row); i < len(ends[m.Per]) {
			v.Recovery, v.RecoveredAt = Recovered, f.Index.Header(ends[m.Per][i]).Time
		}
	}
	if rule.Briefly == nil {
		intervals = slices.DeleteFunc(intervals, (*Interval).fallsShort)
	}
	sortByStart(intervals)
	for _, v := range intervals {
		v.Suppression = f.Signals.InForce(at.At(v.FirstRow()), v.First, v.Last, rule.Demote.Rules...)
		f.judgeRecovery(at.At(v.LastRow()), v)
		v.Brief = v.fallsShort() && v.Recovery != NotRecovered && !v.Last.IsZero() // the end of the logs may have cut it short
		if rule.Lasting && v.Recovery == Recovered {
			v.Last = v.RecoveredAt
		} else if rule.Lasting && v.Recovery == NotRecovered {
			v.Last = moment.Later(v.Last, f.endOfLogs(at.Header()))
		}
	}
	return intervals
}

func (v *Interval) add(m matching.Match, h index.Header) {
	nearlyEnded := len(v.Matches) > 0 && !v.Rule.Lasting && h.Time.Sub(v.Last) > max(v.Rule.Gap*2/3, time.Second)
	v.Intermittent = v.Intermittent || nearlyEnded
	v.Matches, v.Times = append(v.Matches, m), v.Times+m.Times
	v.First, v.Last = moment.Earlier(v.First, h.Time.Add(-m.Earlier)), h.Time
	v.onlyEvents = v.onlyEvents && h.Kind == model.KindEvent
	if matching.IsBlank(v.Group) { // a back-off does not repeat its cause
		v.Group = m.Group
	}
}

func (v *Interval) isOverBy(now time.Time) bool {
	ended := v.Recovery == Recovered && !v.RecoveredAt.After(now)
	return ended || now.IsZero() != v.Last.IsZero() || !v.Rule.Lasting && now.Sub(v.Last) > v.Rule.Gap
}

func (v *Interval) fallsShort() bool {
	return v.Times < v.Rule.Count || !v.First.IsZero() && v.Last.Sub(v.First) < v.Rule.Lasts
}

func sortByStart(intervals []*Interval) {
	slices.SortStableFunc(intervals, func(a, b *Interval) int { return a.First.Compare(b.First) })
}
