package analyze

import (
	"cmp"
	"context"
	"slices"

	"braid/index"
)

// noiseHits are an index's harmless records.
type noiseHits struct {
	selection *index.Selection
	rules     []*noiseRule // for each row of the selection, in order
}

// Noise selects the records that are known to be harmless. It fits index.Options.Noise.
func (r *Rules) Noise(ctx context.Context, ix *index.Index) (*index.Selection, error) {
	noise, err := r.findNoise(newSession(ctx, ix), nil)
	if err != nil {
		return nil, err
	}
	return noise.selection, nil
}

func (r *Rules) noiseSignals() (signals []*signal) {
	for _, n := range r.noise {
		signals = append(signals, n.during.rules...)
	}
	return distinct(signals)
}

// findNoise scans for the noise rules, unless the caller has their hits already.
func (r *Rules) findNoise(s *session, hits hitsByCondition) (*noiseHits, error) {
	return r.noiseByIndex.get(s.ctx, s.ix, func() (noise *noiseHits, err error) {
		signals := r.noiseSignals()
		if hits == nil {
			if hits, err = s.scan(s.ix.All(), append(conditionsOf(r.noise), conditionsOf(signals)...)); err != nil {
				return nil, err
			}
		}
		times, err := s.timeSignals(signals, hits)
		if err != nil {
			return nil, err
		}
		type harmless struct {
			row  index.Row
			rule *noiseRule
		}
		var all []harmless
		at := s.newCursor()
		for _, n := range r.noise {
			for _, h := range hits[n.match] {
				if times.allow(at.moveTo(h.row), n.during.rules) {
					all = append(all, harmless{h.row, n})
				}
			}
		}
		slices.SortStableFunc(all, func(a, b harmless) int { return cmp.Compare(a.row, b.row) })
		all = slices.CompactFunc(all, func(a, b harmless) bool { return a.row == b.row })
		rows, rules := make([]index.Row, len(all)), make([]*noiseRule, len(all))
		for i, h := range all {
			rows[i], rules[i] = h.row, h.rule
		}
		return &noiseHits{s.ix.SelectRows(rows), rules}, s.failure()
	})
}

// allow reports whether a rule that holds only during the signals, if it names any, holds for the cursor's record.
func (t signalTimes) allow(at *cursor, during []*signal) bool {
	if len(during) == 0 {
		return true
	}
	now := at.ix.Header(at.row).Time
	return t.explaining(at, during, now, now) != nil
}

func (n *noiseHits) ruleOf(row index.Row) *noiseRule { return n.rules[n.selection.Rank(row)] }

// excuses reports whether a record is no evidence for the rule. What is noise only for a while is
// left to a rule that demotes for the same while, so that trouble which outlasts it keeps its start.
func (n *noiseHits) excuses(row index.Row, rule *findingRule) bool {
	return n.selection.Contains(row) &&
		!slices.ContainsFunc(n.ruleOf(row).during.rules, func(s *signal) bool { return slices.Contains(rule.demote.rules, s) })
}
