package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"braid/model/figure"
	"braid/model/termtext"
)

var verdictStyles = map[string]style{"degraded": red, "healthy": bold, "unknown": yellow}

func (s *status) print(p *page) {
	if !s.CollectedAt.IsZero() { // so that times of the day of collection are short
		p.first, p.last = s.CollectedAt.Time, s.CollectedAt.Time
	}
	p.line(verdictStyles[s.Verdict], strings.ToUpper(s.Verdict[:1])+s.Verdict[1:])
	p.paragraph(normal, "", s.Summary)
	s.printFacts(p)
	s.printChanges(p)
	p.problems("Unhealthy", red, s.Problems)
	p.printRest(s.allProblems - len(s.Problems))
	p.problems("Not ready yet", yellow, s.Waiting)
	s.printOperators(p)
	s.printAlerts(p)
	if len(s.Gaps) > 0 {
		p.heading("What the bundle does not cover")
	}
	for _, g := range s.Gaps {
		p.excerpt(normal, "  ", g.What+": "+g.Reason, 4)
	}
}

func (p *page) heading(text string) {
	p.line(normal, "")
	p.line(bold, text)
}

func (s *status) printFacts(p *page) {
	facts := [][2]string{{"Version", figure.Join(s.Version, s.Platform)}, {"Collected", s.collected()}}
	const recentPhases = 3
	for _, ph := range s.Phases[max(len(s.Phases)-recentPhases, 0):] {
		when := p.between(ph.span)
		if ph.Last.IsZero() {
			when = "since " + p.clock(ph.First.Time) + ", not finished"
		}
		facts = append(facts, [2]string{strings.ToUpper(ph.Kind[:1]) + ph.Kind[1:], figure.Join(ph.Version, when)})
	}
	facts = append(facts, [2]string{"Nodes", s.nodeCounts()}, [2]string{"Pods", describeCounts(s.Pods)}, [2]string{"etcd", s.Etcd.describe(p)})
	facts = slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
	if len(facts) > 0 {
		p.line(normal, "")
	}
	for _, fact := range facts {
		p.paragraph(normal, fmt.Sprintf("%-11s", fact[0]), fact[1])
	}
}

func (s *status) collected() string {
	switch {
	case s.CollectedAt.IsZero():
		return ""
	case s.Estimated:
		return s.CollectedAt.Format(time.DateTime) + " UTC (inferred: no file states it)"
	}
	return s.CollectedAt.Format(time.DateTime) + " UTC"
}

func (s *status) nodeCounts() string {
	statuses, roles := map[string]int{}, map[string]int{}
	for _, n := range s.Nodes {
		if statuses[n.Status]++; len(n.Roles) > 0 {
			roles[strings.Join(n.Roles, "+")]++
		}
	}
	return figure.Join(describeCounts(statuses), describeCounts(roles))
}

// describeCounts is "223 Running, 2 Pending", the most first.
func describeCounts(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return strings.Join(convert(names, func(name string) string { return figure.Count(counts[name]) + " " + name }), ", ")
}

func (e *etcd) describe(p *page) string {
	if e == nil {
		return ""
	}
	members, healthy, size := figure.Plural(len(e.Members), "member"), 0, int64(0)
	for _, m := range e.Members {
		if size = max(size, m.DBSize); m.Healthy != nil && *m.Healthy {
			healthy++
		}
	}
	parts := []string{members}
	if e.Term > 0 {
		parts = []string{fmt.Sprintf("%s, %d healthy", members, healthy), "leader " + p.node(e.Leader), fmt.Sprintf("term %d", e.Term), figure.Bytes(size)}
	}
	if len(e.Alarms) > 0 {
		parts = append(parts, "alarm "+strings.Join(e.Alarms, ", "))
	}
	return figure.Join(parts...)
}

func (p *page) problems(heading string, s style, problems []problem) {
	const mostLines = 4
	if len(problems) > 0 {
		p.heading(heading)
	}
	for _, problem := range problems {
		since := ""
		if !problem.Since.IsZero() {
			since = "since " + p.clock(problem.Since.Time)
		}
		p.paragraph(s, "  ", figure.Join(problem.label()+problem.Kind+" "+strings.TrimPrefix(problem.Namespace+"/"+problem.Name, "/"), problem.Reason, since))
		p.excerpt(normal, "      ", strings.Join(strings.Fields(problem.Message), " "), mostLines)
	}
}

// printOperators lists those that are at work. The unhealthy ones are among the problems.
func (s *status) printOperators(p *page) {
	is := func(condition *bool) bool { return condition != nil && *condition }
	busy := slices.DeleteFunc(slices.Clone(s.Operators), func(o operatorStatus) bool { return !is(o.Progressing) || is(o.Degraded) || !is(o.Available) })
	if len(busy) > 0 {
		p.heading("Operators that are progressing")
	}
	for _, o := range busy {
		p.excerpt(yellow, "  ", o.Name+": "+strings.Join(strings.Fields(o.Message), " "), 2)
	}
}

func (s *status) printAlerts(p *page) {
	if len(s.Alerts) == 0 {
		return
	}
	p.heading("Alerts")
	var rows [][]string
	var times []int
	for _, a := range s.Alerts {
		last := len(rows) - 1
		if last < 0 || rows[last][0] != "  "+a.State || rows[last][3] != a.Name {
			rows, times = append(rows, []string{"  " + a.State, a.Severity, p.clock(a.Since.Time), a.Name}), append(times, 0)
		}
		times[len(times)-1]++
	}
	for i, n := range times {
		if n > 1 {
			rows[i][3] += fmt.Sprintf(" (%d)", n)
		}
	}
	p.table([]column{{title: "  STATE"}, {title: "SEVERITY"}, {title: "SINCE"}, {title: "ALERT", shorten: termtext.Truncate}}, rows)
}
