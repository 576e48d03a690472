package incident

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
)

// Gather returns the incidents of every rule's intervals, with the links that those have.
func Gather(at *matching.Cursor, set *rules.Set, intervals map[*rules.Finding][]*interval.Interval) (incidents []*Incident) {
	var weak []*Incident
	for _, rule := range set.Findings {
		var firm []*Incident
		for _, in := range merge(at, set, rule, intervals[rule]) {
			if in.All((*interval.Interval).IsWeak) {
				weak = append(weak, in)
			} else {
				firm = append(firm, in)
			}
		}
		appraise(at, set, firm)
		incidents = append(incidents, capped(rule, firm)...)
	}
	if !at.HasJudgedObjects() {
		doubtExcuses(at, set, incidents)
	}
	incidents = append(incidents, worthTelling(at, set, weak, incidents)...)
	link(incidents)
	name(at, incidents)
	return incidents
}

// likeness is what the intervals of one incident share.
type likeness struct {
	group, expected string
	cause           *rules.Finding
	causeGroup      string
	ongoing, weak   bool
	past, undated   bool
}

// merge joins the intervals that have one cause, however far apart they are. What is over is kept apart from what
// is not, unless it is an earlier episode of the same thing; and so is what is expected, or has another cause.
func merge(at *matching.Cursor, set *rules.Set, rule *rules.Finding, intervals []*interval.Interval) (incidents []*Incident) {
	type thing struct{ per, group string }
	goesOn := map[thing]*interval.Interval{}
	for _, v := range intervals {
		if v.Recovery == interval.NotRecovered && !v.IsWeak() {
			goesOn[thing{v.Per, v.Group}] = v
		}
	}
	open := map[likeness]*Incident{}
	for _, v := range intervals {
		key := likenessOf(v)
		if latest := goesOn[thing{v.Per, v.Group}]; latest != nil && v.Expected == "" && v.Follows == nil && !latest.IsContext() {
			key = likenessOf(latest)
		}
		in := open[key]
		if in == nil {
			in = &Incident{Rule: rule, Expected: v.Expected}
			open[key], incidents = in, append(incidents, in)
		}
		in.add(v, impactOf(at, set, v))
	}
	return incidents
}

func likenessOf(v *interval.Interval) likeness {
	key := likeness{group: v.Group, expected: v.Expected, weak: v.IsWeak(), undated: v.First.IsZero()}
	key.ongoing, key.past = v.Recovery == interval.NotRecovered && !key.weak, v.IsContext() && !key.weak
	if v.Follows != nil {
		key.cause, key.causeGroup = v.Follows.Rule, v.Follows.Group
		if key.cause.Scope == rules.ScopeObject {
			key.causeGroup = ""
			return key
		}
	}
	explained := v.Expected != "" && !key.ongoing || v.Follows != nil && !key.ongoing || v.History && v.Rule.Fallback
	if explained && v.Rule.About == "" && (v.Rule.ByPod || v.Rule.Impact != rules.Context) {
		key.group = "" // what explains them is all that matters
	}
	return key
}

func impactOf(at *matching.Cursor, set *rules.Set, v *interval.Interval) rules.Impact {
	switch {
	case v.IsContext():
		return rules.Context
	case !v.Rule.ByPod:
		return v.Rule.Impact
	}
	// A controller that reports on a workload does not make that trouble the control plane's.
	m := v.Matches[0]
	if i := slices.IndexFunc(v.Matches, func(m matching.Match) bool { return !m.Header().OwnLog }); i >= 0 {
		m = v.Matches[i]
	}
	if !m.OfAnother && slices.ContainsFunc(set.ControlPlane, at.At(m.Row).Holds) {
		return rules.ControlPlane
	}
	return rules.Workload
}

// capped keeps a rule's most important incidents, and gathers the rest into one.
func capped(rule *rules.Finding, incidents []*Incident) []*Incident {
	if len(incidents) <= rule.Most+1 {
		return incidents
	}
	SortAlone(incidents)
	rest := &Incident{Rule: rule, Rest: slices.Clone(incidents[rule.Most:])}
	for _, in := range rest.Rest {
		for _, v := range in.Intervals {
			rest.add(v, in.Impact)
		}
	}
	slices.SortStableFunc(rest.Intervals, func(a, b *interval.Interval) int { return a.First.Compare(b.First) })
	return append(incidents[:rule.Most], rest)
}

// doubtExcuses is for a log that ends while its node is still starting. With nothing else wrong, what fails to the end is an alarm after all.
func doubtExcuses(at *matching.Cursor, set *rules.Set, incidents []*Incident) {
	if slices.ContainsFunc(incidents, func(in *Incident) bool { return in.standing() == stillWrong }) {
		return
	}
	for _, in := range incidents {
		if v := in.Latest(); v.Suppression != nil && v.Suppression.Tentative && (in.Ongoing() || v.AtEnd) && in.IsOneThing() {
			v.Suppression, v.Expected, in.Expected = nil, "", ""
			in.Impact = impactOf(at, set, v)
		}
	}
}

// link makes each incident a symptom of the one that holds what its intervals follow.
func link(incidents []*Incident) {
	holder := map[*interval.Interval]*Incident{}
	for _, in := range incidents {
		for _, v := range in.Intervals {
			holder[v] = in
		}
	}
	for _, in := range incidents {
		if cause := holder[in.Latest().Follows]; cause != nil && in.Rest == nil && !cause.StemsFrom(in) {
			in.CausedBy = cause
		}
	}
	// A cause that has no end of its own is over once all that it explains is.
	ends := map[*Incident]time.Time{}
	for _, in := range incidents {
		if cause := in.CausedBy; cause != nil && cause.Recovery == interval.RecoveryUnknown && in.Recovery == interval.Recovered {
			ends[cause] = moment.Later(moment.Later(ends[cause], cause.Last), in.RecoveredAt)
		}
	}
	for _, in := range incidents {
		if in.Recovery != interval.Recovered {
			delete(ends, in.CausedBy)
		}
	}
	for cause, end := range ends {
		cause.Recovery, cause.RecoveredAt = interval.Recovered, end
	}
}

// name gives each incident an ID that depends on its rule and its first record, and so not on where the bundle lies.
func name(at *matching.Cursor, incidents []*Incident) {
	const idBytes = 3
	taken := map[string]bool{"": true}
	for _, in := range incidents {
		first := at.At(in.Intervals[0].FirstRow()).Record()
		seed := fmt.Appendf(nil, "%s %s %s", in.Rule.ID, first.Node, first.Raw)
		for taken[in.ID] {
			sum := sha256.Sum256(seed)
			in.ID, seed = hex.EncodeToString(sum[:idBytes]), sum[:]
		}
		taken[in.ID] = true
	}
}
