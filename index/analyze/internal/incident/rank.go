package incident

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/names"
	"braid/model"
)

// standing is how strong a claim an incident has to be what the reader is looking for. A lesser value is stronger.
type standing uint8

const (
	stillWrong   standing = iota // a rule or an object shows it, and it goes on
	keepsFailing                 // it goes on, but is a guess, or an error that no rule knows
	outage                       // the API, etcd or a node failed, and that ended or may have
	complains                    // a pod that is well has begun to say so, and goes on
	passed                       // a rule shows it, and it ended or may have
	slight                       // it goes on, but is a warning or very short, or its objects are well all the same
	slightPassed
	noAlarm
)

// firstPlaces is how far down the list an incident of a lesser standing can be, and still be an alarm.
const firstPlaces = 3

func (in *Incident) standing() standing {
	latest, rule := in.Latest(), in.Rule
	goesOn := in.Ongoing() || latest.AtEnd && !latest.Well
	isSlight := in.All((*interval.Interval).IsWeak) || in.Rest != nil && rule.Fallback || in.isWarning()
	isChatter := latest.Well && (in.isChronic() || (rule.Fallback || rule.Guess) && !in.isLoud())
	isDoubtful := rule.Guess || rule.Fallback && !latest.Held || latest.Well || latest.Short && in.Times == 1
	switch {
	case in.Impact == rules.Context:
		return noAlarm
	case in.All(func(v *interval.Interval) bool { return v.Leftover }):
		return slightPassed
	case goesOn && in.Cause.Confirmed && !isSlight && !isChatter:
		return stillWrong
	case goesOn && (isSlight || isChatter):
		return slight
	case goesOn && latest.Well && (rule.Fallback || rule.Guess):
		return complains
	case goesOn && isDoubtful:
		return keepsFailing
	case goesOn:
		return stillWrong
	case isSlight || rule.Fallback:
		return slightPassed
	case in.Impact == rules.Cluster && !rule.Guess:
		return outage
	}
	return passed
}

// isWarning reports whether the incident is only a warning that no rule knows.
func (in *Incident) isWarning() bool { return in.Rule.Fallback && in.Rule.Guess && !in.Latest().Held }

// weight is what an incident is ranked by: its own gravity, and its symptoms'.
type weight struct {
	standing standing
	impact   rules.Impact
	reach    int             // how many findings and unhealthy objects it accounts for
	spread   map[string]bool // the workloads and other things that still suffer from it
	guess    bool            // it is a guess, and explains nothing that is certain
}

func weigh(in *Incident) weight {
	w := weight{in.standing(), in.Impact, 1, map[string]bool{}, in.Rule.Guess}
	if !in.Ongoing() || w.standing > complains {
		return w
	}
	for _, s := range in.Subjects() {
		if s.IsUnhealthy() {
			w.reach++
		}
		if s.IsUnhealthy() || s.Object == nil && !s.Gone && s.Kind == matching.KindPod || s.IsWell() && !in.Latest().IsAboutSubject() {
			w.spread[applicationOf(s)] = true
		}
	}
	if in.Cause.Confirmed {
		w.spread[in.Cause.Point] = true
	}
	return w
}

// applicationOf is the same for a pod, its Deployment and its Service, where they are named alike.
func applicationOf(s *matching.Subject) string {
	switch s.Kind {
	case matching.KindPod:
		return s.Namespace + "/" + names.Workload(model.Pod{Name: s.Name})
	case "ReplicaSet":
		return s.FullName()[:max(strings.LastIndexByte(s.FullName(), '-'), 0)]
	}
	return s.FullName()
}

// SortAlone sorts incidents by their own gravity.
func SortAlone(incidents []*Incident) {
	weights := make(map[*Incident]weight, len(incidents))
	for _, in := range incidents {
		weights[in] = weigh(in)
	}
	slices.SortStableFunc(incidents, func(a, b *Incident) int { return compare(a, b, weights[a], weights[b]) })
}

// Rank sorts incidents: causes before symptoms, and among each, what is still wrong before what is over.
// Where objects say how the cluster stood, only the first few of those that are over or slight stay alarms.
func Rank(incidents []*Incident, hasObjects bool) {
	weights := sortByCause(incidents)
	var alarms []*Incident
	for _, in := range incidents {
		if in.isMinor(weights[in].standing, alarms, hasObjects) {
			in.Impact = rules.Context
		}
		if in.Impact != rules.Context {
			alarms = append(alarms, in)
		}
	}
	sortByCause(incidents)
}

// isMinor reports whether an incident of some standing is only context, given the alarms before it.
func (in *Incident) isMinor(s standing, before []*Incident, hasObjects bool) bool {
	latest := in.Latest()
	switch cause := in.CausedBy; {
	case cause != nil:
		return (cause.Impact == rules.Context || hasObjects && !cause.Ongoing()) && s != stillWrong
	case hasObjects && in.isWarning() && (in.isChronic() || !in.isLoud() || !in.Ongoing()):
		return true
	case len(before) == 0:
		return false
	case hasObjects && s == slightPassed && !in.Ongoing():
		return true
	case before[0].Impact == rules.Cluster && s >= slight && in.Rule.Fallback && latest.Well && in.isRare():
		return true // beside trouble of the whole cluster, what a pod that is well says now and then only distracts
	case len(before) < firstPlaces || s == stillWrong:
		return false
	case s >= slight || in.Rule.Fallback && !latest.Held && (in.isBackground() || in.isRare()):
		return true
	case s == keepsFailing:
		return hasObjects && in.Impact != rules.Cluster && (!in.Ongoing() || latest.Well || in.Rule.Fallback)
	}
	return hasObjects
}

// Sort is Rank, but leaves each impact as it is.
func Sort(incidents []*Incident) { sortByCause(incidents) }

// sortByCause puts each incident after its cause, and weighs it with all that it explains.
func sortByCause(incidents []*Incident) map[*Incident]weight {
	weights, depths := map[*Incident]weight{}, map[*Incident]int{}
	for _, in := range incidents {
		weights[in] = weigh(in)
	}
	for in, own := range maps.Clone(weights) {
		for cause := in.CausedBy; cause != nil; cause = cause.CausedBy {
			w := weights[cause]
			if depths[in]++; w.standing != noAlarm && own.standing <= passed {
				w.standing, w.impact = min(w.standing, own.standing), max(w.impact, own.impact)
			}
			if !in.Rule.Fallback || own.standing == stillWrong {
				w.reach += own.reach
			}
			w.guess = w.guess && (own.guess || own.standing != stillWrong)
			maps.Copy(w.spread, own.spread)
			weights[cause] = w
		}
	}
	for in, w := range weights { // one application that has failed for days is seldom today's trouble, whosever it is
		if w.standing == stillWrong && in.isStale() && in.Rule.ByPod && len(w.spread) <= 1 {
			w.standing = keepsFailing
			weights[in] = w
		}
	}
	slices.SortStableFunc(incidents, func(a, b *Incident) int {
		return cmp.Or(cmp.Compare(depths[a], depths[b]), compare(a, b, weights[a], weights[b]))
	})
	return weights
}

func compare(a, b *Incident, wa, wb weight) int {
	byKind := cmp.Or(cmp.Compare(wa.standing, wb.standing), FalseFirst(a.Rest != nil, b.Rest != nil))
	byTime := cmp.Or(a.First.Compare(b.First), cmp.Compare(a.Intervals[0].FirstRow(), b.Intervals[0].FirstRow()))
	switch {
	case byKind != 0:
		return byKind
	case wa.standing == noAlarm: // context is told in order
		return cmp.Or(FalseFirst(a.Rule.Fallback, b.Rule.Fallback), byTime)
	case wa.standing != stillWrong && a.isChronic() != b.isChronic() && a.Ongoing() && b.Ongoing() && (a.Latest().Well || b.Latest().Well):
		return FalseFirst(a.isChronic(), b.isChronic())
	case wa.standing != stillWrong && (a.Rule.Fallback || b.Rule.Fallback):
		// Among errors that no rule knows, the loudest; and among those as loud, the earliest, since the later are so often symptoms.
		return cmp.Or(FalseFirst(a.Rule.Fallback && a.Rule.Guess, b.Rule.Fallback && b.Rule.Guess), FalseFirst(a.Rule.Fallback, b.Rule.Fallback),
			FalseFirst(a.isBackground(), b.isBackground()),
			FalseFirst(a.Latest().Well, b.Latest().Well), FalseFirst(a.worth == complaint.Announcement, b.worth == complaint.Announcement),
			cmp.Compare(loudness(b), loudness(a)), cmp.Compare(a.worth, b.worth), cmp.Compare(a.telling, b.telling), byTime)
	}
	return cmp.Or(cmp.Compare(wb.impact, wa.impact), FalseFirst(wa.guess, wb.guess),
		cmp.Compare(len(wb.spread), len(wa.spread)), cmp.Compare(wb.reach, wa.reach), FalseFirst(a.Rule.Fallback, b.Rule.Fallback),
		FalseFirst(b.isMuchNewerThan(a), a.isMuchNewerThan(b)), cmp.Compare(b.Duration, a.Duration), byTime)
}

// loudness is the same for counts within a factor of about eight.
func loudness(in *Incident) int { return bits.Len(uint(in.Times)) / 3 }

// FalseFirst compares two truths for sorting.
func FalseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
