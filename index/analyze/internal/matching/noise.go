package matching

import (
	"slices"

	"braid/index"
	"braid/index/analyze/internal/rules"
)

// Noise is an index's harmless records.
type Noise struct {
	*index.Selection
	rules []*rules.Noise // for each row of the selection, in order
}

// FindNoise scans for the noise rules alone.
func FindNoise(s *Session, set *rules.Set) (*Noise, error) {
	var sc Scan
	decide := askForNoise(&sc, set, Signals{})
	if err := sc.Run(s, s.Index.All()); err != nil {
		return nil, err
	}
	return decide(s), s.Err()
}

// askForNoise adds the noise rules to a scan. Once that has run, decide says what is noise.
func askForNoise(sc *Scan, set *rules.Set, signals Signals) (decide func(*Session) *Noise) {
	matches := map[*rules.Noise][]Match{}
	for _, rule := range set.Noise {
		t := target{done: func(found []Match) { matches[rule] = found }}
		if len(rule.During.Rules) == 0 {
			t.role = harmlessRole
		}
		sc.add(rule.Match, t)
		signals.Ask(sc, rule.During.Rules...)
	}
	return func(s *Session) *Noise {
		at := s.NewCursor()
		var rows []index.Row
		for _, rule := range set.Noise {
			matches[rule] = slices.DeleteFunc(matches[rule], func(m Match) bool { return !signals.Allow(at.On(m), rule.During.Rules) })
			rows = append(rows, Rows(matches[rule])...)
		}
		noise := &Noise{Selection: s.Index.SelectRows(rows)}
		noise.rules = make([]*rules.Noise, noise.Len())
		for _, rule := range slices.Backward(set.Noise) {
			for _, m := range matches[rule] {
				noise.rules[noise.Rank(m.Row)] = rule
			}
		}
		return noise
	}
}

// RuleOf returns the first rule that calls a row of the selection harmless.
func (n *Noise) RuleOf(row index.Row) *rules.Noise { return n.rules[n.Rank(row)] }

// Suppresses reports whether a record is no evidence for the rule. What is noise only for a while is
// left to a rule that demotes for the same while, so that trouble which outlasts it keeps its start.
func (n *Noise) Suppresses(row index.Row, rule *rules.Finding) bool {
	return n.Contains(row) &&
		!slices.ContainsFunc(n.RuleOf(row).During.Rules, func(s *rules.Signal) bool { return slices.Contains(rule.Demote.Rules, s) })
}
