// Package cause goes down from each incident to the deepest reason that the bundle gives,
// and makes it a symptom of the incident that explains it, if one does.
package cause

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/objects/catalog"
	"braid/model"
)

// tracers are the ways to look for a deeper cause, by a rule's trace. Each refines in.Cause.
var tracers = map[string]func(tracer){
	rules.TraceCrash:      tracer.crash,
	rules.TraceProbe:      tracer.probe,
	rules.TraceScheduling: tracer.scheduling,
	rules.TraceNode:       tracer.node,
	rules.TraceUnit:       tracer.unit,
	rules.TracePassage:    tracer.passage,
}

// tracer follows one incident, from its latest interval.
type tracer struct {
	at        *matching.Cursor
	set       *rules.Set
	in        *incident.Incident
	latest    *interval.Interval
	onlyCrash bool // no other container is failing
}

// Explain sets the Cause and the CausedBy of each incident.
func Explain(s *matching.Session, set *rules.Set, incidents []*incident.Incident) error {
	crashes := 0
	for _, in := range incidents {
		if in.Rule.Trace == rules.TraceCrash && in.Ongoing() {
			crashes++
		}
	}
	err := s.Each(len(incidents), func(at *matching.Cursor, i int) {
		in := incidents[i]
		if in.Rule.Detect != "" || in.Rest != nil || !in.Rule.ByPod && in.Rule.Impact == rules.Context {
			return
		}
		t := tracer{at, set, in, in.Latest(), crashes == 1 && in.Ongoing()}
		if in.Rule.Trace != rules.TraceCrash { // an exit or a back-off says nothing of why
			in.Cause.Text = t.ownCause()
		}
		if in.Rule.Fallback && in.Rule.Values[rules.ValueCause] == set.Values[rules.ValueCause] {
			in.Cause.Point = in.Cause.Text // with no rule to say what failed, the record must
		}
		if in.Rule.Fallback && in.All((*interval.Interval).IsWeak) {
			t.passage()
		}
		if trace := tracers[in.Rule.Trace]; trace != nil && in.IsOneThing() {
			trace(t)
		}
		t.blame()
	})
	if err != nil {
		return err
	}
	link(s.NewCursor(), set, incidents)
	return s.Err()
}

// blame notes whether a pod says only that another program did not answer, and follows it there.
func (t tracer) blame() {
	said := t.in.Cause.Text
	if !t.in.Ongoing() || t.in.Impact == rules.Context || t.in.Impact == rules.Cluster {
		return
	}
	if len(t.in.Cause.Rows) == 0 && !t.in.Cause.Traced { // a termination message is traced, but is no record
		if !t.at.At(t.latest.LastRow()).Header().OwnLog {
			return
		}
		said = complaint.Of(t.at, t.set)
	}
	if t.set.ErrorWords.Unreachable.Match(said) {
		t.in.Cause.Blames = said
		t.peer(said)
	}
}

// passage reads an error that was logged once, or last, with the records around it.
func (t tracer) passage() {
	row := t.latest.LastRow()
	if t.at.Index.Header(row).Kind != model.KindLog {
		return
	}
	if p := complaint.Around(t.at, t.set, row); p.Text != complaint.Of(t.at.At(row), t.set) {
		t.in.Cause.Text, t.in.Cause.Point = p.Text, p.Point
		if p.Row != row {
			t.in.Cause.Rows = []index.Row{p.Row}
		}
	}
}

// ownCause quotes the incident's own records: the commonest text from the best source of the rule's value for a cause.
func (t tracer) ownCause() string {
	const sample = 100
	v, matches := t.in.Rule.Values[rules.ValueCause], t.latest.Matches
	if !t.in.Ongoing() {
		matches = t.in.Matches()
	}
	counts, best, quoted, most := map[string]int{}, math.MaxInt, matches[0].Row, 0
	for i := len(matches) - 1; i >= 0; i -= 1 + len(matches)/sample {
		text, source := t.at.At(matches[i].Row).RankedText(v)
		if text == "" || source > best {
			continue
		}
		if source < best {
			clear(counts)
			best, most = source, 0
		}
		key := t.at.Key(&t.in.Rule.Entry, []string{rules.ValueCause})
		if counts[key]++; counts[key] > most {
			quoted, most = matches[i].Row, counts[key]
		}
	}
	switch t.at.At(quoted); {
	case most == 0:
		return ""
	case v != t.set.Values[rules.ValueCause]:
		return complaint.Clip(t.at.Quote(v))
	case t.at.Header().Kind == model.KindState:
		return complaint.Clip(cmp.Or(t.at.Field("message"), t.at.Record().Text))
	}
	return complaint.Of(t.at, t.set)
}

// object is the collected object that the latest interval is about, or nil.
func (t tracer) object() *catalog.Object {
	for _, s := range t.latest.Subjects {
		if s.Object != nil {
			return s.Object
		}
	}
	return nil
}

// value is the last text that one of the rule's values has in the latest interval.
func (t tracer) value(name string) string {
	const sample = 20
	matches := t.latest.Matches
	for _, m := range slices.Backward(matches[max(0, len(matches)-sample):]) {
		if text := t.at.At(m.Row).Text(t.in.Rule.Values[name]); text != "" {
			return strings.Clone(text)
		}
	}
	return ""
}

// quote makes a program's last words the incident's cause.
func (t tracer) quote(words Words, advice string) {
	t.in.Cause = incident.Cause{Text: words.Text, Point: words.Point, Rows: []index.Row{words.Row}, Advice: advice, Detail: t.in.Cause.Detail, Traced: true}
}
