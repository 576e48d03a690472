package analyze

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"braid/index"
)

// incident is a finding before it is put into words: streaks of one rule with one cause.
type incident struct {
	rule         *findingRule
	streaks      []*streak
	impact       Impact
	first, last  time.Time
	duration     time.Duration            // of the thing that was in trouble for longest
	intermittent bool                     // that thing's trouble had pauses
	durations    map[string]time.Duration // by streak.per
	recovery     Recovery
	recoveredAt  time.Time
	rest         []*incident // what it gathers, if it stands for those past the rule's limit
}

func (in *incident) firstRow() index.Row { return in.streaks[0].hits[0].row }

func (in *incident) add(s *streak, impact Impact) {
	if len(in.streaks) == 0 || s.first.Before(in.first) {
		in.first = s.first
	}
	// It is over when every streak is, as far as the latest to end shows.
	switch {
	case in.recovery == NotRecovered:
	case s.recovery == NotRecovered || !s.last.Before(in.last):
		in.recovery = s.recovery
	}
	if s.recoveredAt.After(in.recoveredAt) {
		in.recoveredAt = s.recoveredAt
	}
	if s.last.After(in.last) {
		in.last = s.last
	}
	in.streaks, in.impact = append(in.streaks, s), max(in.impact, impact)
	if in.durations == nil {
		in.durations = map[string]time.Duration{}
	}
	earlier := in.durations[s.per]
	if in.durations[s.per] += s.duration(); in.durations[s.per] > in.duration {
		in.duration, in.intermittent = in.durations[s.per], s.intermittent || earlier >= time.Second
	}
}

// merge joins the streaks that share a cause and follow each other within the rule's gap.
// What is over is kept apart from what is not, and so is what has an excuse.
func (a *analysis) merge(rule *findingRule, streaks []*streak) (incidents []*incident) {
	type cause struct {
		group   string
		excuse  *signal
		follows *streak
		ongoing bool
	}
	at := a.newCursor()
	open := map[cause]*incident{}
	for _, s := range streaks {
		key := cause{s.group, s.excuse, s.follows, s.recovery == NotRecovered}
		if s.excuse != nil || s.follows != nil && !key.ongoing {
			key.group = ""
		}
		in := open[key]
		if in == nil || s.follows == nil && s.first.Sub(in.last) > rule.gap || s.first.IsZero() != in.last.IsZero() {
			in = &incident{rule: rule}
			open[key], incidents = in, append(incidents, in)
		}
		in.add(s, a.impact(at.moveTo(s.hits[0].row), s))
	}
	return incidents
}

// isPassing reports whether a streak was over at once and stands for no other trouble.
func (s *streak) isPassing() bool { return s.brief && len(s.covers) == 0 }

func (a *analysis) impact(at *cursor, s *streak) Impact {
	switch {
	case s.excuse != nil || s.isPassing():
		return Context
	case !s.rule.byPod:
		return s.rule.impact
	case slices.ContainsFunc(a.rules.controlPlane, func(c *condition) bool { return c.holds(at) }):
		return ControlPlane
	}
	return Workload
}

// capped keeps a rule's most important incidents, and gathers the rest into one.
func capped(rule *findingRule, incidents []*incident) []*incident {
	if len(incidents) <= rule.most+1 {
		return incidents
	}
	if rank(incidents); rule.fallback { // keep the earliest, which may be the cause of all, and then the gravest
		slices.SortStableFunc(incidents[1:], compareGravity)
	}
	rest := &incident{rule: rule, rest: slices.Clone(incidents[rule.most:])}
	for _, in := range incidents[rule.most:] {
		for _, s := range in.streaks {
			rest.add(s, in.impact)
		}
	}
	return append(incidents[:rule.most], rest)
}

func (a *analysis) describe(at *cursor, in *incident) Finding {
	hits := hitsOf(in.streaks)
	rows := appendRows(nil, hits)
	f := Finding{
		Rule: in.rule.id, Title: in.title(at, rows), Advice: in.rule.advice, Impact: in.impact,
		First: in.first, Last: in.last, Recovery: in.recovery, Evidence: tellingRows(at, rows),
	}
	if f.Recovery == Recovered {
		f.RecoveredAt = in.recoveredAt
	}
	node := in.rule.values[valueNode]
	nodes, pods := map[string]bool{}, map[int]bool{}
	for _, row := range rows {
		h := a.ix.Header(row)
		if named := node.namedNode(at.moveTo(row)); named != "" && named != h.Node {
			nodes[strings.Clone(named)] = true // the writer's pod is not the one in trouble
			continue
		}
		nodes[h.Node], pods[h.Pod] = true, true
	}
	delete(nodes, "")
	delete(pods, -1)
	f.Nodes = slices.Sorted(maps.Keys(nodes))
	for pod := range pods {
		f.Pods = append(f.Pods, cmp.Or(a.ix.Pods()[pod].FullName(), a.ix.Pods()[pod].UID))
	}
	slices.Sort(f.Pods)
	f.Pods = slices.Compact(f.Pods)
	if in.rule.detect != "" {
		f.Pods = nil
		f.Query, f.Records = a.queryForEdges(in)
	} else {
		f.Query, f.Records = a.queryFor(at, in, hits)
	}
	return f
}

func hitsOf(streaks []*streak) (hits []hit) {
	for _, s := range streaks {
		hits = append(hits, s.hits...)
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(a.row, b.row) })
	return hits
}

func timesOf(streaks []*streak) (times int) {
	for _, s := range streaks {
		times += s.times
	}
	return times
}

func (in *incident) title(at *cursor, rows []index.Row) string {
	if len(in.rest) > 0 {
		top := in.rest[0]
		return fmt.Sprintf("%d more findings of this kind, such as: %s", len(in.rest), top.title(at, appendRows(nil, hitsOf(top.streaks))))
	}
	wording := in.rule.title
	if !slices.ContainsFunc(in.streaks, func(s *streak) bool { return !s.brief }) {
		wording = in.rule.briefly
	}
	title := wording.fill(at, subject{
		values: in.rule.values, rows: rows, duration: in.duration, intermittent: in.intermittent, times: timesOf(in.streaks),
	})
	workloadOf := func(s *streak) string { return at.namesOf(at.ix.Header(s.hits[0].row)).workload }
	var rules []*findingRule
	covered := map[*findingRule][]*streak{}
	for _, s := range in.streaks {
		if workloadOf(s) != workloadOf(in.streaks[0]) { // asides about many things at once only confuse
			rules = nil
			break
		}
		for _, c := range s.covers {
			if c.rule.aside != nil && covered[c.rule] == nil {
				rules = append(rules, c.rule)
			}
			covered[c.rule] = append(covered[c.rule], c)
		}
	}
	for _, rule := range rules {
		about := subject{values: rule.values, rows: appendRows(nil, hitsOf(covered[rule])), times: timesOf(covered[rule])}
		if aside := rule.aside.fill(at, about); aside != "" {
			title += "; " + aside
		}
	}
	var note string
	switch s := in.streaks[0]; {
	case s.excuse != nil:
		note = s.excuse.says
	case s.follows != nil:
		note = s.follows.rule.says
	case !slices.ContainsFunc(in.streaks, func(s *streak) bool { return !s.deleted }):
		note = "until the pod was deleted"
	}
	if note != "" {
		title += " (" + note + ")"
	}
	return title
}

// tellingRows picks the first record of each of a few patterns, and the last record.
func tellingRows(at *cursor, rows []index.Row) (picked []index.Row) {
	const mostPatterns = 4
	seen := map[string]bool{}
	for i := 0; i < len(rows) && len(seen) < mostPatterns; i += 1 + len(rows)/maxSample {
		if id := index.PatternID(at.moveTo(rows[i]).record()); !seen[id] {
			seen[id], picked = true, append(picked, rows[i])
		}
	}
	return slices.Compact(append(picked, rows[len(rows)-1]))
}
