// Package changes is the screen that sets the bundle against a baseline: findings, then objects, then patterns.
package changes

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/findings"
	"braid/ui/internal/screens/objects"
	"braid/ui/internal/screens/patterns"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
	"braid/ui/internal/widgets/verdict"
)

// change is a line of the list.
type change struct {
	kind   analyze.ChangeKind
	noun   string // what has changed: a finding, an object or a pattern
	text   string
	draw   func(*paint.Line) // nil draws text
	detail func(width int) []string
	open   func()
}

type list struct {
	s       *session.Session
	painter *rows.Painter
}

// New returns the screen.
func New(s *session.Session) screen.Screen {
	t := list{s, rows.NewPainter(s)}
	return table.New(s, table.Spec[change]{
		Title: "Changes", Noun: "change", Empty: "No finding, object or pattern sets this bundle apart from the baseline.",
		Load: t.load, Name: func(c change) string { return string(c.kind) + " " + c.noun + " " + c.text }, Columns: columns,
		Detail: func(c change, width int) []string { return c.detail(width) }, DetailLines: 6,
		OpenHint: "records", Open: func(c change) { c.open() },
	})
}

func columns(int) []table.Column[change] {
	return []table.Column[change]{
		{Title: "change", Width: len(analyze.ChangeResolved), Draw: func(l *paint.Line, c change) { l.Add(verdict.ChangeStyle(c.kind), string(c.kind)) }},
		{Title: "of", Width: len("pattern"), Draw: func(l *paint.Line, c change) { l.Add(paint.Faint, c.noun) }},
		{Title: "what", Draw: func(l *paint.Line, c change) {
			if c.draw != nil {
				c.draw(l)
			} else {
				l.Add(paint.Plain, c.text)
			}
		}},
	}
}

// load applies the filter to this bundle's findings and patterns. Objects, and what is resolved, are of the whole bundle.
func (t list) load(ctx context.Context, v *session.View) (content table.Content[change], err error) {
	whole, err := t.s.Baseline.Await(ctx)
	if err != nil {
		return content, err
	}
	found, err := t.s.Findings(ctx, v)
	if err != nil {
		return content, err
	}
	shapes, err := t.s.Rules.CompareBaseline(ctx, whole.Index.All(), v.Rows)
	var items, versions []change
	for _, f := range found {
		if c := whole.Findings.ByID[f.ID]; c.Kind != analyze.ChangeSame && f.Impact != analyze.Context {
			items = append(items, t.ofFinding(&f, c))
		}
	}
	for _, f := range whole.Findings.Resolved {
		if f.Impact != analyze.Context {
			items = append(items, t.ofResolved(f))
		}
	}
	for _, o := range whole.Objects {
		if o.Change == analyze.ChangeVersion {
			versions = append(versions, t.ofObject(o))
		} else {
			items = append(items, t.ofObject(o))
		}
	}
	items = append(items, versions...)
	for _, p := range shapes {
		if p.Kind != analyze.ChangeGone {
			items = append(items, t.ofPattern(p))
		}
	}
	heading := "Against " + filepath.Base(t.s.Baseline.Path) + ": " + tally(items)
	return table.Content[change]{Items: items, Heading: func(width int) []string { return paint.Excerpt(width, 2, paint.Bold, heading) }}, err
}

// tally is "findings 2 new, 1 resolved · patterns 40 new".
func tally(items []change) string {
	var parts []string
	for _, noun := range []string{"finding", "object", "pattern"} {
		var counts []string
		for _, kind := range []analyze.ChangeKind{analyze.ChangeNew, analyze.ChangeWorse, analyze.ChangeMore, analyze.ChangeResolved, analyze.ChangeVersion} {
			if n := len(slices.DeleteFunc(slices.Clone(items), func(c change) bool { return c.noun != noun || c.kind != kind })); n > 0 {
				counts = append(counts, figure.Count(n)+" "+cmp.Or(tallyWords[kind], string(kind)))
			}
		}
		if len(counts) > 0 {
			parts = append(parts, noun+"s "+strings.Join(counts, ", "))
		}
	}
	return figure.Join(parts...)
}

var tallyWords = map[analyze.ChangeKind]string{analyze.ChangeMore: "more frequent", analyze.ChangeVersion: "of another version"}

func (t list) ofFinding(f *analyze.Finding, c analyze.FindingChange) change {
	return change{kind: c.Kind, noun: "finding", text: f.Title, open: func() { findings.ShowEpisode(t.s, f, f.First) },
		detail: func(width int) []string {
			return slices.Concat(paint.Paragraph(width, paint.Bold, f.Title),
				paint.Paragraph(width, paint.Plain, figure.Join(verdict.DescribeChange(c), t.s.Between(f.First, f.Last), f.Term().String())))
		}}
}

func (t list) ofResolved(f analyze.Finding) change {
	return change{kind: analyze.ChangeResolved, noun: "finding", text: f.Title, open: t.onlyInBaseline, detail: func(width int) []string {
		when := "Only in the baseline"
		if !f.First.IsZero() {
			when += ", from " + t.s.Clock.Format(f.First, time.DateTime+" MST")
		}
		return append(paint.Paragraph(width, paint.Bold, f.Title), paint.Say(width, paint.Plain, when))
	}}
}

func (t list) onlyInBaseline() { t.s.Say("Its records are in the baseline; open that to read them.") }

func (t list) ofObject(o analyze.ObjectChange) change {
	title := objects.Title(o.Object)
	c := change{kind: o.Change, noun: "object", text: title + " " + o.Before + " → " + o.After, open: func() { objects.ShowRecords(t.s, o.Object, time.Time{}) }}
	if o.Change == analyze.ChangeResolved {
		c.open = t.onlyInBaseline
	}
	c.draw = func(l *paint.Line) {
		l.Add(paint.Plain, paint.FitName(title, max(l.Left()/2, l.Left()-len(o.Before+o.After)-5))).Space(2).
			Add(paint.Faint, o.Before+" → ").Add(verdict.ChangeStyle(o.Change), o.After)
	}
	c.detail = func(width int) []string {
		return slices.Concat(paint.Paragraph(width, paint.Bold, title),
			paint.Paragraph(width, paint.Plain, "In the baseline: "+o.Before), paint.Paragraph(width, paint.Plain, "Here: "+o.After))
	}
	return c
}

func (t list) ofPattern(p analyze.Change) change {
	counts := figure.Plural(p.Count, "record") + " here, " + figure.Count(p.Baseline) + " in the baseline"
	return change{kind: p.Kind, noun: "pattern", text: p.Template + " " + p.Component,
		draw: func(l *paint.Line) { patterns.DrawTemplate(l, p.Pattern) },
		detail: func(width int) []string {
			return append([]string{paint.Say(width, paint.Key, counts)}, patterns.Detail(t.s, t.painter, p.Pattern, width)...)
		},
		open: func() { t.s.DrillDown(model.And(t.s.Filter.Query(), model.Term(model.KeyPattern, p.ID)), p.Row) },
	}
}
