package analyze

import (
	"slices"
	"sort"
	"time"
)

// stampSlack allows for a signal whose stamp is a little late: events have whole seconds, and
// two programs do not log one moment in order.
const stampSlack = time.Second

// signalTimes holds when each signal was seen, by the values that a later record must share.
type signalTimes map[*signal]map[string][]time.Time

func conditionsOf[R rule](rules []R) []*condition {
	conditions := make([]*condition, len(rules))
	for i, r := range rules {
		conditions[i] = r.base().match
	}
	return conditions
}

func (s *session) timeSignals(signals []*signal, hits hitsByCondition) (signalTimes, error) {
	times := signalTimes{}
	for _, sig := range signals {
		seen, err := s.sight(hits[sig.match], func(at *cursor, seen *sighting) bool {
			seen.per = sig.key(at, sig.same)
			return !at.isAboutMirror() && !(slices.Contains(sig.same, valuePod) && seen.pod < 0)
		})
		if err != nil {
			return nil, err
		}
		times[sig] = map[string][]time.Time{}
		for _, one := range seen {
			times[sig][one.per] = append(times[sig][one.per], one.time)
		}
	}
	return times, nil
}

// isAboutMirror tells news of a static pod's mirror from news of the pod, which has the same name.
// The kubelet deletes the old mirror just as the new pod starts.
func (c *cursor) isAboutMirror() bool {
	if !isStatic(podOf(c.ix, c.ix.Header(c.row))) {
		return false
	}
	source, _ := c.record().Field("source")
	return source == "api"
}

// explaining returns the first of the signals that was in force for the cursor's record from first to last.
func (t signalTimes) explaining(at *cursor, signals []*signal, first, last time.Time) *signal {
	for _, sig := range signals {
		if len(t[sig]) == 0 {
			continue
		}
		times := t[sig][sig.key(at, sig.same)]
		i := sort.Search(len(times), func(i int) bool { return times[i].After(first.Add(stampSlack)) })
		if i > 0 && last.Sub(times[i-1]) <= sig.lasts {
			return sig
		}
	}
	return nil
}
