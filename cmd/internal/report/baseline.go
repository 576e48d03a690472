package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model/figure"
)

// Baseline is another bundle that a report is set against.
type Baseline struct {
	Path string
	*index.Selection
}

// change is the keys that a finding or a problem has only against a baseline.
type change struct {
	Change       analyze.ChangeKind `json:"change,omitempty"`
	ChangeReason string             `json:"change_reason,omitempty"`
}

// label is what stands before a title: "NEW: ".
func (c change) label() string {
	if c.Change == analyze.ChangeNew || c.Change == analyze.ChangeWorse {
		return strings.ToUpper(string(c.Change)) + ": "
	}
	return ""
}

// findingChanges is what a list of findings gains from a baseline.
type findingChanges struct {
	Baseline string    `json:"baseline"`
	Resolved []finding `json:"resolved"`

	byID   map[string]analyze.FindingChange
	alarms map[analyze.ChangeKind]int
}

func compareFindings(ctx context.Context, rules *analyze.Rules, baseline *Baseline, sel *index.Selection, found []analyze.Finding) (*findingChanges, error) {
	if baseline == nil {
		return nil, nil
	}
	of, err := rules.CompareFindings(ctx, baseline.Selection, sel)
	c := &findingChanges{baseline.Path, convert(of.Resolved, newFinding), of.ByID, map[analyze.ChangeKind]int{}}
	for _, f := range found {
		if f.Impact != analyze.Context && f.CausedBy == "" {
			c.alarms[of.ByID[f.ID].Kind]++
		}
	}
	return c, err
}

func (c *findingChanges) of(id string) change {
	if c == nil {
		return change{}
	}
	return change{c.byID[id].Kind, c.byID[id].Reason}
}

// resolvedAlarms leaves out context and symptoms, which JSON has.
func (c *findingChanges) resolvedAlarms() []finding {
	return slices.DeleteFunc(slices.Clone(c.Resolved), func(f finding) bool { return f.Impact == analyze.Context.String() || f.CausedBy != nil })
}

func (c *findingChanges) printTally(p *page) {
	if c != nil {
		p.line(normal, "")
		p.paragraph(bold, "", fmt.Sprintf("Causes for alarm, against %s: %d new, %d worse, %d the same, %d resolved.", c.Baseline,
			c.alarms[analyze.ChangeNew], c.alarms[analyze.ChangeWorse], c.alarms[analyze.ChangeSame], len(c.resolvedAlarms())))
	}
}

func (c *findingChanges) printResolved(p *page, limit Limit) {
	if c == nil || len(c.resolvedAlarms()) == 0 {
		return
	}
	resolved := c.resolvedAlarms()
	p.heading("Resolved: in the baseline, and not in this bundle")
	for _, f := range resolved[:limit.of(len(resolved))] {
		p.paragraph(normal, "  - ", f.Title)
	}
	p.printRest(len(resolved) - limit.of(len(resolved)))
}

func (p *page) printRest(more int) {
	if more > 0 {
		p.line(faint, "  and "+figure.Count(more)+" more (--limit 0 lists all)")
	}
}

// statusChanges is what a status gains from a baseline.
type statusChanges struct {
	Baseline        string         `json:"baseline"`
	BaselineVerdict string         `json:"baseline_verdict"`
	Changes         []objectChange `json:"changes"`
	Resolved        []objectChange `json:"resolved"`

	limit Limit
}

type objectChange struct {
	Kind      string             `json:"kind"`
	Namespace string             `json:"namespace"`
	Name      string             `json:"name"`
	Change    analyze.ChangeKind `json:"change"`
	Before    string             `json:"before"`
	After     string             `json:"after"`
}

// compareWith also says of each problem whether it is new.
func (s *status) compareWith(ctx context.Context, baseline *Baseline, ix *index.Index, limit Limit) error {
	before, err := analyze.StatusOf(ctx, baseline.Index())
	if err != nil {
		return err
	}
	all := convert(analyze.CompareObjects(baseline.Index(), ix), func(c analyze.ObjectChange) objectChange {
		return objectChange{c.Kind, c.Namespace, c.Name, c.Change, c.Before, c.After}
	})
	s.statusChanges = &statusChanges{baseline.Path, before.Verdict, all, []objectChange{}, limit}
	worsened := map[[3]string]analyze.ChangeKind{}
	for _, c := range all {
		if c.Change == analyze.ChangeResolved {
			s.Resolved = append(s.Resolved, c)
		} else if c.Change != analyze.ChangeVersion {
			worsened[[3]string{c.Kind, c.Namespace, c.Name}] = c.Change
		}
	}
	for i, p := range s.Problems {
		s.Problems[i].Change = cmp.Or(worsened[[3]string{p.Kind, p.Namespace, p.Name}], analyze.ChangeSame)
	}
	return nil
}

func (c *statusChanges) printChanges(p *page) {
	if c == nil {
		return
	}
	p.heading(fmt.Sprintf("Against %s, which was %s", c.Baseline, c.BaselineVerdict))
	switch {
	case c.BaselineVerdict == "unknown":
		p.paragraph(normal, "  ", "The baseline has no objects to judge by.")
	case len(c.Changes) == 0:
		p.paragraph(normal, "  ", "No object that both bundles have changed its health or its version.")
	}
	for _, o := range c.Changes[:c.limit.of(len(c.Changes))] {
		name := o.Kind + " " + strings.TrimPrefix(o.Namespace+"/"+o.Name, "/")
		p.paragraph(normal, fmt.Sprintf("  %-10s", o.Change), name+": "+o.Before+" → "+o.After)
	}
	p.printRest(len(c.Changes) - c.limit.of(len(c.Changes)))
}
