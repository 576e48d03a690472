package fields

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/picker"
	"braid/ui/internal/widgets/table"
)

type group = index.AggregateGroup

// longestTerm is the longest value that is made into a filter.
const longestTerm = 4 << 10

// groupColumns are the columns that can be grouped by here: each has a term, to keep or hide a value.
var groupColumns = []string{"node", "pod", "namespace", "container", "component", "severity", "source"}

// namedKey is the key of a column such as "node".
func namedKey(name string) index.Key {
	keys, _ := index.ParseKeys(name)
	return keys[0]
}

func having(key index.Key) model.Query {
	term, _ := key.Term("*")
	return term
}

func lacking(key index.Key) model.Query { return model.Not(having(key)) }

func joinKeys(keys []index.Key) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.String()
	}
	return strings.Join(names, ", ")
}

func nameOf(g group) string { return strings.Join(g.Values, " ") }

// shown is a value as the screen has it.
func shown(v *session.View, key index.Key, value string) (string, paint.Style) {
	switch {
	case key.String() == string(model.KeyNode):
		return v.NodeName(value), v.NodeStyle(value)
	case value == "":
		return "(none)", paint.Faint
	}
	return value, paint.Plain
}

// termOf selects a group's records.
func termOf(v *session.View, keys []index.Key, g group) (q model.Query, ok bool) {
	for i, key := range keys {
		value := g.Values[i]
		if key.String() == string(model.KeyNode) {
			value = v.Index.ShortNode(value)
		}
		term, named := key.Term(value)
		if !named || len(value) > longestTerm {
			return model.Query{}, false
		}
		q = model.And(q, term)
	}
	return q, true
}

// withTerm makes an action on a group from one that needs its term.
func withTerm(s *session.Session, keys []index.Key, do func(model.Query, group)) func(group) {
	return func(g group) {
		if term, ok := termOf(s.View, keys, g); ok {
			do(term, g)
		} else {
			s.Say("This line makes no filter.")
		}
	}
}

// bindGroupKeys adds the keys that values and percentiles share.
func bindGroupKeys(s *session.Session, t *table.Table[group], key index.Key, by []index.Key, regroup func(index.Key) screen.Screen) {
	keep := withTerm(s, by, func(term model.Query, _ group) { s.Filter.Narrow(term) })
	hide := withTerm(s, by, func(term model.Query, _ group) { s.Filter.Narrow(model.Not(term)) })
	t.Bind(
		screen.Bind("=", "keep only this value", t.With(keep)).Hinted("keep"),
		screen.Bind("-", "hide this value", t.With(hide)).Hinted("hide"),
		screen.Bind("b", "group by another field", func() {
			pickKey(s, append([]index.Key{key}, by...), func(k index.Key) { s.Push(regroup(k)) })
		}).Hinted("group by"),
		screen.Bind("+", "add it as a column, or remove it", func() { s.ToggleColumn(key) }))
}

// pickKey offers the columns, and the fields of the records that have the first of the keys in use.
func pickKey(s *session.Session, inUse []index.Key, pick func(index.Key)) {
	type item = picker.Item[index.Key]
	picker.Open(s, picker.Spec[index.Key]{Title: "Group by",
		Load: func(ctx context.Context, v *session.View) (items []item, err error) {
			for _, name := range groupColumns {
				items = append(items, item{Value: namedKey(name), Label: name})
			}
			rows, err := v.Rows.Select(ctx, having(inUse[0]))
			if err != nil {
				return nil, err
			}
			list, err := rows.Fields(ctx)
			for _, f := range list {
				key := index.FieldKey(f.Name)
				items = append(items, item{Value: key, Label: key.String(), Style: paint.Key, Detail: f.Example, Figures: figure.Count(f.Records)})
			}
			return slices.DeleteFunc(items, func(i item) bool { return slices.ContainsFunc(inUse, i.Value.Equal) }), err
		},
		Pick: func(keys []index.Key, _ bool) { pick(keys[0]) }})
}

// keyColumns gives each key a column. They share the room by the lengths of their values, and the last takes what is left.
func keyColumns(s *session.Session, keys []index.Key, groups []group, room int) (columns []table.Column[group]) {
	const measured = 200 // groups; those further down are cut to fit
	for i, key := range keys {
		width := len(key.String())
		for _, g := range groups[:min(len(groups), measured)] {
			text, _ := shown(s.View, key, g.Values[i])
			width = max(width, len(text))
		}
		width = max(1, min(width, room/(len(keys)-i)))
		room -= width
		columns = append(columns, table.Column[group]{Title: key.String(), Width: width, Draw: func(l *paint.Line, g group) {
			text, style := shown(s.View, key, g.Values[i])
			if !strings.Contains(text, " ") { // a name, whose end says which one it is
				text = paint.FitName(text, l.Left())
			}
			l.Add(style, text)
		}})
	}
	return columns
}

func byName(a, b group) int { return cmp.Compare(nameOf(a), nameOf(b)) }

// swap replaces the page that is shown.
func swap(s *session.Session, with screen.Screen) {
	s.Pop()
	s.Push(with)
}
