package report

import (
	"context"
	"fmt"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model/figure"
)

// peers is nodes that were compared among themselves.
type peers struct {
	Role   string   `json:"role"`
	Nodes  []string `json:"nodes"`
	Window window   `json:"window"`
}

type skew struct {
	Node    string  `json:"node"`
	Shift   string  `json:"shift"` // as --shift takes it
	Seconds float64 `json:"seconds"`
	Summary string  `json:"summary"`
	Source  string  `json:"source"`
	Line    int     `json:"line"`
}

// CompareNodes lists what sets the nodes of sel apart, and which of their clocks are off.
func CompareNodes(ctx context.Context, sel *index.Selection, c analyze.Comparison, limit Limit) (Result, error) {
	var differences []difference
	for _, d := range c.Differences[:limit.of(len(c.Differences))] {
		differences = append(differences, difference{Pattern: d.ID, shape: newShape(d.Pattern), Summary: d.Summary, Query: d.Query.String(), Role: d.Role})
	}
	s := newComparison(c.Nodes, differences, limit)
	s.total, s.Window = len(c.Differences), &window{newSpan(c.First, c.Last), c.Window == analyze.SharedWindow}
	s.Peers, s.Skews = []peers{}, []skew{}
	for _, p := range c.Peers {
		s.Peers = append(s.Peers, peers{p.Role, p.Nodes, window{newSpan(p.First, p.Last), p.Window == analyze.SharedWindow}})
	}
	roles := analyze.Roles(sel.Index())
	for i, node := range s.Nodes {
		s.Nodes[i].Role = roles[node.Node]
	}
	s.left = c.Uncompared()
	skews, err := analyze.Skews(ctx, sel.Index())
	for _, found := range skews {
		record, _ := sel.Index().Record(found.Row) // its place is known even if its file has shrunk
		s.Skews = append(s.Skews, skew{found.Node, found.Shift.String(), found.Shift.By.Seconds(), found.Summary, record.Source, record.Line})
	}
	return s, err
}

// printPeers says who was compared with whom, over what time, and on what clocks.
func (s *comparison) printPeers(p *page) {
	const mostSkews = 5
	for _, found := range s.Skews[:min(len(s.Skews), mostSkews)] {
		p.paragraph(yellow, "", found.Summary+". To correct it: --shift "+found.Shift)
	}
	if more := len(s.Skews) - mostSkews; more > 0 {
		p.paragraph(yellow, "", fmt.Sprintf("The clocks of %s are off too; --json lists them.", figure.Plural(more, "more node")))
	}
	if len(s.left) > 0 {
		names := make([]string, len(s.left))
		for i, node := range s.left {
			names[i] = p.node(node)
		}
		p.paragraph(normal, "", "Not compared, for want of logs or of another such node (--across-roles): "+strings.Join(names, ", "))
	}
	for _, set := range s.Peers {
		who := figure.Plural(len(set.Nodes), strings.TrimSpace(set.Role+" node"))
		if set.Window.Shared {
			p.paragraph(bold, "", who+" are compared while every one logged, "+p.between(set.Window.span))
		} else {
			p.paragraph(bold, "", who+" are compared over the whole span, "+p.between(set.Window.span))
		}
	}
}

// among names the role of a difference, where there are several.
func (s *comparison) among(d difference) string {
	if len(s.Peers) < 2 {
		return ""
	}
	return "among " + d.Role + " nodes"
}
