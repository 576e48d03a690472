// Package filters is the dialogs that change what is shown: pickers, the query bar, search and times.
package filters

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/picker"
)

// choice is a picker's item. Its value is the term that it adds; the empty one stands for "any".
type choice = picker.Item[model.Query]

// lister lists the choices for the records that the rest of the filter selects.
type lister func(v *session.View, rest *index.Selection) []choice

// Pick opens the picker of nodes, pods or components. Then, if it is not nil, is called after a choice.
func Pick(s *session.Session, facet index.Facet, then func()) {
	title, list := "Component", lister(components)
	switch facet {
	case index.ByNode:
		title, list = "Node", nodes
	case index.ByPod:
		title, list = "Pod, by name or UID", pods
	}
	open(s, title, session.KeysOf(facet), list, func(terms []model.Query, _ bool) model.Query {
		if then != nil {
			then()
		}
		return anyOf(terms)
	})
}

// PickSeverity opens the picker of severities. One that is picked means that or worse; those ticked, just them.
func PickSeverity(s *session.Session) {
	open(s, "Severity: that or worse, or just those ticked", []model.Key{model.KeySeverity, model.KeyMinSeverity}, severities,
		func(terms []model.Query, ticked bool) model.Query {
			if ticked || terms[0].IsEmpty() {
				return anyOf(terms)
			}
			return model.Term(model.KeyMinSeverity, terms[0].Values...)
		})
}

func open(s *session.Session, title string, keys []model.Key, list lister, combine func([]model.Query, bool) model.Query) {
	current, rest := session.Divide(s.Filter.Query(), keys...)
	picker.Open(s, picker.Spec[model.Query]{Title: title, Multi: true,
		Load: func(ctx context.Context, v *session.View) ([]choice, error) {
			rows, err := v.Index.Select(ctx, rest)
			if err != nil {
				return nil, err
			}
			choices := list(v, rows)
			for i, c := range choices {
				choices[i].Ticked = asks(current, c.Value)
			}
			return append([]choice{{Label: "(any)", Figures: figures(rows.Len(), rows.And(v.AllErrors).Len())}}, choices...), nil
		},
		Pick: func(terms []model.Query, ticked bool) {
			if ticked { // "(any)" is ticked only along with all the others
				terms = slices.DeleteFunc(terms, model.Query.IsEmpty)
			}
			s.Filter.Set(model.And(rest, combine(terms, ticked)))
		}})
}

// asks reports whether q names the one value of term.
func asks(q, term model.Query) bool {
	if q.Op == model.OpTerm {
		return q.Key == term.Key && slices.Contains(q.Values, term.Values[0])
	}
	return slices.ContainsFunc(q.Args, func(arg model.Query) bool { return asks(arg, term) })
}

// anyOf joins terms by OR, as one list of values for each key.
func anyOf(terms []model.Query) model.Query {
	var joined []model.Query
	for _, term := range terms {
		if i := slices.IndexFunc(joined, func(j model.Query) bool { return j.Key == term.Key }); i >= 0 {
			joined[i].Values = append(joined[i].Values, term.Values...)
		} else {
			term.Values = slices.Clone(term.Values)
			joined = append(joined, term)
		}
	}
	if len(joined) == 0 {
		return model.Query{}
	}
	return model.Or(joined...)
}

func figures(records, errors int) string {
	if errors == 0 {
		return fmt.Sprintf("%9s %9s", figure.Count(records), "")
	}
	return fmt.Sprintf("%9s %7s E", figure.Count(records), figure.Count(errors))
}

func nodes(v *session.View, rest *index.Selection) []choice {
	groups := map[string]index.Group{}
	for _, g := range rest.Groups(index.ByNode) {
		groups[g.Name] = g
	}
	var choices []choice
	for _, node := range v.Index.Nodes() {
		choices = append(choices, choice{Label: v.NodeName(node), Style: v.NodeStyle(node), Also: node,
			Value: model.Term(model.KeyNode, v.NodeName(node)), Figures: figures(groups[node].Records, session.Errors(groups[node]))})
	}
	return choices
}

func pods(v *session.View, rest *index.Selection) []choice {
	var named, nameless []choice
	for _, g := range rest.Groups(index.ByPod) {
		if g.Pod < 0 {
			continue
		}
		pod := v.Index.Pods()[g.Pod]
		c := choice{Label: g.Name, Value: pod.Query(), Figures: figures(g.Records, session.Errors(g)),
			Detail: strings.TrimSpace(session.ShortUID(pod) + " " + v.Index.ShortNode(pod.Node)),
			Also:   pod.UID + " " + strings.Join(pod.Aliases, " ")}
		if pod.Name != "" {
			named = append(named, c)
		} else {
			c.Label = "(no name)"
			nameless = append(nameless, c)
		}
	}
	return append(named, nameless...)
}

// components lists the programs, and then their parts.
func components(_ *session.View, rest *index.Selection) []choice {
	var choices []choice
	listed := map[string]bool{"": true}
	for _, g := range append(rest.Groups(index.ByComponent), rest.Groups(index.BySubsystem)...) {
		if !listed[g.Name] {
			listed[g.Name] = true
			choices = append(choices, choice{Label: g.Name, Value: model.Term(model.KeyComponent, g.Name), Figures: figures(g.Records, session.Errors(g))})
		}
	}
	return choices
}

func severities(_ *session.View, rest *index.Selection) []choice {
	var counts [model.NumSeverities]int
	for _, g := range rest.Groups(index.ByNothing) {
		counts = g.Severities
	}
	var choices []choice
	orWorse := 0
	for i, count := range slices.Backward(counts[:]) {
		severity := model.Severity(i)
		orWorse += count
		choices = append(choices, choice{Label: severity.String(), Style: paint.Severity(severity) &^ (paint.Faint | paint.Reverse),
			Value:   model.Term(model.KeySeverity, severity.String()),
			Figures: fmt.Sprintf("%s or worse %s", figure.Count(orWorse), figures(count, 0))})
	}
	return choices
}

// PickSplit asks what the columns stand for, and then which get one.
func PickSplit(s *session.Session) {
	type item = picker.Item[index.Facet]
	picker.Open(s, picker.Spec[index.Facet]{Title: "Side by side, a column for each",
		Load: picker.Fixed(
			item{Label: "node", Value: index.ByNode}, item{Label: "pod", Value: index.ByPod}, item{Label: "component", Value: index.ByComponent}),
		Pick: func(facets []index.Facet, _ bool) {
			Pick(s, facets[0], func() { s.Split, s.Place = facets[0], screen.Place{} })
		}})
}
