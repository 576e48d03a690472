package incident

import (
	"slices"
	"time"

	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

const (
	// manyEpisodes is how often something too short to be a finding must come back to be one.
	manyEpisodes = 5
	// mostWeak is how many findings a bundle with little else to tell gets from intervals that are too short.
	mostWeak = 3
	// longestExcerpt is the most records that look like a part of a log which somebody chose.
	longestExcerpt = 1000
)

// worthTelling picks among the incidents that are too short to be findings. An excerpt pasted into a bug report is
// too short for any rule's count, so where little else is wrong the best are told; beside objects, only errors that its logs end with,
// and what has only just begun.
func worthTelling(at *matching.Cursor, set *rules.Set, weak, firm []*Incident) (told []*Incident) {
	room := mostWeak
	hasObjects := at.HasJudgedObjects()
	for _, in := range firm {
		if in.standing() == stillWrong || in.standing() == outage && hasObjects && at.Index.Len() > longestExcerpt {
			room = 0
		} else if in.standing() <= passed {
			room--
		}
	}
	weak = slices.DeleteFunc(weak, func(in *Incident) bool {
		isLastError := in.Ongoing() && !in.isWarning() && at.Index.Header(in.Latest().LastRow()).Kind == model.KindLog && at.Index.Len() <= longestExcerpt
		return !in.keepsComing() && (room <= 0 || hasObjects && !isLastError && !in.hasJustBegun(at))
	})
	for _, in := range weak {
		if hasObjects && in.hasJustBegun(at) {
			in.Latest().CutOff()
			in.Impact = impactOf(at, set, in.Latest())
		}
	}
	appraise(at, set, weak)
	SortAlone(weak)
	for _, in := range weak {
		isTold := func(other *Incident) bool { return other.Holds(in.Latest().LastRow()) }
		if !in.keepsComing() && (room <= 0 || in.isWarning() && room < mostWeak || in.Expected != "" || slices.ContainsFunc(firm, isTold)) {
			continue
		}
		if !in.keepsComing() && !hasObjects && at.Index.Len() > longestExcerpt && (in.isWarning() || !in.Rule.Fallback) {
			in.Impact = rules.Context
		}
		told, room = append(told, in), room-1
	}
	return told
}

// appraise notes how much each error that no rule knows says. Only so many are read, the gravest first.
func appraise(at *matching.Cursor, set *rules.Set, incidents []*Incident) {
	const most = 200
	unknown := slices.DeleteFunc(slices.Clone(incidents), func(in *Incident) bool { return !in.Rule.Fallback || in.Impact == rules.Context })
	SortAlone(unknown)
	for i, in := range unknown {
		if in.worth = complaint.Announcement; i >= most {
			continue
		}
		in.worth = complaint.WorthOf(set, complaint.Of(at.At(in.Latest().LastRow()), set))
		for in.Latest().IsWeak() && in.telling < len(set.LastWords) && !at.Holds(set.LastWords[in.telling]) {
			in.telling++
		}
	}
}

// hasJustBegun reports whether the trouble went on at collection, and is of something that had not yet been well.
func (in *Incident) hasJustBegun(at *matching.Cursor) bool {
	const lately = time.Minute
	v := in.Latest()
	h := at.Index.Header(v.LastRow())
	if h.Kind == model.KindState {
		return in.Ongoing() && in.Rule.Fallback
	}
	isNew := func(s *matching.Subject) bool {
		return interval.IsUnsettled(s) || s.Kind != matching.KindPod && s.Kind != matching.KindNode && !s.Gone &&
			(s.Object == nil && !in.Rule.Fallback || s.Object != nil && at.Cluster.CollectedAt.Sub(s.Object.Created) <= 5*lately)
	}
	if h.OwnLog {
		return in.Ongoing() && !in.isWarning() && slices.ContainsFunc(v.Subjects, interval.IsUnsettled)
	}
	return in.Ongoing() && at.Cluster.CollectedAt.Sub(v.Last) <= lately && (v.Times > 1 || !in.Rule.Fallback) && slices.ContainsFunc(v.Subjects, isNew)
}

// keepsComing reports whether a known trouble that is too short each time has come back often, and still does.
func (in *Incident) keepsComing() bool {
	return len(in.Intervals) >= manyEpisodes && in.Last.Sub(in.First) >= manyEpisodes*in.Rule.Gap && in.Ongoing() && !in.Latest().Well && !in.Rule.Fallback
}
