package analyze

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/index"
)

// Step is one thing that happened to a pod. Repeats are folded into one step.
type Step struct {
	Kind       string // "added", "mounted", "started", "probe-failing", "ready", "killed", "exited", "removed", ...
	Text       string // a full phrase, such as "container etcd exited with code 137"
	Trouble    bool   // it is not part of a healthy life
	Time, Last time.Time
	Count      int
	Row        index.Row // its first record
}

// The kinds of step that the code relies on.
const kindAdded, kindStarted, kindKilled, kindExited = "added", "started", "killed", "exited"

// stepRun is a step before it is put into words.
type stepRun struct {
	rule  *stepRule
	rows  []index.Row
	times int
}

// Story tells the life of a pod, given as an index into Index.Pods, in time order.
func (r *Rules) Story(ctx context.Context, ix *index.Index, pod int) ([]Step, error) {
	if pod < 0 || pod >= len(ix.Pods()) {
		return nil, fmt.Errorf("there is no pod number %d", pod)
	}
	s := newSession(ctx, ix)
	signals := []*signal{r.signal(signalContainerCreated), r.signal(signalSandboxCreated), r.signal(signalContainerStarted), r.signal(signalStartReported)}
	for _, step := range r.steps {
		signals = append(signals, step.during.rules...)
	}
	signals = distinct(signals)
	hits, err := s.scan(s.selection(ix.Pods()[pod].Query()), append(conditionsOf(r.steps), conditionsOf(signals)...))
	if err != nil {
		return nil, err
	}
	times, err := s.timeSignals(signals, hits)
	if err != nil {
		return nil, err
	}
	seen, rules, err := r.sightSteps(s, pod, hits, times)
	if err != nil {
		return nil, err
	}
	at := s.newCursor()
	names := r.containerNames(at, seen, hits)
	if id := r.guessSandbox(at, seen, rules); id != "" && names[id] == "" {
		names[id] = sandboxName
	}
	r.nameByEvents(at, names, hits)
	var steps []Step
	for _, run := range foldSteps(seen, rules) {
		first, last := ix.Header(run.rows[0]).Time, ix.Header(run.rows[len(run.rows)-1]).Time
		about := subject{values: run.rule.values, rows: run.rows, duration: last.Sub(first), times: run.times}
		if id := r.values[valueContainerID].text(at.moveTo(run.rows[0])); id != "" {
			about.known = map[string]string{valueContainer: cmp.Or(names[id], strings.Clone(id))}
		}
		step := Step{run.rule.kind, run.rule.text.fill(at, about), run.rule.trouble, first, last, run.times, run.rows[0]}
		if step.Kind == kindStarted && about.known[valueContainer] == sandboxName {
			step.Kind, step.Text = "sandbox", "sandbox started"
		}
		steps = append(steps, step)
	}
	return steps, s.failure()
}

// sightSteps gives each record to the first step that matches it. Events fill in the kinds of
// step that no log shows.
func (r *Rules) sightSteps(s *session, pod int, hits hitsByCondition, times signalTimes) ([]sighting, map[index.Row]*stepRule, error) {
	var all []sighting
	rules, logged := map[index.Row]*stepRule{}, map[string]bool{}
	for _, step := range r.steps {
		seen, err := s.sight(hits[step.match], func(at *cursor, seen *sighting) bool {
			// A line about another pod may mention this one; a line that lists several is about each.
			_, listsPods := at.record().Field("pods")
			if rules[seen.row] != nil || seen.pod != pod && !listsPods || at.isAboutMirror() || !times.allow(at, step.during.rules) {
				return false
			}
			if seen.per = step.key(at, step.per); seen.isEvent {
				seen.weight = eventCount(at.record())
			}
			return true
		})
		if err != nil {
			return nil, nil, err
		}
		for _, one := range seen {
			rules[one.row], logged[step.kind] = step, logged[step.kind] || !one.isEvent
		}
		all = append(all, seen...)
	}
	all = slices.DeleteFunc(all, func(one sighting) bool { return one.isEvent && logged[rules[one.row].kind] })
	slices.SortFunc(all, func(a, b sighting) int { return cmp.Compare(a.row, b.row) })
	return all, rules, nil
}

// foldSteps joins a step to its like, unless the pod's life has moved on in between.
func foldSteps(seen []sighting, rules map[index.Row]*stepRule) (runs []*stepRun) {
	type likeness struct {
		rule *stepRule
		per  string
	}
	open := map[likeness]*stepRun{}
	for _, one := range seen {
		key := likeness{rules[one.row], one.per}
		run := open[key]
		if run == nil {
			if !key.rule.repeats {
				open = map[likeness]*stepRun{}
			}
			run = &stepRun{rule: key.rule}
			open[key], runs = run, append(runs, run)
		}
		run.rows, run.times = append(run.rows, one.row), run.times+one.weight
	}
	return runs
}
