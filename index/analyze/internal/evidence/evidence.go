// Package evidence writes the query that selects a finding's records, and picks the few that tell the most.
package evidence

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
	"braid/index/analyze/internal/wording"
	"braid/index/internal/match"
	"braid/model"
)

// Query returns a query for an incident's records and its cause's, and the number of records that it selects.
// That is more than theirs only where no term can tell them from others.
func Query(at *matching.Cursor, found *matching.Found, in *incident.Incident) (model.Query, int) {
	q, count := queryForMatches(at, found, in)
	for _, row := range in.Cause.Rows {
		if in.Holds(row) {
			continue
		}
		more := queryForRecord(at.At(row))
		q, count = model.Or(q, more), count+at.Select(model.And(more, model.Not(q))).Len()
	}
	return q, count
}

// queryForRecord selects the cursor's record, by its file, its time and the start of its text.
func queryForRecord(at *matching.Cursor) model.Query {
	const enoughText = 60
	r := at.Record()
	terms := []model.Query{model.Term(model.KeySource, strings.Clone(r.Source))}
	text, _, _ := strings.Cut(strings.TrimSpace(r.Message), "\n")
	if text = text[:min(len(text), enoughText)]; text != "" && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) {
		terms = append(terms, model.Text(strings.Clone(text)))
	}
	if !r.Time.IsZero() {
		terms = append(terms, moment.Between(r.Time, moment.JustAfter(r.Time)))
	}
	return model.And(terms...)
}

func queryForMatches(at *matching.Cursor, found *matching.Found, in *incident.Incident) (model.Query, int) {
	intervals := in.Intervals
	rule, ix := intervals[0].Rule, at.Index
	if rule.Detect != "" {
		return queryForEdges(at, intervals)
	}
	own := in.Matches()
	n := narrowing{at: at, own: own, mostReread: maxReread, alternatives: fewAlternatives}
	if in.Impact == rules.Context {
		n.mostReread = maxRereadForContext
	}
	first, last := own[0].Time(), own[len(own)-1].Time()
	since, until := first.Truncate(time.Second), last.Truncate(time.Second).Add(time.Second)
	dated := !first.IsZero() && !last.IsZero()
	candidates := found.Trouble[rule]
	if dated {
		candidates = between(candidates, ix.RowAt(since), ix.RowAt(until))
	}
	start := n.start(rule.Match, own, candidates)
	n.byHeaders()
	n.byWhatTheRuleLeftOut(found, rule)
	n.byValues(rule)
	if dated {
		from, to := ix.RowAt(first), ix.RowAt(last.Add(time.Nanosecond))
		early := n.shed(func(m matching.Match) bool { return m.Row >= from })
		if early {
			since = first
		}
		late := n.shed(func(m matching.Match) bool { return m.Row < to })
		if late {
			until = moment.JustAfter(last)
		}
	}
	n.byEpisodes()
	n.byExclusion()
	n.byPattern()
	if n.canReread() {
		n.alternatives = manyAlternatives
		n.byHeaders()
		n.byValues(rule)
		n.byPattern()
		n.byExclusion()
		n.alternatives = mostAlternatives
		n.byPattern()
		n.byExclusion()
	}
	if dated {
		n.terms = append(n.terms, moment.Between(since, until))
	}
	return model.And(start, model.And(n.terms...)), len(n.own) + len(n.others)
}

// between returns the matches of the rows from from to to-1.
func between(matches []matching.Match, from, to index.Row) []matching.Match {
	first, _ := matching.Position(matches, from)
	end, _ := matching.Position(matches, to)
	return matches[first:end]
}

func holdsRow(matches []matching.Match, row index.Row) bool {
	_, found := matching.Position(matches, row)
	return found
}

// start cuts the rule's query down to the alternatives that the finding's matches met, and lists the other matches that meet those.
func (n *narrowing) start(whole *match.Query, own, all []matching.Match) model.Query {
	var seen match.Witness
	for _, m := range own {
		seen |= m.Witness
	}
	pruned, err := match.Compile(whole.Prune(seen))
	if err != nil || len(all)-len(own) > n.mostReread {
		pruned, seen = whole, match.AnyWitness
	}
	n.others = slices.Grow(n.at.Scratch[:0], max(0, len(all)-len(own)))
	n.at.Scratch = n.others
	for _, m := range all {
		if len(own) > 0 && own[0].Row == m.Row {
			own = own[1:]
		} else if m.Witness&^seen == 0 || n.at.At(m.Row).Holds(pruned) {
			n.others = append(n.others, m)
		}
	}
	return whole.Prune(seen)
}

// byWhatTheRuleLeftOut sheds noise, events that echo a log, exceptions, and for a fallback what the other rules took.
func (n *narrowing) byWhatTheRuleLeftOut(found *matching.Found, rule *rules.Finding) {
	n.try(model.Not(model.Term(model.KeyIs, "noise")), func(m matching.Match) bool { return !found.Noise.Contains(m.Row) })
	n.try(model.Not(matching.OfKind(model.KindEvent)), func(m matching.Match) bool { return m.Header().Kind != model.KindEvent })
	for i, exception := range rule.Except {
		if !slices.ContainsFunc(n.others, func(m matching.Match) bool { return m.Exception == exception }) {
			continue
		}
		// The scan tried the exceptions in order, so only a record that it stopped short with has to be read again.
		n.shed(func(m matching.Match) bool {
			untried := m.Ignored && slices.Index(rule.Except, m.Exception) < i
			return m.Exception != exception && !(untried && n.at.At(m.Row).Holds(exception))
		})
		n.terms = append(n.terms, model.Not(exception.Source))
	}
	if rule.Fallback {
		n.byOtherRules(found)
	}
}

// byOtherRules leaves out of a fallback's query what the other rules took.
func (n *narrowing) byOtherRules(found *matching.Found) {
	for _, other := range found.Rules.Findings {
		if other.Fallback || len(n.others) == 0 {
			continue
		}
		theirs := found.Trouble[other]
		var seen match.Witness
		asOther := matching.Seeker(n.others)
		for _, m := range between(theirs, n.others[0].Row, n.others[len(n.others)-1].Row+1) {
			if !m.Ignored && m.Witness&^seen != 0 && asOther(m.Row) != nil {
				seen |= m.Witness
			}
		}
		if seen == 0 {
			continue
		}
		pruned, err := match.Compile(other.Match.Prune(seen))
		if err != nil {
			continue
		}
		factsOf := matching.Seeker(theirs)
		n.try(model.Not(other.Match.Prune(seen)), func(m matching.Match) bool {
			facts := factsOf(m.Row)
			return facts == nil || facts.Witness&^seen != 0 && !n.at.At(m.Row).Holds(pruned)
		})
	}
}

// queryForEdges selects the records at the edges of silences.
func queryForEdges(at *matching.Cursor, silences []*interval.Interval) (model.Query, int) {
	var edges []model.Query
	for _, v := range silences {
		first, last := at.Index.Header(v.FirstRow()), at.Index.Header(v.LastRow())
		edges = append(edges, model.And(model.Term(model.KeyNode, at.Index.ShortNode(first.Node)), moment.Between(first.Time, moment.JustAfter(last.Time))))
	}
	q := model.Or(edges...)
	return q, at.Select(q).Len()
}

// Telling picks the first record of each of a few patterns, and the last record.
func Telling(at *matching.Cursor, rows []index.Row) (picked []index.Row) {
	const mostPatterns = 4
	seen := map[string]bool{}
	for i := 0; i < len(rows) && len(seen) < mostPatterns; i += 1 + len(rows)/wording.MaxSample {
		if id := at.At(rows[i]).PatternID(); !seen[id] {
			seen[id], picked = true, append(picked, rows[i])
		}
	}
	return slices.Compact(append(picked, rows[len(rows)-1]))
}
