// Package listing lists objects as kubectl get does: it knows the names of kinds, their columns, and how to print an object.
package listing

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/objects/health"
)

const none = "<none>"

// Layout is the columns of one kind.
type Layout struct {
	Headers []string // NAME first
	Narrow  int      // how many of them kubectl prints without -o wide

	columns []column
	now     time.Time
}

type column struct {
	header string
	cell   func(*row) string
}

// row is an object, decoded for its cells.
type row struct {
	*catalog.Object
	value, spec, status objects.Value
	now                 time.Time
}

// wide marks where the columns of -o wide begin.
var wide = column{}

// LayoutOf gives the columns for some objects of one kind: those that kubectl has built in, those of the kind's
// definition, those that kubectl printed, or else a status and an age.
func LayoutOf(c *cluster.Cluster, kind Kind, list []*catalog.Object) *Layout {
	columns := builtIn()[kind.Name]
	if columns == nil {
		columns = definedColumns(c, kind)
	}
	if columns == nil && len(list) > 0 {
		columns = printedColumns(list[0])
	}
	if columns == nil && slices.ContainsFunc(list, func(o *catalog.Object) bool { return o.Health.Status != "" }) {
		columns = []column{statusColumn, ageColumn}
	} else if columns == nil {
		columns = []column{ageColumn}
	}
	l := &Layout{}
	if !c.Ageless {
		l.now = c.CollectedAt
	}
	if kind.Name != "Event" {
		columns = slices.Concat([]column{{"NAME", func(r *row) string { return r.Name }}}, columns)
	}
	for _, col := range columns {
		if col.cell == nil {
			l.Narrow = len(l.columns)
		} else {
			l.columns, l.Headers = append(l.columns, col), append(l.Headers, col.header)
		}
	}
	l.Narrow = cmp.Or(l.Narrow, len(l.columns))
	return l
}

func printedColumns(o *catalog.Object) (columns []column) {
	if o.Row == nil {
		return nil
	}
	for _, cell := range o.Row.Cells {
		if cell.Header != "NAME" && cell.Header != "NAMESPACE" {
			columns = append(columns, column{cell.Header, func(*row) string { return "" }})
		}
	}
	return columns
}

// Cells decodes an object's row. What kubectl itself printed for it stands as it was.
func (l *Layout) Cells(o *catalog.Object) []string {
	v := o.Value()
	r := &row{Object: o, value: v, spec: v.Get("spec"), status: v.Get("status"), now: l.now}
	cells := make([]string, len(l.columns))
	for i, col := range l.columns {
		if cells[i] = health.Cell(o.Row, col.header); cells[i] == "" || col.header == "NAME" {
			cells[i] = strings.Join(strings.Fields(col.cell(r)), " ")
		}
	}
	return cells
}

var (
	statusColumn = column{"STATUS", func(r *row) string { return r.Health.Status }}
	ageColumn    = column{"AGE", func(r *row) string { return r.since(r.Created) }}
)

// since is the age of something at the collection.
func (r *row) since(t time.Time) string {
	if t.IsZero() || r.now.IsZero() {
		return "<unknown>"
	}
	return duration.HumanDuration(max(r.now.Sub(t), 0))
}

// at is a column of the values at a path.
func at(header, path string) column { return atOr(header, path, "") }

func atOr(header, path, absent string) column {
	return column{header, func(r *row) string { return cmp.Or(r.joined(path), absent) }}
}

func (r *row) joined(path string) string { return strings.Join(Follow(r.value, path), ",") }

// ageAt is a column of how long ago the time at a path was.
func ageAt(header, path string) column {
	return column{header, func(r *row) string {
		t, err := time.Parse(time.RFC3339, r.joined(path))
		if err != nil {
			return none
		}
		return r.since(t)
	}}
}

// definedColumns are the additionalPrinterColumns of a custom kind's definition.
func definedColumns(c *cluster.Cluster, kind Kind) []column {
	definition := definitionOf(c, kind)
	list := definition.Get("additionalPrinterColumns")
	for version := range definition.Get("versions").Items {
		if version.Bool("storage") && version.Has("additionalPrinterColumns") {
			list = version.Get("additionalPrinterColumns")
		}
	}
	var narrow, further []column
	for item := range list.Items {
		header, path := strings.ToUpper(item.Str("name")), cmp.Or(item.Str("jsonPath"), item.Str("JSONPath"))
		col := at(header, path)
		if item.Str("type") == "date" {
			col = ageAt(header, path)
		}
		if item.Int("priority") > 0 {
			further = append(further, col)
		} else {
			narrow = append(narrow, col)
		}
	}
	if narrow == nil {
		return nil
	}
	return slices.Concat(narrow, []column{wide}, further)
}
