package wording

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

const (
	// longestTitle is what one line of a wide terminal, or the subject of a case, can show.
	longestTitle = 120
)

// Title says what an incident was, in about 120 characters. To fit, it shortens IDs and lists, leaves out
// asides and details, unwraps the cause and drops namespaces, in that order; only then is its end cut off.
func Title(at *matching.Cursor, set *rules.Set, in *incident.Incident) string {
	if len(in.Rest) > 0 {
		return cutToFit(fmt.Sprintf("%d more findings of this kind, such as: %s", len(in.Rest), Title(at, set, in.Rest[0])))
	}
	phrase := in.Rule.Title
	if in.All((*interval.Interval).IsBrief) && in.Rule.Briefly != nil {
		phrase = in.Rule.Briefly
	} else if in.All((*interval.Interval).IsWeak) && in.Rule.Once != nil {
		phrase = in.Rule.Once
	}
	s := Subject{Values: in.Rule.Values, Matches: in.Matches(), Duration: in.Duration, Intermittent: in.Intermittent, Times: in.Times, filled: map[blank]string{}}
	s.Quoted = in.Cause.Text
	if in.Cause.Point != "" || in.Rule.Trace == rules.TraceCrash {
		s.Known = map[string]string{rules.ValueCause: in.Cause.Point}
	}
	cause := s.blank(at, causeIn(phrase), false)
	if cause = trimStray(unframed(set.ErrorWords.Framing, cause)); cause != "" && !in.IsOneThing() {
		s.Known = map[string]string{rules.ValueCause: "e.g. " + cause}
	} else if cause != "" {
		s.Known = map[string]string{rules.ValueCause: cause}
	}
	asides, note := asidesOf(at, in), noteOf(in)
	abridge := func(text string) string { return text }
	title := func() string { return abridge(Fill(at, phrase, s) + asides + note) }
	excess := func() int { return utf8.RuneCountInString(title()) - longestTitle }
	for _, shorten := range []func(){
		func() { abridge = abridger(at.Index) },
		func() { s.terse = true },
		func() { s.Intermittent = false },
		func() { s.without = append(s.without, rules.ValueContainer) },
		func() { asides = "" },
		func() {
			if !in.Rule.IsPer(rules.ValueNode) && in.Rule.Impact != rules.Cluster {
				s.without = append(s.without, rules.ValueNode)
			}
		},
		func() { note = "" },
		func() {
			// The start of a scheduler's message or of an object's statement is not a mere wrapping.
			if in.Rule.Trace != rules.TraceScheduling && !isStatement(phrase) {
				cause = abridge(trimStray(cause))
				s.Known = map[string]string{rules.ValueCause: unwrap(cause, utf8.RuneCountInString(cause)-excess())}
			}
		},
		func() { s.without = append(s.without, rules.BlankDuration, rules.BlankTimes) },
		func() { s.bare = true },
	} {
		if excess() <= 0 {
			break
		}
		shorten()
	}
	text := title()
	if isStatement(phrase) && !strings.Contains(text, ": ") && len(s.Matches) > 1 && strings.Contains(in.Cause.Text, ": ") {
		text += ": " + abridge(OneLine(in.Cause.Text)) // another of its conditions says why
	}
	if utf8.RuneCountInString(text) > longestTitle && isStatement(phrase) {
		text = abridgeStatement(text, abridge(in.Cause.Text), set.ErrorWords.Framing)
	}
	return cutToFit(text)
}

// causeIn is the blank for the cause as a phrase has it, which may ask for the first.
func causeIn(p *rules.Phrase) rules.Word {
	for _, part := range p.Parts {
		if i := slices.IndexFunc(part.Words, func(w rules.Word) bool { return w.Name == rules.ValueCause }); i >= 0 {
			return part.Words[i]
		}
	}
	return rules.Word{Name: rules.ValueCause}
}

// isStatement reports whether a title has no words of its own.
func isStatement(p *rules.Phrase) bool {
	words := p.Parts[0].Words // text, a blank, and text again
	return len(words) == 3 && words[0].Text+words[2].Text == "" && len(p.Parts) == 2 && len(p.Parts[1].Words) == 1
}

// asidesOf tells of the troubles that an incident has absorbed, unless it is about many things at once or has quoted them already.
func asidesOf(at *matching.Cursor, in *incident.Incident) (text string) {
	workloadOf := func(v *interval.Interval) string { return at.NamesOf(at.Index.Header(v.FirstRow())).Workload }
	if !in.All(func(v *interval.Interval) bool { return workloadOf(v) == workloadOf(in.Intervals[0]) }) {
		return ""
	}
	var order []*rules.Finding
	covered := map[*rules.Finding][]*interval.Interval{}
	for _, v := range in.Intervals {
		for _, c := range v.Covers {
			order, covered[c.Rule] = append(order, c.Rule), append(covered[c.Rule], c)
		}
	}
	for _, rule := range matching.Distinct(order) {
		if rule.Aside == nil || in.Cause.Point != "" && (rule.Aside.Has(rules.ValueCause) || !in.Cause.Traced) {
			continue
		}
		about := Subject{Values: rule.Values, Matches: interval.MatchesOf(covered[rule])}
		for _, v := range covered[rule] {
			about.Times += v.Times
		}
		if aside := Fill(at, rule.Aside, about); aside != "" {
			text += "; " + aside
		}
	}
	return text
}

// noteOf says in brackets what puts an incident in perspective.
func noteOf(in *incident.Incident) string {
	var note string
	switch v := in.Latest(); {
	case v.Suppression != nil && in.All(func(other *interval.Interval) bool { return other.Suppression == v.Suppression }):
		note = v.Suppression.Says
	case v.Follows != nil && in.CausedBy != nil && in.CausedBy.Rule == v.Follows.Rule && v.Follows.Rule.Says != "":
		note = v.Follows.Rule.Says
	case in.Expected != "":
		note = in.Expected
	case in.All(func(v *interval.Interval) bool { return v.Deleted }) && v.Pod >= 0 && in.Rule.ByPod:
		note = "until the pod was deleted"
	}
	if note == "" {
		return ""
	}
	return " (" + note + ")"
}
