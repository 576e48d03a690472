package matching

import (
	"slices"
	"time"

	"braid/index/analyze/internal/rules"
)

// Found is what one pass over an index finds for the finding rules.
type Found struct {
	Rules         *rules.Set
	Trouble, Ends map[*rules.Finding][]Match
	Signals       Signals
	Noise         *Noise
}

// Find scans the whole index for the finding rules, and for the signals and noise that they depend on.
func Find(s *Session, set *rules.Set) (*Found, error) {
	f := &Found{Rules: set, Trouble: map[*rules.Finding][]Match{}, Ends: map[*rules.Finding][]Match{}, Signals: Signals{}}
	var sc Scan
	decideNoise := askForNoise(&sc, set, f.Signals)
	f.Signals.Ask(&sc, set.Signal(rules.SignalPodStopping))
	for _, fallback := range []bool{false, true} { // a fallback must hear what the others claim
		for _, rule := range set.Findings {
			if rule.Fallback == fallback {
				f.ask(&sc, rule)
			}
		}
	}
	if err := sc.Run(s, s.Index.All()); err != nil {
		return nil, err
	}
	f.Noise = decideNoise(s)
	return f, s.Err()
}

func (f *Found) ask(sc *Scan, rule *rules.Finding) {
	t := target{
		read: func(at *Cursor, m *Facts, claims Claims) { readTrouble(at, m, claims, rule) },
		done: func(matches []Match) { f.Trouble[rule] = matches },
	}
	if !rule.Fallback {
		t.role = knownRole
	}
	sc.add(rule.Match, t)
	sc.Add(rule.Ends, nil, func(matches []Match) { f.Ends[rule] = matches })
	f.Signals.Ask(sc, slices.Concat(rule.Unless.Rules, rule.Demote.Rules)...)
}

// readTrouble takes from a record all that the rule's intervals need.
func readTrouble(at *Cursor, m *Facts, claims Claims, rule *rules.Finding) {
	if rule.Fallback && (claims.Known || claims.Harmless) {
		m.Ignored = true
		return
	}
	if i := slices.IndexFunc(rule.Except, at.Holds); i >= 0 {
		m.Exception, m.Ignored = rule.Except[i], true
		return
	}
	m.Subject, m.Per = at.subjectFor(rule), at.Key(&rule.Entry, rule.Per)
	_, m.OfAnother = at.PodSpokenOf()
	if m.Group = m.Per; !slices.Equal(rule.Group, rule.Per) {
		m.Group = at.Key(&rule.Entry, rule.Group)
	}
	// An event stands for its repeats, unless they lie too far apart to be one interval.
	if count, first := at.Repeats(); count > 1 {
		if span := at.Header().Time.Sub(first); span/time.Duration(count-1) <= rule.Gap {
			m.Times, m.Earlier = count, span
		}
	}
	m.Ignored = rule.Firsthand && at.IsSecondhand()
}
