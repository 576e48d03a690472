package objects

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/table"
)

// mostDecoded is how many objects of a list are decoded at once, so that typing finds them by any cell.
// The others are decoded as they come into view, and are found by name and status.
const mostDecoded = 3000

// listed is an object in a list.
type listed struct {
	analyze.Object
	grid  *grid
	cells func() []string
	name  string // what typing finds it by
}

// List returns the page that lists the objects that the filter selects, the unhealthy first.
// Those of one kind have kubectl's columns.
func List(s *session.Session, title string, filter analyze.ObjectFilter) screen.Screen {
	return newList(s, title, func(ctx context.Context, ix *index.Index) ([]listed, error) {
		tables, err := analyze.ListObjects(ctx, ix, filter)
		if len(tables) == 1 && filter.Kinds != "" {
			return ofOneKind(tables[0]), err
		}
		var all []analyze.Object
		for _, t := range tables {
			all = append(all, t.Objects...)
		}
		return ofAnyKind(all), err
	})
}

func ofOneKind(t analyze.ObjectTable) []listed {
	g := &grid{titles: t.Columns, narrow: t.Narrow}
	if t.Namespaced {
		g.titles, g.narrow = slices.Concat([]string{"NAMESPACE"}, t.Columns), t.Narrow+1
	}
	items := make([]listed, len(t.Objects))
	for i, o := range t.Objects {
		items[i] = listed{Object: o, grid: g, cells: sync.OnceValue(func() []string {
			if t.Namespaced {
				return slices.Concat([]string{o.Namespace}, t.Cells(i))
			}
			return t.Cells(i)
		})}
	}
	return items
}

func ofAnyKind(objects []analyze.Object) []listed {
	g := &grid{titles: []string{"KIND", "NAMESPACE", "NAME", "STATUS"}, narrow: 4}
	items := make([]listed, len(objects))
	for i, o := range objects {
		items[i] = listed{Object: o, grid: g, cells: func() []string { return []string{o.Kind, o.Namespace, o.Name, o.Status} }}
	}
	return items
}

func newList(s *session.Session, title string, load func(context.Context, *index.Index) ([]listed, error)) screen.Screen {
	var t *table.Table[listed]
	t = table.New(s, table.Spec[listed]{
		Title: "Objects of a kind", Noun: "object", Unfiltered: true, Empty: "There is none.",
		Load: func(ctx context.Context, v *session.View) (table.Content[listed], error) {
			items, err := load(ctx, v.Index)
			slices.SortStableFunc(items, func(a, b listed) int { return rank(a.Object) - rank(b.Object) })
			for i := range items {
				item := &items[i]
				item.name = fullName(item.Object) + " " + item.Status
				if i < mostDecoded && ctx.Err() == nil {
					item.grid.measure(item.cells())
					item.name += " " + strings.Join(item.cells(), " ")
				}
			}
			heading := func(width int) []string { return []string{paint.NewLine(width).Rule(paint.Bold, title).String()} }
			return table.Content[listed]{Items: items, Heading: heading}, cmp.Or(err, ctx.Err())
		},
		Name:    func(o listed) string { return o.name },
		Columns: func(width int) []table.Column[listed] { return t.Items()[0].grid.columns(width) },
		Orders: []table.Order[listed]{
			{Name: "health"},
			{Name: "name", Compare: func(a, b listed) int { return strings.Compare(a.Name, b.Name) }},
			{Name: "status", Compare: func(a, b listed) int { return strings.Compare(a.Status, b.Status) }},
		},
		Detail: func(o listed, width int) []string {
			lines := describe(s, o.Object, width)
			if rest := o.grid.leftOut(o.cells(), width); rest != "" {
				lines = slices.Insert(lines, len(lines)-1, paint.Excerpt(width, 3, paint.Plain, rest)...)
			}
			return lines
		}, DetailLines: 4,
		OpenHint: "the object",
		Open:     func(o listed) { Open(s, o.Object) },
	})
	t.Bind(relationKeys(s, func(do func(analyze.Object)) func() { return t.With(func(o listed) { do(o.Object) }) })...)
	return t
}

func rank(o analyze.Object) int {
	if o.Healthy != nil && !*o.Healthy {
		return 0
	}
	return 1
}
