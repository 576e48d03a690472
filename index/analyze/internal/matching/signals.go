package matching

import (
	"slices"
	"sort"
	"time"

	"braid/index"
	"braid/index/analyze/internal/rules"
)

// StampSlack allows for a record whose stamp is a little late: events have whole seconds, and
// two programs do not log one moment in order.
const StampSlack = time.Second

// Signals holds the matches of signals.
type Signals map[*rules.Signal]*signalMatches

type signalMatches struct {
	all  []Match
	rows map[string][]index.Row // by the values that a later record must share
}

// Ask has a scan fill s with the matches of the signals.
func (s Signals) Ask(sc *Scan, signals ...*rules.Signal) {
	for _, signal := range signals {
		if s[signal] != nil {
			continue
		}
		found := &signalMatches{rows: map[string][]index.Row{}}
		s[signal] = found
		needsPod := slices.Contains(signal.Same, rules.ValuePod)
		sc.Add(signal.Match, func(at *Cursor, m *Match, _ Claims) {
			m.Per, m.Ignored = at.Key(&signal.Entry, signal.Same), at.IsAboutMirror() || needsPod && at.Header().Pod < 0
		}, func(matches []Match) {
			found.all = matches
			for _, m := range matches {
				if !m.Ignored {
					found.rows[m.Per] = append(found.rows[m.Per], m.Row)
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
		if len(s[signal].rows) == 0 {
			continue
		}
		rows := s[signal].rows[at.Key(&signal.Entry, signal.Same)]
		i := sort.Search(len(rows), func(i int) bool { return at.Index.Header(rows[i]).Time.After(first.Add(StampSlack)) })
		if i > 0 && last.Sub(at.Index.Header(rows[i-1]).Time) <= signal.Lasts {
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
