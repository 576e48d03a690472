package interval

import (
	"cmp"
	"slices"
	"time"

	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/health"
)

const (
	// stillGoing is how recent a complaint must be to be part of what is wrong with an object.
	// Controllers back off for up to 1,000 seconds, and events are throttled on top of that.
	stillGoing = 30 * time.Minute
	// longRemembered is how long trouble that has passed stays an alarm, unless it was a pod's or its rule says otherwise.
	longRemembered = 24 * time.Hour
)

// addState adds the state records of what was still wrong at collection. Each continues the latest interval
// of the same thing, however long ago that began: a condition is dated by its start, and a log by its complaints.
func (f *finder) addState(at *matching.Cursor, rule *rules.Finding, intervals []*Interval, state []matching.Match) []*Interval {
	latest := map[string]*Interval{}
	for _, v := range intervals {
		latest[v.Per] = v
	}
	for _, m := range state {
		h, v := m.Header(), latest[m.Per]
		if v == nil || !v.Held && (v.Recovery == Recovered || h.Time.Sub(v.Last) > stillGoing) {
			v = newInterval(at.At(m.Row), rule, m)
			latest[m.Per], intervals = v, append(intervals, v)
		}
		if matching.IsBlank(v.Group) {
			v.Group = m.Group
		}
		after, _ := matching.Position(v.Matches, m.Row)
		v.Matches, v.Times, v.Held = slices.Insert(v.Matches, after, m), max(v.Times, 1), true
		v.addSubject(m.Subject)
		if !h.Time.IsZero() {
			v.First, v.Last = moment.Earlier(v.First, h.Time), moment.Later(v.Last, h.Time)
		}
		// A pod's status keeps only its last exit, but says since when it has not been ready.
		if s := m.Subject; s.IsUnhealthy() && s.Kind == matching.KindPod && !s.Object.Health.Since.IsZero() && len(v.Matches) == 1 {
			v.First = moment.Earlier(v.First, s.Object.Health.Since)
		}
	}
	return intervals
}

// askObjects lets the objects that an interval is about overrule what the logs suggest.
func (f *finder) askObjects(v *Interval, isLatest bool) {
	collected := f.Cluster.CollectedAt
	switch {
	case v.Held:
		v.Recovery, v.RecoveredAt, v.Deleted = NotRecovered, time.Time{}, false
		if !v.Last.IsZero() {
			v.Leftover = v.Rule.LeavesTrace() && collected.Sub(v.Last) > v.Rule.Remember
			v.Last = moment.Later(v.Last, collected)
		}
		return
	case len(v.Subjects) == 0 || v.anonymous:
	case !slices.ContainsFunc(v.Subjects, func(s *matching.Subject) bool { return !s.Gone }):
		if v.Recovery == NotRecovered {
			v.Recovery = RecoveryUnknown
		}
		v.Deleted, v.History = v.Recovery != Recovered, v.Rule.Impact != rules.Cluster || v.Rule.About != ""
	case slices.ContainsFunc(v.Subjects, func(s *matching.Subject) bool { return f.isStillWrong(v, s) }):
		if isLatest && !v.ended && v.IsAboutSubject() {
			v.Recovery, v.RecoveredAt, v.Held = NotRecovered, time.Time{}, true
		}
	case !slices.ContainsFunc(v.Subjects, func(s *matching.Subject) bool { return !s.IsWell() && !s.Gone }):
		f.judgeWell(v)
	case f.judged && v.Recovery == Recovered && v.IsAboutSubject() && v.Rule.ByPod && v.Rule.Remember == 0:
		v.History = true
	}
	// That a controller is well says nothing of an object on which it reports, and which was not collected.
	mayBeUnwell := func(s *matching.Subject) bool {
		return s.IsUnhealthy() || s.Object == nil && !s.Gone && s.Kind != matching.KindPod && !v.Rule.Fallback
	}
	if f.judged && v.ownWords && !slices.ContainsFunc(v.Subjects, mayBeUnwell) {
		v.Well = v.Well || slices.ContainsFunc(v.Subjects, (*matching.Subject).IsWell)
	}
	if f.judged && v.Recovery != NotRecovered && !v.Last.IsZero() && collected.Sub(v.Last) > cmp.Or(v.Rule.Remember, longRemembered) {
		v.History = true
	}
}

// IsAboutSubject reports whether the trouble is of a kind that its object's status would show.
// A program's own complaints are not: its pod can be ready all the while.
func (v *Interval) IsAboutSubject() bool {
	return v.Rule.About != "" || !v.ownWords && (v.Rule.IsPer(rules.ValuePod) || v.onlyEvents && !v.Rule.IsPer(rules.ValueNode))
}

// IsUnsettled reports whether a pod was not ready at collection, but too new to be called unhealthy.
func IsUnsettled(s *matching.Subject) bool {
	return s.IsWell() && s.Kind == matching.KindPod && !s.Object.Health.Ready && s.Object.Health.Phase != "Succeeded" && s.Object.Deleted.IsZero()
}

// isStillWrong reports whether an object is unhealthy, and was so already while the interval lasted.
func (f *finder) isStillWrong(v *Interval, s *matching.Subject) bool {
	if !s.IsUnhealthy() {
		return false
	}
	since := s.Object.Health.Since
	if v.Last.IsZero() || f.Cluster.CollectedAt.Sub(v.Last) <= stillGoing {
		return since.IsZero() || since.Sub(v.Last) <= consequenceDelay || v.Recovery == NotRecovered
	}
	return v.Rule.Lasting && !since.IsZero() && since.Sub(v.Last) <= consequenceDelay
}

// judgeWell is for an interval whose objects were all well, or gone, at collection.
func (f *finder) judgeWell(v *Interval) {
	v.Well = v.IsAboutSubject() || v.ownWords
	if !v.IsAboutSubject() && !v.Rule.IsMomentary() {
		v.History = v.Rule.Fallback && v.Recovery == Recovered
		return
	}
	if v.Recovery != Recovered && !v.Last.IsZero() {
		since, known := readySince(v.Subjects[0].Object)
		switch readyAfter := known && !since.Before(v.Last.Add(-matching.StampSlack)); {
		case readyAfter:
			v.Recovery, v.RecoveredAt = Recovered, moment.Later(since, v.Last)
		case v.Rule.Lasting || v.Rule.IsMomentary() || f.Cluster.CollectedAt.Sub(v.Last) > longestAftermath:
			v.Recovery, v.RecoveredAt = Recovered, v.Last
		}
	}
	v.History = v.Recovery != NotRecovered && v.Rule.Remember == 0 && v.Rule.About == "" && v.Rule.Impact != rules.Cluster
}

// readySince is when an object, which may be nil, last became ready.
func readySince(o *catalog.Object) (time.Time, bool) {
	if o == nil {
		return time.Time{}, false
	}
	ready := health.ConditionsOf(o.StatusValue()).Get("Ready")
	return ready.Time, ready.Status == "True" && !ready.Time.IsZero()
}
