package fields

import (
	"context"
	"slices"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/table"
)

// valueBins is the cells of the widest sparkline.
const valueBins = 24

// newValues lists the values of the first key, divided by those of the others.
func newValues(s *session.Session, keys []index.Key) screen.Screen {
	var t *table.Table[group]
	lanes := &lanes{s: s, keys: keys}
	t = table.New(s, table.Spec[group]{
		Title: "Values of " + joinKeys(keys), Noun: "value", Empty: "No record has a value of " + keys[0].String() + ".",
		Load: func(ctx context.Context, v *session.View) (table.Content[group], error) {
			found, err := v.Rows.Aggregate(ctx, index.Aggregation{By: keys, Bins: valueBins})
			if err != nil {
				return table.Content[group]{}, err
			}
			groups, total := slices.DeleteFunc(found.Groups, func(g group) bool { return g.Values[0] == "" }), 0
			for _, g := range groups {
				total += g.Count
			}
			return table.Content[group]{Items: groups, Heading: func(width int) []string {
				return []string{heading(width, joinKeys(keys), "in "+figure.Count(total)+" of "+figure.Plural(v.Rows.Len(), "record"))}
			}}, nil
		},
		Name:    nameOf,
		Columns: func(width int) []table.Column[group] { return valueColumns(s, keys, t.Items(), width) },
		Orders: []table.Order[group]{
			{Name: "count"},
			{Name: "rarity", Compare: func(a, b group) int { return a.Count - b.Count }},
			{Name: "value", Compare: byName},
			{Name: "first time", Compare: func(a, b group) int { return a.First.Compare(b.First) }},
		},
		Detail: lanes.draw, DetailLines: 2 + mostLanes,
		OpenHint: "records",
		Open: withTerm(s, keys, func(term model.Query, g group) {
			s.DrillDown(model.And(s.Filter.Query(), term), min(s.View.Index.RowAt(g.First), index.Row(s.View.Index.Len()-1)))
		}),
	})
	bindGroupKeys(s, t, keys[0], keys, func(k index.Key) screen.Screen { return newValues(s, append(slices.Clone(keys), k)) })
	t.Bind(screen.Bind("#", "percentiles, or values", func() { swap(s, page(s, keys[0], true)) }).Hinted("percentiles"))
	return t
}

func valueColumns(s *session.Session, keys []index.Key, groups []group, width int) []table.Column[group] {
	cells, total := valueBins, 0
	if width < 140 {
		cells = valueBins / 3
	}
	for _, g := range groups {
		total += g.Count
	}
	columns := []table.Column[group]{
		table.Count("count", countWidth(s), paint.Plain, func(g group) int { return g.Count }),
		shareColumn(func(g group) float64 { return float64(g.Count) / float64(total) }),
		{Title: "when", Width: cells, Draw: func(l *paint.Line, g group) { l.Add(paint.Blue, figure.Sparkline(summed(g.Bins, cells), 0)) }},
	}
	if width >= 120 {
		columns = slices.Insert(columns, 2, table.Column[group]{Width: barCells, Draw: func(l *paint.Line, g group) {
			l.Add(paint.Blue, figure.Length(float64(g.Count), float64(groups[0].Count), barCells))
		}})
	}
	return append(columns, keyColumns(s, keys, groups, roomAfter(columns, len(keys), width))...)
}

// roomAfter is the cells that the columns leave for so many more.
func roomAfter(columns []table.Column[group], more, width int) int {
	room := width - 2 - table.Gap(width)*(len(columns)+more)
	for _, c := range columns {
		room -= c.Width
	}
	return room
}
