package overview

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/objects"
	"braid/ui/internal/widgets/verdict"
)

// labelWidth holds "Operators".
const labelWidth = 11

// stateOf selects the state records of objects of a kind.
func stateOf(kind string) model.Query { return model.Term(model.KeyComponent, "state/"+kind) }

var isState = model.Term(model.KeyIs, "state")

func (o *Screen) records(caption string, q model.Query, at time.Time) func() {
	return func() { o.s.DrillDownAt(caption, q, at) }
}

func (o *Screen) addVerdict() {
	s, d := o.s, &o.s.Diagnosis
	status := d.Status
	e := entry{key: "verdict", detail: "Enter shows on the timeline what the objects say.", open: o.records("What the objects say", isState, time.Time{}), draw: func(l *paint.Line) {
		verdict.Draw(l.Space(1), status)
		if verdict.Known(status) && !status.CollectedAt.IsZero() {
			l.Add(paint.Plain, ", ")
			if status.Estimated {
				l.Add(paint.Plain, "at about ")
			}
			l.Add(paint.Plain, s.Clock.Format(status.CollectedAt, time.DateTime+" MST"))
		}
	}}
	switch {
	case !verdict.Known(status):
		e.open, e.hint, e.detail = func() { s.SwitchTab(screen.SourcesTab) }, "sources", "Enter shows what became of each file."
	case len(status.Problems) > 0:
		e.open = o.records("What was unhealthy", model.And(isState, model.Term(model.KeyMinSeverity, model.Error.String())), time.Time{})
	}
	o.entries = append(o.entries, e)
	o.addText(status.Summary)

	o.entries = append(o.entries, entry{key: "findings", hint: "findings", detail: "Enter lists the findings.",
		open: func() { s.SwitchTab(screen.FindingsTab) }, draw: func(l *paint.Line) { verdict.DrawFindings(l.Space(1), d) }})
	o.addText(d.Summary)
}

// addText adds the start of a text, so that prose does not push the facts off a short screen.
func (o *Screen) addText(text string) {
	if text == "" {
		return
	}
	whole, width := paint.NewText(paint.Plain, text), o.width-5
	lines := whole.Wrap(width, math.MaxInt)
	if most := max(2, o.height/8); len(lines) > most && !o.whole {
		lines, o.abridged = whole.Wrap(width, most), true
	}
	for _, line := range lines {
		o.entries = append(o.entries, entry{draw: func(l *paint.Line) { l.Space(3).Text(line) }})
	}
}

// fact is a part of a line about the cluster.
type fact struct {
	style paint.Style
	text  string
}

// addFact adds a line about the objects of a kind. It leads to their state records, or to their list where they have none.
func (o *Screen) addFact(label, kind string, parts ...fact) {
	parts = slices.DeleteFunc(parts, func(f fact) bool { return f.text == "" })
	if len(parts) == 0 {
		return
	}
	var texts []string
	for _, part := range parts {
		texts = append(texts, part.text)
	}
	list := func() { o.s.Push(objects.List(o.s, kind, analyze.ObjectFilter{Kinds: kind})) }
	open, hint := list, "list"
	if o.s.View.StateKinds[kind] {
		open, hint = o.records("State: "+label, stateOf(kind), time.Time{}), ""
	}
	o.entries = append(o.entries, entry{key: label, detail: figure.Join(texts...), open: open, hint: hint, object: list, draw: func(l *paint.Line) {
		l.Space(1).Cell(paint.Faint, label, labelWidth)
		for i, part := range parts {
			if i > 0 {
				l.Add(paint.Faint, " · ")
			}
			l.Add(part.style, part.text)
		}
	}})
}

func (o *Screen) addFacts() {
	status := o.s.Diagnosis.Status
	o.addHeading("Cluster")
	heading := len(o.entries) - 1
	version := []fact{{paint.Plain, status.Version}, {paint.Plain, status.Platform}}
	versionKind := "Node"
	if len(status.Phases) > 0 {
		version, versionKind = append(version, o.phaseFact(status.Phases[len(status.Phases)-1])), "ClusterVersion"
	}
	o.addFact("Version", versionKind, version...)
	o.addFact("Nodes", "Node", o.nodeFacts(status.Nodes)...)
	o.addFact("Operators", "ClusterOperator", operatorFacts(status.Operators)...)
	o.addFact("Pods", "Pod", podFacts(status.Pods)...)
	o.addFact("etcd", "EtcdMember", o.etcdFacts(status.Etcd)...)
	if len(o.entries) == heading+1 {
		o.entries = o.entries[:heading]
	}
}

func (o *Screen) phaseFact(p analyze.Phase) fact {
	if p.Last.IsZero() {
		return fact{paint.Yellow, p.Kind + " to " + p.Version + " unfinished, since " + o.s.When(p.First)}
	}
	return fact{paint.Plain, p.Kind + " " + o.s.Between(p.First, p.Last)}
}

// named is "Degraded: dns, ingress", or nothing where there are no names.
func named(style paint.Style, state string, names []string) fact {
	if len(names) == 0 {
		return fact{}
	}
	return fact{style, state + ": " + strings.Join(names, ", ")}
}

func (o *Screen) nodeFacts(nodes []analyze.NodeStatus) []fact {
	if len(nodes) == 0 {
		return nil
	}
	var notReady, unknown []string
	roles := map[string]int{}
	for _, n := range nodes {
		if name := o.s.View.NodeName(n.Node); n.Ready == nil {
			unknown = append(unknown, name)
		} else if !*n.Ready {
			notReady = append(notReady, name)
		}
		roles[strings.Join(n.Roles, "+")]++
	}
	roleless := roles[""]
	delete(roles, "")
	var byRole []string
	for _, role := range slices.Sorted(maps.Keys(roles)) {
		byRole = append(byRole, figure.Count(roles[role])+" "+role)
	}
	if roleless > 0 && len(byRole) > 0 {
		byRole = append(byRole, figure.Count(roleless)+" with no role")
	}
	return []fact{{paint.Plain, fmt.Sprintf("%d of %d Ready", len(nodes)-len(notReady)-len(unknown), len(nodes))},
		named(paint.Trouble, "not ready", notReady), named(paint.Yellow, "not known", unknown), {paint.Faint, strings.Join(byRole, ", ")}}
}

func operatorFacts(operators []analyze.OperatorStatus) []fact {
	if len(operators) == 0 {
		return nil
	}
	is := func(condition *bool, want bool) bool { return condition != nil && *condition == want }
	var unavailable, degraded, progressing []string
	available := 0
	for _, op := range operators {
		if is(op.Available, true) {
			available++
		}
		if is(op.Available, false) {
			unavailable = append(unavailable, op.Name)
		}
		if is(op.Degraded, true) {
			degraded = append(degraded, op.Name)
		}
		if is(op.Progressing, true) {
			progressing = append(progressing, op.Name)
		}
	}
	return []fact{{paint.Plain, fmt.Sprintf("%d of %d available", available, len(operators))},
		named(paint.Trouble, "unavailable", unavailable), named(paint.Trouble, "Degraded", degraded), named(paint.Yellow, "Progressing", progressing)}
}

func podFacts(byPhase map[string]int) (facts []fact) {
	phases := slices.Sorted(maps.Keys(byPhase))
	slices.SortStableFunc(phases, func(a, b string) int { return byPhase[b] - byPhase[a] })
	for _, phase := range phases {
		facts = append(facts, fact{paint.Plain, figure.Count(byPhase[phase]) + " " + cmp.Or(phase, "with no phase")})
	}
	return facts
}

func (o *Screen) etcdFacts(etcd *analyze.Etcd) []fact {
	if etcd == nil {
		return nil
	}
	var leaders, unhealthy []string
	var largest int64
	for _, m := range etcd.Members {
		if m.Leader {
			leaders = append(leaders, o.s.View.NodeName(m.Name))
		}
		if m.Healthy != nil && !*m.Healthy {
			unhealthy = append(unhealthy, o.s.View.NodeName(m.Name))
		}
		largest = max(largest, m.DBSize)
	}
	facts := []fact{{paint.Plain, figure.Plural(len(etcd.Members), "member")},
		named(paint.Trouble, "unhealthy", unhealthy), named(paint.Trouble, "alarms", etcd.Alarms), named(paint.Plain, "leader", leaders)}
	if etcd.Term > 0 {
		facts = append(facts, fact{paint.Plain, fmt.Sprint("term ", etcd.Term)})
	}
	if largest > 0 {
		facts = append(facts, fact{paint.Plain, "database " + figure.Bytes(largest)})
	}
	return facts
}
