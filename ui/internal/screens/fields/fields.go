// Package fields is the pages that F opens: the fields of the selection, then one field's values or percentiles.
package fields

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/jobs"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/table"
)

type field = index.FieldSummary

// New returns the list of fields.
func New(s *session.Session) screen.Screen {
	t := table.New(s, table.Spec[field]{
		Title: "Fields", Noun: "field", Empty: "These records have no fields: only text.",
		Load: func(ctx context.Context, v *session.View) (table.Content[field], error) {
			list, err := v.Rows.Fields(ctx)
			return table.Content[field]{Items: list, Heading: func(width int) []string {
				return []string{heading(width, "Fields", "of "+figure.Plural(v.Rows.Len(), "record"))}
			}}, err
		},
		Name:    func(f field) string { return f.Name },
		Columns: func(width int) []table.Column[field] { return fieldColumns(s, width) },
		Orders: []table.Order[field]{
			{Name: "count"},
			{Name: "name", Compare: func(a, b field) int { return strings.Compare(a.Name, b.Name) }},
		},
		OpenHint: "values",
		Open:     func(f field) { s.Push(page(s, index.FieldKey(f.Name), f.Measures)) },
	})
	t.Bind(
		screen.Bind("=", "keep records with this field", t.With(func(f field) { s.Filter.Narrow(having(index.FieldKey(f.Name))) })).Hinted("keep"),
		screen.Bind("-", "hide records with this field", t.With(func(f field) { s.Filter.Narrow(lacking(index.FieldKey(f.Name))) })).Hinted("hide"),
		screen.Bind("+", "add it as a column, or remove it", t.With(func(f field) { s.ToggleColumn(index.FieldKey(f.Name)) })).Hinted("column"))
	return t
}

// Open shows the page of the key that a term tests, such as node: or field.took:. For any other term it shows the list.
func Open(s *session.Session, term model.Query) {
	name, isField := term.Key.Field()
	switch {
	case isField:
		openField(s, name)
	case slices.Contains(groupColumns, string(term.Key)):
		s.Push(page(s, namedKey(string(term.Key)), false))
	default:
		s.Push(New(s))
	}
}

// openField first looks at the field's values, to choose between counting them and taking their percentiles.
func openField(s *session.Session, name string) {
	v, key := s.View, index.FieldKey(name)
	jobs.Start(s.Jobs, jobs.Job{Slot: "field", Label: "reading " + name}, func(ctx context.Context) ([]field, error) {
		rows, err := v.Rows.Select(ctx, having(key))
		if err != nil {
			return nil, err
		}
		return rows.Fields(ctx)
	}, func(list []field, err error) {
		if s.Fail(err) {
			return
		}
		if at := slices.IndexFunc(list, func(f field) bool { return f.Name == name }); at >= 0 {
			s.Push(page(s, key, list[at].Measures))
		} else { // an object, whose members the list has
			s.Push(New(s))
		}
	})
}

// page returns the page of one key: its percentiles if it is to be read as a number, and else its values.
func page(s *session.Session, key index.Key, asNumber bool) screen.Screen {
	if asNumber {
		return newNumbers(s, key, namedKey("node"))
	}
	return newValues(s, []index.Key{key})
}

func fieldColumns(s *session.Session, width int) []table.Column[field] {
	records := s.View.Rows.Len()
	return []table.Column[field]{
		table.Count("records", countWidth(s), paint.Plain, func(f field) int { return f.Records }),
		shareColumn(func(f field) float64 { return float64(f.Records) / float64(records) }),
		{Title: "field", Width: min(width/3, 48), Draw: func(l *paint.Line, f field) {
			l.Add(paint.Key, paint.FitName(f.Name, l.Left()-2))
			if f.Measures {
				l.Add(paint.Faint, " #")
			}
		}},
		table.Text("first value", 0, func(f field) string { return f.Example }),
	}
}

func countWidth(s *session.Session) int { return len(figure.Count(max(100_000, s.View.Rows.Len()))) }

func shareColumn[T any](share func(T) float64) table.Column[T] {
	return table.Column[T]{Title: "share", Width: len("100.0%"), Right: true, Draw: func(l *paint.Line, item T) {
		text := fmt.Sprintf("%.1f%%", 100*share(item))
		if text == "0.0%" {
			text = "<0.1%"
		}
		l.Right(paint.Faint, text, l.Left())
	}}
}

func heading(width int, title, facts string) string {
	return paint.NewLine(width).Space(1).Add(paint.Bold, title).Space(1).Add(paint.Plain, facts).String()
}
