package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
)

// Stats counts the records. The limit applies to the table of components.
func Stats(sel *index.Selection, limit Limit) Result {
	s := &stats{Records: sel.Len(), span: newSpan(sel.Span()), nodes: sel.Groups(index.ByNode), components: sel.Groups(index.ByComponent)}
	for _, g := range s.nodes {
		for severity, n := range g.Severities {
			s.Severities[severity] += n
		}
	}
	s.Nodes, s.Components = recordsByName(s.nodes), recordsByName(s.components)
	slices.SortStableFunc(s.components, func(a, b index.Group) int { return b.Records - a.Records })
	s.components = s.components[:limit.of(len(s.components))]
	return s
}

type stats struct {
	envelope
	Records int `json:"records"`
	span
	Severities severityCounts `json:"severities"`
	Nodes      map[string]int `json:"nodes"`
	Components map[string]int `json:"components"`

	nodes, components []index.Group
}

func recordsByName(groups []index.Group) map[string]int {
	counts := map[string]int{}
	for _, g := range groups {
		counts[g.Name] = g.Records
	}
	return counts
}

func (s *stats) print(p *page) {
	title := figure.Plural(s.Records, "record")
	if s.Records < p.ix.Len() {
		title += " of " + figure.Count(p.ix.Len())
	}
	if !s.First.IsZero() {
		title += fmt.Sprintf(", %s to %s UTC (%s)", s.First.Format(time.DateTime), s.Last.Format(lastLayout(p)), figure.Duration(s.Last.Sub(s.First.Time)))
	}
	p.paragraph(bold, "", title)
	if s.Records == 0 {
		return
	}
	var levels []string
	for severity, n := range slices.Backward(s.Severities[:]) {
		if n > 0 {
			levels = append(levels, figure.Count(n)+" "+model.Severity(severity).String())
		}
	}
	p.paragraph(normal, "", figure.Join(levels...))
	if len(p.ix.Nodes()) > 0 {
		p.line(normal, "")
		p.groups("NODE", s.nodes, p.node)
	}
	p.line(normal, "")
	p.groups("COMPONENT", s.components, func(name string) string { return cmp.Or(name, "-") })
	if more := len(s.Components) - len(s.components); more > 0 {
		p.line(faint, fmt.Sprintf("and %s more (--limit 0 lists all)", figure.Count(more)))
	}
}

func lastLayout(p *page) string {
	if p.inOneDay() {
		return time.TimeOnly
	}
	return time.DateTime
}

func (p *page) groups(title string, groups []index.Group, name func(string) string) {
	var rows [][]string
	for _, g := range groups {
		rows = append(rows, []string{name(g.Name), figure.Count(g.Records), figure.Count(g.Severities[model.Warning]),
			figure.Count(severityCounts(g.Severities).errors()), p.clock(g.First), p.clock(g.Last)})
	}
	p.table([]column{
		{title: title, shorten: termtext.Truncate},
		{title: "RECORDS", right: true}, {title: "WARNINGS", right: true}, {title: "ERRORS", right: true},
		{title: "FIRST"}, {title: "LAST"},
	}, rows)
}
