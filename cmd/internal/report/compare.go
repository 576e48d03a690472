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
	Peers       []peers      `json:"peers,omitzero"`
	Skews       []skew       `json:"skews,omitzero"`
	Baseline    string       `json:"baseline,omitempty"`
	Differences []difference `json:"differences"`

	groups []index.Group
	left   []string // the nodes that were not compared
	total  int
}

type coverage struct {
	Node string `json:"node"`
	span
	Records    int            `json:"records"`
	Severities severityCounts `json:"severities"`
	Role       string         `json:"role,omitempty"`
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
	Role    string `json:"role,omitempty"`

	Change        analyze.ChangeKind `json:"change,omitempty"`
	BaselineCount *int               `json:"baseline_count,omitempty"`
}

func newComparison(nodes []index.Group, differences []difference, limit Limit) *comparison {
	s := &comparison{Nodes: []coverage{}, Differences: list(differences[:limit.of(len(differences))]), groups: nodes, total: len(differences)}
	for _, g := range nodes {
		s.Nodes = append(s.Nodes, coverage{Node: g.Name, span: newSpan(g.First, g.Last), Records: g.Records, Severities: g.Severities})
	}
	return s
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
	default:
		s.printPeers(p)
	}
	for _, d := range s.Differences {
		d.printHeading(p)
		p.paragraph(normal, patternIndent, figure.Join(d.Summary, s.among(d), d.Component))
		p.paragraph(faint, patternIndent, figure.Join("pattern:"+d.Pattern, p.nodeCounts(d.Nodes)))
	}
	p.footer(len(s.Differences), s.total, "difference")
}
