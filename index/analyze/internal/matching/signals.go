package matching

import (
	"slices"
	"sort"
	"time"

	"braid/index/analyze/internal/rules"
)

// StampSlack allows for a record whose stamp is a little late: events have whole seconds, and
// two programs do not log one moment in order.
const StampSlack = time.Second

// Signals holds the matches of signals.
type Signals map[*rules.Signal]*signalMatches

type signalMatches struct {
	all   []Match
	times map[string][]time.Time // by the values that a later record must share
}

// Ask has a scan fill s with the matches of the signals.
func (s Signals) Ask(sc *Scan, signals ...*rules.Signal) {
	for _, signal := range signals {
		if s[signal] != nil {
			continue
		}
		found := &signalMatches{times: map[string][]time.Time{}}
		s[signal] = found
		needsPod := slices.Contains(signal.Same, rules.ValuePod)
		sc.Add(signal.Match, func(at *Cursor, m *Facts, _ Claims) {
			m.Per, m.Ignored = at.Key(&signal.Entry, signal.Same), at.IsAboutMirror() || needsPod && at.Header().Pod < 0
		}, func(matches []Match) {
			found.all = matches
			for _, m := range matches {
				if !m.Ignored {
					found.times[m.Per] = append(found.times[m.Per], m.Time())
				}
			}
		})
	}
}

// Matches lists a signal's records.
func (s Signals) Matches(signal *rules.Signal) []Match { return s[signal].all }

// InForce returns the first of the signals that held for the cursor's record from first to last.
func (s Signals) InForce(at *Cursor, first, last time.Time, signals ...*rules.Signal) *rules.Signal {
	for _, signal := range signals {
		if len(s[signal].times) == 0 {
			continue
		}
		times := s[signal].times[at.Key(&signal.Entry, signal.Same)]
		i := sort.Search(len(times), func(i int) bool { return times[i].After(first.Add(StampSlack)) })
		if i > 0 && last.Sub(times[i-1]) <= signal.Lasts {
			return signal
		}
	}
	return nil
}

// AnyNow reports whether one of the signals held when the cursor's record was written.
func (s Signals) AnyNow(at *Cursor, signals ...*rules.Signal) bool {
	if len(signals) == 0 {
		return false
	}
	now := at.Header().Time
	return s.InForce(at, now, now, signals...) != nil
}

// Allow reports whether a rule that holds only during the signals, if it names any, holds for the cursor's record.
func (s Signals) Allow(at *Cursor, during []*rules.Signal) bool {
	return len(during) == 0 || s.AnyNow(at, during...)
}
