package wording

import (
	"cmp"
	"strings"
	"time"

	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

// Advice says what to do next about an incident: what its trace found, or else the rule's advice that fits its records.
// Where that sends the reader to logs which do not reach back to the incident, it says so.
func Advice(at *matching.Cursor, in *incident.Incident) string {
	advice := strings.TrimSpace(in.Cause.Detail + " " + cmp.Or(in.Cause.Advice, fitting(at, in), in.Rule.Advice))
	if in.Rule.Reads == nil || in.First.IsZero() || in.Impact == rules.Context {
		return advice
	}
	name := cmp.Or(in.Rule.ReadsName, "that")
	switch first, last := at.Select(model.And(in.Rule.Reads.Source, matching.OfKind(model.KindLog))).Span(); {
	case first.IsZero():
		return advice + " The bundle has no logs of " + name + "."
	case first.Sub(in.First) > time.Minute:
		return advice + " The logs of " + name + " do not cover this: they begin at " + first.Format(time.DateTime) + " UTC."
	case last.Before(in.First):
		return advice + " The logs of " + name + " do not cover this: they end at " + last.Format(time.DateTime) + " UTC."
	}
	return advice
}

func fitting(at *matching.Cursor, in *incident.Incident) string {
	if len(in.Rule.AdviceIf) == 0 {
		return ""
	}
	matches := in.Matches()
	for _, advice := range in.Rule.AdviceIf {
		for i := len(matches) - 1; i >= 0; i -= 1 + len(matches)/MaxSample {
			if at.On(matches[i]).Holds(advice.Match) {
				return advice.Text
			}
		}
	}
	return ""
}
