package interval

import (
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

// eventThrottle is how long a repeating event can go unrecorded: after a burst, client-go
// lets one through for each object every five minutes.
const eventThrottle = 10 * time.Minute

// judgeRecovery decides whether an interval ended. The cursor is on its last record.
func (f *finder) judgeRecovery(at *matching.Cursor, v *Interval) {
	rule := v.Rule
	silence := max(rule.Gap, rule.Quiet)
	if v.onlyEvents {
		silence = max(silence, eventThrottle)
	}
	// An end that comes long after the complaints stopped belongs to something else, such as the next boot.
	if v.Recovery == Recovered && (rule.Lasting || rule.Quiet == 0 || v.RecoveredAt.Sub(v.Last) <= silence) {
		if v.RecoveredAt.IsZero() {
			v.Recovery = RecoveryUnknown
		}
		v.ended = true
		return
	}
	v.Recovery, v.RecoveredAt = RecoveryUnknown, time.Time{}
	if v.Last.IsZero() || rule.IsMomentary() {
		v.AtEnd = v.Last.IsZero() || f.endOfLogs(at).Sub(v.Last) < consequenceDelay
		return
	}
	if rule.Quiet > 0 && !v.onlyEvents {
		silence = rule.Quiet
	}
	if rule.Fallback && v.Times > 1 { // nothing is known of its rhythm but what it has shown
		silence = max(silence, 2*v.Last.Sub(v.First)/time.Duration(v.Times-1))
	}
	switch soon := v.Last.Add(silence); {
	case rule.IsPer(rules.ValuePod) && f.Signals.InForce(at, soon, soon, f.stopping) != nil:
		v.Deleted = true
	case !rule.Lasting && f.endOfLogs(at).Before(soon) && f.endsEarly(at):
	case rule.Lasting && rule.Quiet == 0 || f.endOfLogs(at).Before(soon):
		v.Recovery = NotRecovered
	case rule.Lasting:
		v.AtEnd = true
	case rule.Quiet > 0:
		v.Recovery, v.RecoveredAt = Recovered, v.Last
	}
}

// endsEarly reports whether the cursor's log ends long before the collection, though neither its pod nor its node was in trouble then.
func (f *finder) endsEarly(at *matching.Cursor) bool {
	return f.judged && !f.Cluster.Estimated && f.Cluster.CollectedAt.Sub(f.endOfLogs(at)) > stillGoing &&
		!at.Subject().IsUnhealthy() && !f.SubjectNamed(matching.KindNode, "", at.Header().Node).IsUnhealthy()
}

// isChronic reports whether a trouble has been there for as long as its log, give or take its own rhythm.
func (f *finder) isChronic(v *Interval) bool {
	h := f.Index.Header(v.FirstRow())
	pause := v.Last.Sub(v.First) / time.Duration(max(v.Times-1, 1))
	if phases := f.Cluster.Phases; len(phases) > 0 && v.First.Before(phases[0].Last) {
		return true // the cluster has never been without it
	}
	return h.Kind == model.KindLog && v.First.Sub(f.firstBySource()[h.Source]) <= max(2*pause, nodeJoining)
}

// endOfLogs is the time up to which more records like the cursor's would have been collected.
func (f *finder) endOfLogs(at *matching.Cursor) time.Time {
	switch h := at.Header(); {
	case h.OwnLog && at.Subject().IsUnhealthy(): // it may be silent only because it is not running
		return f.lastBySource()[h.Source]
	case h.Kind != model.KindLog && h.Kind != model.KindAudit && !f.Cluster.CollectedAt.IsZero(), h.OwnLog && h.Node == "" && at.Subject().IsWell():
		return f.Cluster.CollectedAt
	case h.Node != "":
		return f.lastByNode()[h.Node]
	case h.Kind == model.KindEvent:
		_, last := f.Index.All().UsualSpan()
		return last
	default:
		return f.lastBySource()[h.Source]
	}
}

func groupTimes(sel *index.Selection, by index.Facet, pick func(index.Group) time.Time) map[string]time.Time {
	times := map[string]time.Time{}
	for _, g := range sel.Groups(by) {
		times[g.Name] = pick(g)
	}
	return times
}
