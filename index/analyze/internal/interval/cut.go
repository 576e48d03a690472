package interval

import (
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

// cut cuts a rule's matches at its gaps and ends, and judges each interval.
func (f *finder) cut(at *matching.Cursor, rule *rules.Finding) (intervals []*Interval) {
	trouble, state := f.evidence(at, rule)
	ends := f.ends(at, rule, trouble)
	open := map[string]*Interval{}
	for _, m := range trouble {
		h, v := m.Header(), open[m.Per]
		if v == nil || v.isOverBy(h, m) {
			v = newInterval(at.On(m), rule, m)
			open[m.Per], intervals = v, append(intervals, v)
		}
		v.add(m, h)
		v.Recovery, v.RecoveredAt = RecoveryUnknown, time.Time{}
		if i, _ := matching.Position(ends[m.Per], m.Row); i < len(ends[m.Per]) {
			v.Recovery, v.RecoveredAt = Recovered, ends[m.Per][i].Time()
		}
	}
	intervals = f.addState(at, rule, intervals, state)
	for _, v := range intervals {
		if !v.Held {
			f.judgeRecovery(at.At(v.LastRow()), v)
		}
		f.askObjects(v, open[v.Per] == v)
		v.Witnesses, v.Chronic = f.countWitnesses(v), f.isChronic(v)
		v.Short = f.fallsShort(at, v)
		// etcd and the API server stay ready through most of what they report.
		if rule.Impact == rules.Cluster && rule.About == "" && !v.Short && v.Witnesses >= rule.Witnesses && (rule.Unexpected || !v.Chronic) {
			v.Well = false
		}
		v.cutOff = (v.Recovery == NotRecovered || v.Last.IsZero()) && (!f.judged || slices.ContainsFunc(v.Subjects, (*matching.Subject).IsUnhealthy))
		f.expect(at.At(v.FirstRow()), v)
		if rule.Lasting && v.Recovery == Recovered {
			v.Last = v.RecoveredAt
		} else if rule.Lasting && v.Recovery == NotRecovered && !v.Last.IsZero() {
			v.Last = moment.Later(v.Last, f.endOfLogs(at.At(v.LastRow())))
		}
	}
	sortByStart(intervals)
	return intervals
}

// newInterval opens an empty interval at the cursor's record.
func newInterval(at *matching.Cursor, rule *rules.Finding, m matching.Match) *Interval {
	h := at.Header()
	node := strings.Clone(at.Node(rule.Values[rules.ValueNode]))
	return &Interval{Rule: rule, First: h.Time, Pod: h.Pod, Node: node, Per: m.Per, onlyEvents: true}
}

func (v *Interval) add(m matching.Match, h index.Header) {
	nearlyEnded := len(v.Matches) > 0 && !v.Rule.Lasting && h.Time.Sub(v.Last) > max(v.Rule.Gap*2/3, time.Second)
	v.Intermittent = v.Intermittent || nearlyEnded
	v.Matches, v.Times = append(v.Matches, m), v.Times+m.Times
	v.First, v.Last = moment.Earlier(v.First, h.Time.Add(-m.Earlier)), h.Time
	v.onlyEvents, v.ownWords = v.onlyEvents && h.Kind == model.KindEvent, v.ownWords || h.OwnLog && !m.OfAnother
	v.addSubject(m.Subject)
	if matching.IsBlank(v.Group) { // a back-off does not repeat its cause
		v.Group = m.Group
	}
}

func (v *Interval) addSubject(s *matching.Subject) {
	if s == nil {
		v.anonymous = true
	} else if (len(v.Subjects) < mostSubjects || s.IsUnhealthy() && len(v.Subjects) < 2*mostSubjects) && !slices.Contains(v.Subjects, s) {
		v.Subjects = append(v.Subjects, s)
	}
}

// isOverBy reports whether the next match is too late to belong to v. What others say of an object
// that has been unhealthy all the while is one trouble, however seldom they say it.
func (v *Interval) isOverBy(h index.Header, m matching.Match) bool {
	if v.Recovery == Recovered && !v.RecoveredAt.After(h.Time) || h.Time.IsZero() != v.Last.IsZero() {
		return true
	}
	pause := h.Time.Add(-m.Earlier).Sub(v.Last)
	if m.Subject.IsUnhealthy() && !h.OwnLog && v.IsAboutSubject() {
		since := m.Subject.Object.Health.Since
		if since.IsZero() && pause <= stillGoing || !since.IsZero() && !v.Last.Before(since) {
			return false
		}
	}
	return !v.Rule.Lasting && pause > v.Rule.Gap
}

// fallsShort reports whether nothing but its few records speaks for an interval: no object, and no crowd of witnesses.
func (f *finder) fallsShort(at *matching.Cursor, v *Interval) bool {
	rule := v.Rule
	if v.Held && (!rule.Fallback || v.onlyEvents) || rule.Witnesses > 0 && v.Witnesses >= rule.Witnesses {
		return false
	}
	span := v.Last.Sub(v.First)
	if rule.Lasting {
		span = v.Duration()
		if v.Recovery == NotRecovered {
			span = f.endOfLogs(at.At(v.LastRow())).Sub(v.First)
		}
	}
	return v.Times < rule.Count || !v.First.IsZero() && span < rule.Lasts
}

// countWitnesses counts the programs that reported an interval, and each node's apart, up to as many as its rule asks for.
func (f *finder) countWitnesses(v *Interval) int {
	var seen [][2]string
	for _, m := range v.Matches {
		if len(seen) == v.Rule.Witnesses {
			break
		}
		if h := m.Header(); !slices.Contains(seen, [2]string{h.Node, h.Component}) {
			seen = append(seen, [2]string{h.Node, h.Component})
		}
	}
	return len(seen)
}

func sortByStart(intervals []*Interval) {
	slices.SortStableFunc(intervals, func(a, b *Interval) int { return a.First.Compare(b.First) })
}
