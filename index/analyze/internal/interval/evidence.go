package interval

import (
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

// alreadyRunning is how old a program's first record must be for a start to be a restart.
const alreadyRunning = time.Minute

// evidence keeps the rule's matches that count. State records of what was wrong at collection are set apart.
func (f *finder) evidence(at *matching.Cursor, rule *rules.Finding) (kept, state []matching.Match) {
	var started map[string]time.Time
	if rule.Running != nil && len(f.Trouble[rule]) > 0 {
		started = groupTimes(f.Select(rule.Running.Source), index.ByNode, func(g index.Group) time.Time { return g.First })
	}
	perPod, logged, explained := rule.IsPer(rules.ValuePod), map[int]bool{}, map[int]bool{}
	kept = make([]matching.Match, 0, len(f.Trouble[rule]))
	for _, m := range f.Trouble[rule] {
		if m.Ignored || f.Noise.Suppresses(m.Row, rule) || f.Signals.AnyNow(at.On(m), rule.Unless.Rules...) {
			continue
		}
		h := at.Header()
		if h.Kind == model.KindState && h.Severity >= model.Error {
			state = append(state, m)
			continue
		}
		if started != nil && h.Kind == model.KindLog && !f.wasRunning(at, rule, started) {
			continue
		}
		if perPod && f.Signals.AnyNow(at, f.stopping) {
			m.Facts = new(*m.Facts)
			m.Per += rules.SignalPodStopping // what a dying pod does must not lengthen its earlier trouble
		}
		if h.Pod >= 0 && h.Kind == model.KindLog {
			logged[h.Pod], explained[h.Pod] = true, explained[h.Pod] || !matching.IsBlank(m.Group)
		}
		kept = append(kept, m)
	}
	// An event stands for many repeats under the time of the last, so beside a log that says the same it would only blur the intervals.
	return slices.DeleteFunc(kept, func(m matching.Match) bool {
		h := m.Header()
		return h.Kind == model.KindEvent && logged[h.Pod] && !rule.Fallback && (explained[h.Pod] || matching.IsBlank(m.Group))
	}), state
}

// wasRunning tells a restart from a first start, given when each node's program was first seen.
func (f *finder) wasRunning(at *matching.Cursor, rule *rules.Finding, started map[string]time.Time) bool {
	h := at.Header()
	first, ok := started[h.Node]
	switch {
	case !ok:
		return false
	case h.Time.Sub(first) >= alreadyRunning:
		return true
	case at.Record().TimeInferred: // a boot marker has the time of its neighbour, so only its place tells
		_, ok := f.Select(model.And(rule.Running.Source, model.Term(model.KeyNode, h.Node))).Prev(at.Row())
		return ok
	}
	return f.Signals.AnyNow(at, rule.Demote.Rules...) && f.Signals.InForce(at, first, first, rule.Demote.Rules...) == nil
}

// ends lists, by the key of an interval, the records that would end it.
func (f *finder) ends(at *matching.Cursor, rule *rules.Finding, trouble []matching.Match) map[string][]matching.Match {
	if len(trouble) == 0 || len(f.Ends[rule]) == 0 {
		return nil
	}
	troubled := map[int]bool{}
	for _, m := range trouble {
		troubled[m.Header().Pod] = true
	}
	ends, perPod := map[string][]matching.Match{}, rule.IsPer(rules.ValuePod)
	for _, m := range f.Ends[rule] {
		if !perPod || troubled[m.Header().Pod] {
			key := at.On(m).Key(&rule.Entry, rule.Per)
			ends[key] = append(ends[key], m)
		}
	}
	return ends
}
