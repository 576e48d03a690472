package analyze

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/pattern"
	"braid/model/figure"
)

// FindingChange is how a finding stands to a baseline.
type FindingChange struct {
	Kind   ChangeKind // ChangeNew, ChangeSame or ChangeWorse
	Reason string     // how it is worse, or that it has recovered since; else ""
}

// FindingChanges sets the findings of a bundle against those of a baseline.
type FindingChanges struct {
	ByID     map[string]FindingChange
	Resolved []Finding // the baseline's findings that the bundle does not have; their rows and queries are the baseline's
}

// CompareFindings says which findings of sel are new or worse, and which of the baseline's have gone.
// The two may be of different clusters: findings are alike where one rule found them about the same workloads or objects.
func (r *Rules) CompareFindings(ctx context.Context, baseline, sel *index.Selection) (FindingChanges, error) {
	before, err := r.extents(ctx, baseline)
	if err != nil {
		return FindingChanges{}, err
	}
	after, err := r.extents(ctx, sel)
	if err != nil {
		return FindingChanges{}, err
	}
	changes, remains := FindingChanges{ByID: map[string]FindingChange{}}, map[string]bool{}
	for _, now := range after {
		var alike []*extent
		for _, was := range before {
			if was.isLike(now) {
				alike = append(alike, was)
				remains[was.ID] = true
			}
		}
		changes.ByID[now.ID] = now.against(alike)
	}
	earlier, err := r.Findings(ctx, baseline)
	changes.Resolved = slices.DeleteFunc(earlier, func(f Finding) bool { return remains[f.ID] })
	for i, f := range changes.Resolved {
		if remains[f.CausedBy] { // so that the list stands by itself
			changes.Resolved[i].CausedBy = ""
		}
	}
	return changes, err
}

// extent is an incident with what it touched, in terms that hold from one bundle to another.
type extent struct {
	*incident.Incident
	subjects, nodes map[string]bool
}

func (r *Rules) extents(ctx context.Context, sel *index.Selection) (all []*extent, err error) {
	s := matching.NewSession(ctx, sel.Index())
	d, err := r.diagnose(s)
	if err != nil {
		return nil, err
	}
	at := s.NewCursor()
	for _, in := range d.within(sel) {
		e, names := &extent{in, map[string]bool{}, map[string]bool{}}, lastingValues(in.Rule)
		for _, v := range in.Intervals {
			key := at.At(v.FirstRow()).Key(&in.Rule.Entry, names)
			e.subjects[string(pattern.AppendText(nil, key))] = true
			if v.Node != "" {
				e.nodes[v.Node] = true
			}
		}
		all = append(all, e)
	}
	return all, s.Err()
}

// lastingValues names the values that say what a rule's trouble is about, and outlast a restart or a new node.
// For a crash loop, by container ID, that is the namespace and the workload.
func lastingValues(rule *rules.Finding) (names []string) {
	for _, name := range slices.Concat(rule.Per, rule.Group) {
		switch name {
		case rules.ValueNode, rules.ValueContainer:
		case rules.ValuePod, rules.ValueContainerID, rules.ValueWorkload:
			names = append(names, rules.ValueNamespace, rules.ValueWorkload)
		case rules.ValueObject:
			names = append(names, rules.ValueController)
		case rules.ValueCause: // it is all that tells apart the findings of a rule that takes any error
			if rule.Fallback {
				names = append(names, name)
			}
		default:
			names = append(names, name)
		}
	}
	return names
}

func (e *extent) isLike(other *extent) bool {
	if e.Rule != other.Rule {
		return false
	}
	for subject := range e.subjects {
		if other.subjects[subject] {
			return true
		}
	}
	return false
}

// against judges an extent by the worst of those in the baseline that are like it.
func (e *extent) against(alike []*extent) FindingChange {
	if len(alike) == 0 {
		return FindingChange{Kind: ChangeNew}
	}
	was := extent{&incident.Incident{Recovery: interval.Recovered}, map[string]bool{}, map[string]bool{}}
	for _, other := range alike {
		was.Impact, was.Duration, was.Times = max(was.Impact, other.Impact), max(was.Duration, other.Duration), max(was.Times, other.Times)
		if other.Recovery != interval.Recovered && was.Recovery != interval.NotRecovered {
			was.Recovery = other.Recovery
		}
		maps.Copy(was.subjects, other.subjects)
		maps.Copy(was.nodes, other.nodes)
	}
	if was.Recovery == interval.NotRecovered && e.Recovery == interval.Recovered {
		return FindingChange{ChangeSame, "it has recovered since the baseline"}
	}
	if reason := e.worseThan(was); reason != "" && e.Impact != rules.Context {
		return FindingChange{ChangeWorse, reason}
	}
	return FindingChange{Kind: ChangeSame}
}

// worseThan wants a length or a count to have doubled, and by more than two quiet runs would differ.
func (e *extent) worseThan(was extent) (reason string) {
	const leastLonger, leastMore = time.Minute, 5
	added := 0
	for subject := range e.subjects {
		if !was.subjects[subject] {
			added++
		}
	}
	switch {
	case e.Impact > was.Impact && was.Impact == rules.Context:
		return "in the baseline it was only context"
	case e.Impact > was.Impact:
		return "its impact in the baseline was " + was.Impact.String()
	case e.Recovery == interval.NotRecovered && was.Recovery == interval.Recovered:
		return "in the baseline it recovered"
	case len(e.nodes) > len(was.nodes) && len(was.nodes) > 0:
		return fmt.Sprintf("on %s, against %d in the baseline", figure.Plural(len(e.nodes), "node"), len(was.nodes))
	case added > 0:
		return fmt.Sprintf("it touches %d more than in the baseline", added)
	case e.Duration >= 2*was.Duration && e.Duration >= was.Duration+leastLonger:
		return fmt.Sprintf("for %s, against %s in the baseline", e.Duration.Round(time.Second), was.Duration.Round(time.Second))
	case e.Times >= 2*was.Times && e.Times >= was.Times+leastMore:
		return fmt.Sprintf("%s times, against %s in the baseline", figure.Count(e.Times), figure.Count(was.Times))
	}
	return ""
}
