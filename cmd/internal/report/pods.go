package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
)

// PodOrder compares two pods of a list that is already in the order of their names.
type PodOrder func(a, b analyze.Pod) int

// PodOrders are the values of --sort.
var PodOrders = map[string]PodOrder{
	"name":     func(_, _ analyze.Pod) int { return 0 },
	"first":    func(a, b analyze.Pod) int { return a.First.Compare(b.First) },
	"records":  func(a, b analyze.Pod) int { return b.Records - a.Records },
	"errors":   func(a, b analyze.Pod) int { return b.Errors - a.Errors },
	"restarts": func(a, b analyze.Pod) int { return b.Restarts - a.Restarts },
}

// PodOptions are the flags of "braid pods".
type PodOptions struct {
	Query   model.Query // the filter that made the selection
	Order   PodOrder
	Stories bool
	Limit   Limit
}

// Pods lists the pods. A single pod always has its story told.
func Pods(ctx context.Context, rules *analyze.Rules, sel *index.Selection, opts PodOptions) (Result, error) {
	found, err := rules.Pods(ctx, sel)
	if err != nil {
		return nil, err
	}
	found = analyze.PodsAskedFor(found, opts.Query)
	slices.SortStableFunc(found, opts.Order)
	shown := opts.Limit.of(len(found))
	s := &pods{Pods: make([]pod, 0, shown), WithoutUID: []pod{}, all: make([]pod, 0, shown), total: len(found), stories: opts.Stories || len(found) == 1}
	for _, f := range found[:shown] {
		p := pod{f.Namespace, f.Name, f.UID, list(f.Aliases), f.Node, newSpan(f.First, f.Last), f.Records, f.Errors, f.Restarts, nil, f.FullName()}
		if s.stories {
			if p.Story, err = story(ctx, rules, sel.Index(), f.Number); err != nil {
				return nil, err
			}
		}
		if s.all = append(s.all, p); p.UID == "" {
			s.WithoutUID = append(s.WithoutUID, p)
		} else {
			s.Pods = append(s.Pods, p)
		}
	}
	return s, nil
}

type pods struct {
	envelope
	Pods       []pod `json:"pods"`
	WithoutUID []pod `json:"pods_without_uid"`

	all     []pod
	total   int
	stories bool
}

type pod struct {
	Namespace string   `json:"namespace"`
	Name      string   `json:"pod"`
	UID       string   `json:"pod_uid"`
	Aliases   []string `json:"aliases"`
	Node      string   `json:"node"`
	span
	Records  int    `json:"records"`
	Errors   int    `json:"errors"`
	Restarts int    `json:"restarts"`
	Story    []step `json:"story,omitzero"`

	fullName string
}

type step struct {
	Kind    string `json:"kind"`
	Text    string `json:"text"`
	Detail  string `json:"detail,omitempty"`
	Trouble bool   `json:"trouble"`
	span
	Count  int    `json:"count"`
	Source string `json:"source"`
	Line   int    `json:"line"`
}

func story(ctx context.Context, rules *analyze.Rules, ix *index.Index, pod int) ([]step, error) {
	found, err := rules.Story(ctx, ix, pod)
	steps := []step{}
	for _, f := range found {
		r, _ := ix.Record(f.Row) // a file that has shrunk is among the index's warnings
		steps = append(steps, step{f.Kind, f.Text, f.Detail, f.Trouble, newSpan(f.Time, f.Last), f.Count, r.Source, r.Line})
	}
	return steps, err
}

func (s *pods) print(p *page) {
	var rows [][]string
	for i, pod := range s.all {
		if s.stories {
			if i > 0 {
				p.line(normal, "")
			}
			pod.printStory(p)
			continue
		}
		rows = append(rows, []string{pod.fullName, cmp.Or(pod.UID[:min(len(pod.UID), 8)], "-"), p.node(pod.Node),
			figure.Count(pod.Errors), figure.Count(pod.Restarts), p.clock(pod.First.Time), p.clock(pod.Last.Time), figure.Count(pod.Records)})
	}
	p.table([]column{
		{title: "POD", shorten: termtext.TruncateLeft}, {title: "UID"}, {title: "NODE"},
		{title: "ERRORS", right: true}, {title: "RESTARTS", right: true},
		{title: "FIRST", optional: true}, {title: "LAST", optional: true}, {title: "RECORDS", right: true, optional: true},
	}, rows)
	p.footer(len(s.all), s.total, "pod")
}

func (pod pod) printStory(p *page) {
	p.line(bold, cmp.Or(pod.fullName, pod.UID))
	if pod.UID != "" {
		p.paragraph(faint, "", "uid "+strings.Join(append([]string{pod.UID}, pod.Aliases...), ", also "))
	}
	p.paragraph(faint, "", figure.Join(p.ix.ShortNode(pod.Node), p.between(pod.span),
		figure.Plural(pod.Records, "record"), figure.Plural(pod.Errors, "error"), figure.Plural(pod.Restarts, "restart")))
	if len(pod.Story) == 0 {
		p.line(normal, "  The logs show no step of its life.")
	}
	for _, step := range pod.Story {
		s, sign, text := normal, " ", step.Text
		if step.Trouble {
			s, sign = red, "!"
		}
		if p.clock(step.Last.Time) != p.clock(step.First.Time) && step.Count > 1 {
			text += fmt.Sprintf(" (%s times, until %s)", figure.Count(step.Count), p.clock(step.Last.Time))
		}
		p.paragraph(s, fmt.Sprintf("  %s %s ", p.clock(step.First.Time), sign), text)
		if step.Detail != "" {
			p.paragraph(normal, strings.Repeat(" ", len(p.clock(step.First.Time))+len("   ! ")+2), step.Detail)
		}
	}
}
