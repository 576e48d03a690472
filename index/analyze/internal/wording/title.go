package wording

import (
	"fmt"
	"slices"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

func timesOf(intervals []*interval.Interval) (times int) {
	for _, v := range intervals {
		times += v.Times
	}
	return times
}

// Title says what an incident was, given its rows.
func Title(at *matching.Cursor, in *incident.Incident, rows []index.Row) string {
	if len(in.Rest) > 0 {
		top := in.Rest[0]
		return fmt.Sprintf("%d more findings of this kind, such as: %v", len(in.Rest), Title(at, top, matching.Rows(interval.MatchesOf(top.Intervals))))
	}
	phrase := in.Rule.Title
	if !slices.ContainsFunc(in.Intervals, func(v *interval.Interval) bool { return !v.Brief }) {
		phrase = in.Rule.Briefly
	}
	title := Fill(at, phrase, Subject{
		Values: in.Rule.Values, Rows: rows, Duration: in.Duration, Intermittent: in.Intermittent, Times: timesOf(in.Intervals),
	})
	workloadOf := func(v *interval.Interval) string { return at.NamesOf(at.Index.Header(v.FirstRow())).Workload }
	var asides []*rules.Finding
	covered := map[*rules.Finding][]*interval.Interval{}
	for _, v := range in.Intervals {
		if workloadOf(v) != workloadOf(in.Intervals[0]) { // asides about many things at once only confuse
			asides = nil
			break
		}
		for _, c := range v.Covers {
			if c.Rule.Aside != nil && covered[c.Rule] == nil {
				asides = append(asides, c.Rule)
			}
			covered[c.Rule] = append(covered[c.Rule], c)
		}
	}
	for _, rule := range asides {
		about := Subject{Values: rule.Values, Rows: matching.Rows(interval.MatchesOf(covered[rule])), Times: timesOf(covered[rule])}
		if aside := Fill(at, rule.Aside, about); aside != "" {
			title += "; " + aside
		}
	}
	var note string
	switch v := in.Intervals[0]; {
	case v.Suppression != nil:
		note = v.Suppression.Says
	case v.Follows != nil:
		note = v.Follows.Rule.Says
	case !slices.ContainsFunc(in.Intervals, func(v *interval.Interval) bool { return !v.Deleted }):
		note = "until the pod was deleted"
	}
	if note != "" {
		title += " (" + note + ")"
	}
	return title
}
