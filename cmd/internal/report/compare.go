package report

import (
	"context"
	"fmt"

	"braid/index"
	"braid/index/analyze"
	"braid/model/figure"
)

type comparison struct {
	envelope
	Nodes       []coverage   `json:"nodes"`
	Window      *window      `json:"window,omitempty"`
	Baseline    string       `json:"baseline,omitempty"`
	Differences []difference `json:"differences"`

	groups []index.Group
	total  int
}

type coverage struct {
	Node string `json:"node"`
	span
	Records    int            `json:"records"`
	Severities severityCounts `json:"severities"`
}

type window struct {
	span
	Shared bool `json:"shared"`
}

type difference struct {
	Pattern string `json:"pattern"`
	shape
	Summary string `json:"summary"`
	Query   string `json:"query,omitempty"`

	Change        analyze.ChangeKind `json:"change,omitempty"`
	BaselineCount *int               `json:"baseline_count,omitempty"`
}

func newComparison(nodes []index.Group, differences []difference, limit Limit) *comparison {
	s := &comparison{Nodes: []coverage{}, Differences: list(differences[:limit.of(len(differences))]), groups: nodes, total: len(differences)}
	for _, g := range nodes {
		s.Nodes = append(s.Nodes, coverage{g.Name, newSpan(g.First, g.Last), g.Records, g.Severities})
	}
	return s
}

// CompareNodes lists what sets the nodes apart.
func CompareNodes(ctx context.Context, rules *analyze.Rules, sel *index.Selection, over analyze.Window, limit Limit) (Result, error) {
	c, err := rules.CompareNodes(ctx, sel, over)
	var differences []difference
	for _, d := range c.Differences {
		differences = append(differences, difference{Pattern: d.ID, shape: newShape(d.Pattern), Summary: d.Summary, Query: d.Query.String()})
	}
	s := newComparison(c.Nodes, differences, limit)
	s.Window = &window{newSpan(c.First, c.Last), c.Window == analyze.SharedWindow}
	return s, err
}

// CompareBaseline lists what sets a bundle apart from the healthy one at path.
func CompareBaseline(ctx context.Context, rules *analyze.Rules, path string, good, bad *index.Selection, limit Limit) (Result, error) {
	changes, err := rules.CompareBaseline(ctx, good, bad)
	var differences []difference
	for _, c := range changes {
		text := string(c.Kind)
		switch c.Kind {
		case analyze.ChangeMore:
			text = fmt.Sprintf("%.0f times as frequent; the baseline has %s", c.Factor, figure.Count(c.Baseline))
		case analyze.ChangeGone:
			text = "gone; the baseline has " + figure.Count(c.Baseline)
		}
		differences = append(differences, difference{Pattern: c.ID, shape: newShape(c.Pattern), Summary: text, Change: c.Kind, BaselineCount: &c.Baseline})
	}
	s := newComparison(bad.Groups(index.ByNode), differences, limit)
	s.Baseline = path
	return s, err
}

func (s *comparison) print(p *page) {
	if len(s.groups) > 0 {
		p.groups("NODE", s.groups, p.node)
		p.line(normal, "")
	}
	switch {
	case s.Window == nil:
		p.paragraph(bold, "", "Against "+s.Baseline+":")
	case len(s.groups) < 2:
		p.paragraph(normal, "", "There are not two nodes to compare. To compare with a healthy bundle, use --baseline.")
		return
	case s.Window.Shared:
		p.paragraph(bold, "", "Rates are compared while every node logged, "+p.between(s.Window.span)+":")
	default:
		p.paragraph(bold, "", "Over the whole span, "+p.between(s.Window.span)+":")
	}
	for _, d := range s.Differences {
		d.printHeading(p)
		p.paragraph(normal, patternIndent, figure.Join(d.Summary, d.Component))
		p.paragraph(faint, patternIndent, figure.Join("pattern:"+d.Pattern, p.nodeCounts(d.Nodes)))
	}
	p.footer(len(s.Differences), s.total, "difference")
}
