// Package incident merges intervals into findings, and ranks them.
package incident

import (
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

// Gather returns the incidents of every rule's intervals, most important first.
func Gather(at *matching.Cursor, set *rules.Set, intervals map[*rules.Finding][]*interval.Interval) (incidents []*Incident) {
	for _, rule := range set.Findings {
		incidents = append(incidents, capped(rule, merge(at, set, rule, intervals[rule]))...)
	}
	rank(incidents)
	return incidents
}

// Incident is a finding before it is put into words: intervals of one rule with one cause.
type Incident struct {
	Rule         *rules.Finding
	Intervals    []*interval.Interval
	Impact       rules.Impact
	First, Last  time.Time
	Duration     time.Duration            // of the thing that was in trouble for longest
	Intermittent bool                     // that thing's trouble had pauses
	durations    map[string]time.Duration // by interval.per
	Recovery     interval.Recovery
	RecoveredAt  time.Time
	Rest         []*Incident // what it gathers, if it stands for those past the rule's limit
}

func (in *Incident) firstRow() index.Row { return in.Intervals[0].FirstRow() }

func (in *Incident) add(v *interval.Interval, impact rules.Impact) {
	if len(in.Intervals) == 0 || v.First.Before(in.First) {
		in.First = v.First
	}
	// It is over when every interval is, as far as the latest to end shows.
	switch {
	case in.Recovery == interval.NotRecovered:
	case v.Recovery == interval.NotRecovered || !v.Last.Before(in.Last):
		in.Recovery = v.Recovery
	}
	if v.RecoveredAt.After(in.RecoveredAt) {
		in.RecoveredAt = v.RecoveredAt
	}
	if v.Last.After(in.Last) {
		in.Last = v.Last
	}
	in.Intervals, in.Impact = append(in.Intervals, v), max(in.Impact, impact)
	if in.durations == nil {
		in.durations = map[string]time.Duration{}
	}
	earlier := in.durations[v.Per]
	if in.durations[v.Per] += v.Duration(); in.durations[v.Per] > in.Duration {
		in.Duration, in.Intermittent = in.durations[v.Per], v.Intermittent || earlier >= time.Second
	}
}

// merge joins the intervals that share a cause and follow each other within the rule's gap.
// What is over is kept apart from what is not, and so is what is suppressed.
func merge(at *matching.Cursor, set *rules.Set, rule *rules.Finding, intervals []*interval.Interval) (incidents []*Incident) {
	type cause struct {
		group       string
		suppression *rules.Signal
		follows     *interval.Interval
		ongoing     bool
	}
	open := map[cause]*Incident{}
	for _, v := range intervals {
		key := cause{v.Group, v.Suppression, v.Follows, v.Recovery == interval.NotRecovered}
		if v.Suppression != nil || v.Follows != nil && !key.ongoing {
			key.group = ""
		}
		in := open[key]
		if in == nil || v.Follows == nil && v.First.Sub(in.Last) > rule.Gap || v.First.IsZero() != in.Last.IsZero() {
			in = &Incident{Rule: rule}
			open[key], incidents = in, append(incidents, in)
		}
		in.add(v, impactOf(set, at.At(v.FirstRow()), v))
	}
	return incidents
}

func impactOf(set *rules.Set, at *matching.Cursor, v *interval.Interval) rules.Impact {
	switch {
	case v.Suppression != nil || v.Brief && len(v.Covers) == 0:
		return rules.Context
	case !v.Rule.ByPod:
		return v.Rule.Impact
	case slices.ContainsFunc(set.ControlPlane, at.Holds):
		return rules.ControlPlane
	}
	return rules.Workload
}

// capped keeps a rule's most important incidents, and gathers the rest into one.
func capped(rule *rules.Finding, incidents []*Incident) []*Incident {
	if len(incidents) <= rule.Most+1 {
		return incidents
	}
	rank(incidents)
	if rule.Fallback { // keep the earliest, which may be the cause of all, and then the gravest
		slices.SortStableFunc(incidents[1:], compareGravity)
	}
	rest := &Incident{Rule: rule, Rest: slices.Clone(incidents[rule.Most:])}
	for _, in := range incidents[rule.Most:] {
		for _, v := range in.Intervals {
			rest.add(v, in.Impact)
		}
	}
	return append(incidents[:rule.Most], rest)
}
