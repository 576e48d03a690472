package report

import (
	"context"
	"fmt"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model/figure"
)

// Findings says what happened, most important first.
func Findings(ctx context.Context, rules *analyze.Rules, sel *index.Selection, limit Limit) (Result, error) {
	found, err := rules.Findings(ctx, sel)
	s := &findings{Findings: []finding{}, total: len(found)}
	for _, f := range found[:limit.of(len(found))] {
		var recovered *bool
		if f.Recovery != analyze.RecoveryUnknown {
			recovered = new(f.Recovery == analyze.Recovered)
		}
		s.Findings = append(s.Findings, finding{f.Rule, f.Title, f.Impact.String(), newSpan(f.First, f.Last),
			list(f.Nodes), list(f.Pods), recovered, instant{f.RecoveredAt}, f.Query.String(), f.Records, f.Advice})
	}
	return s, err
}

type findings struct {
	envelope
	Findings []finding `json:"findings"`
	total    int
}

type finding struct {
	Rule   string `json:"rule"`
	Title  string `json:"title"`
	Impact string `json:"impact"`
	span
	Nodes       []string `json:"nodes"`
	Pods        []string `json:"pods"`
	Recovered   *bool    `json:"recovered"`
	RecoveredAt instant  `json:"recovered_at"`
	Query       string   `json:"query"`
	Records     int      `json:"records"`
	Advice      string   `json:"advice"`
}

func (s *findings) print(p *page) {
	const indent = "    "
	for i, f := range s.Findings {
		if i > 0 {
			p.line(normal, "")
		}
		p.paragraph(bold, fmt.Sprintf("%2d. ", i+1), f.Title)
		state, emphasis := "", normal
		if f.Recovered != nil && *f.Recovered {
			state = "recovered at " + p.clock(f.RecoveredAt.Time)
		} else if f.Recovered != nil {
			state, emphasis = "NOT RECOVERED", red
		}
		p.paragraph(emphasis, indent, figure.Join(p.between(f.span), state, f.Impact, figure.Plural(f.Records, "record")))
		var nodes []string
		for _, node := range f.Nodes {
			nodes = append(nodes, p.node(node))
		}
		if where := figure.Join(firstFew(nodes, 6), firstFew(f.Pods, 2)); where != "" {
			p.paragraph(normal, indent, where)
		}
		if f.Advice != "" {
			p.paragraph(faint, indent, strings.Join(strings.Fields(f.Advice), " "))
		}
		p.line(faint, indent+"query: "+f.Query)
	}
	p.footer(len(s.Findings), s.total, "finding")
}

func firstFew(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
