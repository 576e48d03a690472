// Package story tells a pod's life from the records about it.
package story

import (
	"cmp"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/analyze/internal/wording"
	"braid/index/internal/objects/health"
	"braid/model"
)

// Step is one thing that happened to a pod, as analyze.Step describes it.
type Step struct {
	Kind       string
	Text       string
	Detail     string
	Trouble    bool
	Time, Last time.Time
	Count      int
	Row        index.Row
}

// The kinds of step that the code relies on.
const kindAdded, kindStarted, kindKilled, kindExited, kindBackOff = "added", "started", "killed", "exited", "back-off"

// mention is a record that a step's rule has taken.
type mention struct {
	rule  *rules.Step
	row   index.Row
	time  time.Time
	per   string
	times int
	kind  model.Kind
}

// run is a step before it is put into words.
type run struct {
	rule  *rules.Step
	rows  []index.Row
	times int
}

// teller tells one pod's story.
type teller struct {
	at      *matching.Cursor
	set     *rules.Set
	pod     int
	signals matching.Signals
	status  []health.Container // from the pod's object
	matches map[*rules.Step][]matching.Match
}

// Tell returns the life of a pod, given as an index into Index.Pods, in time order.
func Tell(s *matching.Session, set *rules.Set, pod int) ([]Step, error) {
	t := &teller{at: s.NewCursor(), set: set, pod: pod, signals: matching.Signals{}, matches: map[*rules.Step][]matching.Match{}}
	t.status = containersOf(s, pod)
	var scan matching.Scan
	t.signals.Ask(&scan, set.Signal(rules.SignalContainerCreated), set.Signal(rules.SignalSandboxCreated),
		set.Signal(rules.SignalContainerStarted), set.Signal(rules.SignalStartReported))
	for _, step := range set.Steps {
		scan.Add(step.Match, nil, func(matches []matching.Match) { t.matches[step] = matches })
		t.signals.Ask(&scan, step.During.Rules...)
	}
	if err := scan.Run(s, s.Select(s.Index.Pods()[pod].Query())); err != nil {
		return nil, err
	}
	seen := t.mentions()
	names := t.containerNames(s, seen)
	var steps []Step
	runs := fold(seen)
	for i, r := range runs {
		step := t.word(r, names)
		if step.Kind == kindExited && step.Trouble {
			step.Detail = t.whyItExited(r, names, runs[:i], runs[i+1:])
		}
		steps = append(steps, step)
	}
	return steps, s.Err()
}

// word puts a run into words, given the containers' names by ID.
func (t *teller) word(r *run, names map[string]string) Step {
	first, last := t.at.Index.Header(r.rows[0]).Time, t.at.Index.Header(r.rows[len(r.rows)-1]).Time
	matches := make([]matching.Match, len(r.rows))
	for i, row := range r.rows {
		matches[i] = matching.MatchAt(t.at.Index, row)
	}
	about := wording.Subject{Values: r.rule.Values, Matches: matches, Duration: last.Sub(first), Times: r.times}
	if id := t.idAt(r.rows[0]); id != "" {
		about.Known = map[string]string{rules.ValueContainer: cmp.Or(names[id], id)}
	}
	step := Step{Kind: r.rule.Kind, Text: wording.Fill(t.at, r.rule.Text, about), Trouble: r.rule.Trouble, Time: first, Last: last, Count: r.times, Row: r.rows[0]}
	if step.Kind == kindStarted && about.Known[rules.ValueContainer] == sandboxName {
		step.Kind, step.Text = "sandbox", "sandbox started"
	}
	return step
}

// mentions gives each record to the first step that matches it. Events fill in the kinds of step that no log shows.
func (t *teller) mentions() (all []mention) {
	taken, logged := map[index.Row]bool{}, map[string]bool{}
	for _, step := range t.set.Steps {
		for _, m := range t.matches[step] {
			h := t.at.At(m.Row).Header()
			// A line about another pod may mention this one; a line that lists several is about each.
			_, listsPods := t.at.Record().Field("pods")
			if taken[m.Row] || h.Pod != t.pod && !listsPods || t.at.IsAboutMirror() || !t.signals.Allow(t.at, step.During.Rules) {
				continue
			}
			times, _ := t.at.Repeats()
			all = append(all, mention{step, m.Row, h.Time, t.at.Key(&step.Entry, step.Per), times, h.Kind})
			taken[m.Row], logged[step.Kind] = true, logged[step.Kind] || h.Kind == model.KindLog
		}
	}
	all = slices.DeleteFunc(all, func(m mention) bool { return m.kind != model.KindLog && logged[m.rule.Kind] })
	slices.SortFunc(all, func(a, b mention) int { return cmp.Compare(a.row, b.row) })
	return all
}

// fold joins a step to its like, unless the pod's life has moved on in between.
func fold(seen []mention) (runs []*run) {
	type likeness struct {
		rule *rules.Step
		per  string
	}
	open := map[likeness]*run{}
	for _, m := range seen {
		key := likeness{m.rule, m.per}
		r := open[key]
		if r == nil {
			if !m.rule.Repeats {
				clear(open)
			}
			r = &run{rule: m.rule}
			open[key], runs = r, append(runs, r)
		}
		r.rows, r.times = append(r.rows, m.row), r.times+m.times
	}
	return runs
}
