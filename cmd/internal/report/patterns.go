package report

import (
	"context"
	"fmt"
	"slices"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
)

const sparklineBins = 12

// Patterns lists the templates of the messages, worst first.
func Patterns(ctx context.Context, rules *analyze.Rules, sel *index.Selection, limit Limit) (Result, error) {
	found, total, err := rules.FirstPatterns(ctx, sel, sparklineBins, limit.of(sel.Len()))
	s := &patterns{Patterns: []pattern{}, total: total}
	for _, f := range found {
		s.Patterns = append(s.Patterns, pattern{f.ID, newShape(f), f.Noise != "", f.Noise, f.Bins})
	}
	return s, err
}

type patterns struct {
	envelope
	Patterns []pattern `json:"patterns"`
	total    int
}

type pattern struct {
	ID string `json:"id"`
	shape
	Noise       bool   `json:"noise"`
	NoiseReason string `json:"noise_reason"`
	bins        []int
}

// shape is what patterns and comparisons both say of a pattern.
type shape struct {
	Template  string `json:"template"`
	Component string `json:"component"`
	Severity  string `json:"severity"`
	Count     int    `json:"count"`
	span
	Nodes map[string]int `json:"nodes"`

	severity model.Severity
}

func newShape(p analyze.Pattern) shape {
	if p.Nodes == nil {
		p.Nodes = map[string]int{}
	}
	return shape{p.Template, p.Component, p.Severity.String(), p.Count, newSpan(p.First, p.Last), p.Nodes, p.Severity}
}

// patternIndent sets the lines under a template in line with it.
const patternIndent = "           "

func (s shape) printHeading(p *page) {
	const mostLines = 4
	p.excerpt(severityStyles[s.severity], fmt.Sprintf("%c %7s  ", s.severity.Letter(), figure.Count(s.Count)), s.Template, mostLines)
}

func (s *patterns) print(p *page) {
	for _, pattern := range s.Patterns {
		pattern.printHeading(p)
		p.paragraph(faint, patternIndent, figure.Join("pattern:"+pattern.ID, sparkline(pattern.bins), p.between(pattern.span)))
		p.paragraph(faint, patternIndent, figure.Join(pattern.Component, p.nodeCounts(pattern.Nodes)))
		if pattern.Noise {
			p.paragraph(faint, patternIndent, "noise: "+pattern.NoiseReason)
		}
	}
	p.footer(len(s.Patterns), s.total, "pattern")
}

func sparkline(bins []int) (line string) {
	for _, n := range bins {
		line += figure.Bar(n, slices.Max(bins))
	}
	return line
}
