package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
)

func newCompare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [flags] PATH...",
		Short: "Show what sets the nodes apart, or a bundle from a healthy one",
		Long: `Show each node's coverage and severities, then the patterns that only some nodes
have or that one has far more of, over the time in which all of them logged.

With --baseline, show instead the patterns that are new, much more frequent or
gone against a healthy bundle. Filters apply to both bundles, but for since and
until, which apply only to PATH.`,
		Example: `  braid compare --severity warning must-gather/
  braid compare --baseline healthy/ must-gather/`,
	}
	var in input
	var most limit
	in.register(cmd)
	baseline := cmd.Flags().String("baseline", "", "compare with the healthy bundle at `PATH`")
	wholeSpan := cmd.Flags().Bool("whole-span", false, "compare nodes over all time, not only what they share")
	most.register(cmd, 20)
	return summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (summary, error) {
		s := &comparison{Nodes: []coverage{}, Differences: []difference{}}
		var err error
		if *baseline != "" {
			err = s.withBaseline(ctx, &in, *baseline, sel)
		} else {
			err = s.ofNodes(ctx, in.rules, sel, *wholeSpan)
		}
		for _, g := range s.groups {
			s.Nodes = append(s.Nodes, coverage{g.Name, newSpan(g.First, g.Last), g.Records, g.Severities})
		}
		s.total = len(s.Differences)
		s.Differences = s.Differences[:most.of(s.total)]
		return s, err
	})
}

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

func (s *comparison) ofNodes(ctx context.Context, rules *analyze.Rules, sel *index.Selection, wholeSpan bool) error {
	over := analyze.SharedWindow
	if wholeSpan {
		over = analyze.WholeSpan
	}
	c, err := rules.CompareNodes(ctx, sel, over)
	s.groups, s.Window = c.Nodes, &window{newSpan(c.First, c.Last), c.Window == analyze.SharedWindow}
	for _, d := range c.Differences {
		s.Differences = append(s.Differences, difference{Pattern: d.ID, shape: newShape(d.Pattern), Summary: d.Summary, Query: d.Query.String()})
	}
	return err
}

func (s *comparison) withBaseline(ctx context.Context, in *input, path string, bad *index.Selection) error {
	// The healthy bundle is of another time, so the hours of the incident would select nothing in it.
	good, err := in.open(ctx, []string{path}, in.view.Query.Without(model.KeySince, model.KeyUntil))
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	changes, err := in.rules.CompareBaseline(ctx, good, bad)
	s.groups, s.Baseline = bad.Groups(index.ByNode), path
	for _, c := range changes {
		text := string(c.Kind)
		switch c.Kind {
		case analyze.ChangeMore:
			text = fmt.Sprintf("%.0f times as frequent; the baseline has %s", c.Factor, figure.Count(c.Baseline))
		case analyze.ChangeGone:
			text = "gone; the baseline has " + figure.Count(c.Baseline)
		}
		s.Differences = append(s.Differences, difference{Pattern: c.ID, shape: newShape(c.Pattern), Summary: text, Change: c.Kind, BaselineCount: &c.Baseline})
	}
	return err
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
