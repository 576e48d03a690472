// Package incident merges intervals into findings, and ranks them.
package incident

import (
	"cmp"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
)

// Incident is a finding before it is put into words: intervals of one rule with one cause.
type Incident struct {
	ID           string
	Rule         *rules.Finding
	Intervals    []*interval.Interval // in the order of their starts
	Impact       rules.Impact
	First, Last  time.Time
	Duration     time.Duration // of the thing that was in trouble for longest
	Intermittent bool          // that thing's trouble had pauses
	Times        int
	Recovery     interval.Recovery
	RecoveredAt  time.Time
	Expected     string
	Rest         []*Incident // what it gathers, if it stands for those past the rule's limit

	Cause    Cause
	CausedBy *Incident

	worth     complaint.Worth          // of an error that no rule knows
	telling   int                      // and which of the last_words it meets first
	durations map[string]time.Duration // by Interval.Per
	matches   []matching.Match         // see WithMatches
}

// Cause is the deepest reason that the bundle gives for an incident.
type Cause struct {
	Text   string      // in the program's or the object's own words
	Rows   []index.Row // the records that give it, where they are not the incident's own
	Point  string      // what a title should say in place of the rule's own cause
	Advice string      // in place of the rule's
	Detail string      // a sentence to go before the advice
	Traced bool        // the trace found it, so it is no mere repeat of the symptom

	Confirmed bool   // an object shows why a client's requests fail
	Blames    string // the pod's error, where that says only that another program did not answer
}

// Episode is one separate spell of an incident.
type Episode struct{ First, Last time.Time }

// Matches lists its records in time order. The list must not be changed.
func (in *Incident) Matches() []matching.Match {
	if in.matches != nil {
		return in.matches
	}
	return interval.MatchesOf(in.Intervals)
}

// WithMatches returns a copy that has its matches ready, for a caller that asks for them several times.
func (in *Incident) WithMatches() *Incident {
	ready := *in
	ready.matches = in.Matches()
	return &ready
}

// Holds reports whether a record is one of the incident's.
func (in *Incident) Holds(row index.Row) bool {
	return slices.ContainsFunc(in.Intervals, func(v *interval.Interval) bool {
		if row < v.FirstRow() || row > v.LastRow() {
			return false
		}
		_, found := matching.Position(v.Matches, row)
		return found
	})
}

// Latest is the interval that tells most of how things stand: one that goes on, and else the last to end.
func (in *Incident) Latest() *interval.Interval {
	return slices.MaxFunc(in.Intervals, func(a, b *interval.Interval) int {
		return cmp.Or(FalseFirst(a.Recovery == interval.NotRecovered, b.Recovery == interval.NotRecovered), a.Last.Compare(b.Last))
	})
}

// Subjects lists the objects that the incident is about, each once.
func (in *Incident) Subjects() (subjects []*matching.Subject) {
	for _, v := range in.Intervals {
		subjects = append(subjects, v.Subjects...)
	}
	return matching.Distinct(subjects)
}

// All reports whether every interval passes a test.
func (in *Incident) All(passes func(*interval.Interval) bool) bool {
	return !slices.ContainsFunc(in.Intervals, func(v *interval.Interval) bool { return !passes(v) })
}

// Ongoing reports whether the trouble still held at collection, or at the end of the logs.
func (in *Incident) Ongoing() bool { return in.Recovery == interval.NotRecovered }

// StemsFrom reports whether other is in, or is among its causes.
func (in *Incident) StemsFrom(other *Incident) bool {
	for in != nil && in != other {
		in = in.CausedBy
	}
	return in != nil
}

// Episodes joins the intervals that overlap, or follow each other closely. What is over in a moment, such as
// an exit, has one for each time that it happened. An undated incident has none.
func (in *Incident) Episodes() (episodes []Episode) {
	pause := min(in.Rule.Gap, longestPause)
	add := func(first, last time.Time) {
		if n := len(episodes) - 1; n >= 0 && first.Sub(episodes[n].Last) <= pause {
			episodes[n].Last = moment.Later(episodes[n].Last, last)
		} else if !first.IsZero() {
			episodes = append(episodes, Episode{first, last})
		}
	}
	if in.Rule.IsMomentary() && !in.Ongoing() {
		pause = time.Minute
		for _, m := range in.Matches() {
			add(m.Time().Add(-m.Earlier), m.Time())
		}
		return episodes
	}
	for _, v := range in.Intervals {
		add(v.First, v.Last)
	}
	return episodes
}

// IsOneThing reports whether its intervals share their group. They need not, where one explanation covers them all.
func (in *Incident) IsOneThing() bool {
	return in.All(func(v *interval.Interval) bool { return v.Group == in.Intervals[0].Group })
}

// longestPause is the most that an episode can pause for, however patient its rule is.
const longestPause = 5 * time.Minute

// Within returns the incident as far as sel has its records, or nil. What became of it, and why, stay as the whole bundle shows them.
func (in *Incident) Within(ix *index.Index, sel *index.Selection) *Incident {
	part := &Incident{ID: in.ID, Rule: in.Rule, Expected: in.Expected, Rest: in.Rest, Cause: in.Cause, CausedBy: in.CausedBy}
	for _, whole := range in.Intervals {
		v := *whole
		v.Matches = slices.DeleteFunc(slices.Clone(v.Matches), func(m matching.Match) bool { return !sel.Contains(m.Row) })
		if len(v.Matches) == 0 {
			continue
		}
		if len(v.Matches) < len(whole.Matches) && in.Rule.Detect == "" {
			v.Narrow(ix, whole)
		}
		part.add(&v, in.Impact)
	}
	if len(part.Intervals) == 0 {
		return nil
	}
	if part.Recovery == interval.RecoveryUnknown && in.Recovery == interval.Recovered {
		part.Recovery, part.RecoveredAt = in.Recovery, in.RecoveredAt
	}
	return part
}

func (in *Incident) add(v *interval.Interval, impact rules.Impact) {
	if len(in.Intervals) == 0 || v.First.Before(in.First) {
		in.First = v.First
	}
	// It is over when every interval is, as far as the latest to end shows.
	if !in.Ongoing() && (v.Recovery == interval.NotRecovered || !v.Last.Before(in.Last)) {
		in.Recovery = v.Recovery
	}
	in.Last, in.RecoveredAt = moment.Later(in.Last, v.Last), moment.Later(in.RecoveredAt, v.RecoveredAt)
	in.Intervals, in.Impact, in.Times = append(in.Intervals, v), max(in.Impact, impact), in.Times+v.Times
	if in.durations == nil {
		in.durations = map[string]time.Duration{}
	}
	earlier := in.durations[v.Per]
	in.durations[v.Per] += v.Duration()
	if in.durations[v.Per] > in.Duration {
		in.Duration, in.Intermittent = in.durations[v.Per], v.Intermittent || earlier >= time.Second
	}
}
