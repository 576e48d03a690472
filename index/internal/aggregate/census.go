package aggregate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"braid/index/internal/columns"
	"braid/index/internal/fields"
	"braid/model"
)

// Field is an index.FieldSummary.
type Field struct {
	Name     string
	Records  int
	Example  string
	Measures bool
}

const (
	longestExample = 200
	mostCodes      = 24 // HTTP statuses or exit codes in one bundle
)

type fieldTally struct {
	Field
	firstRow columns.Row
	numbers  int
	scale    fields.Scale
	codes    []float64 // its whole numbers, until it turns out to be more than a code
	measured bool
}

func (t *fieldTally) noteNumber(n model.Number) {
	switch {
	case t.measured || n.Unit == model.NoUnit && slices.Contains(t.codes, n.Value):
	case n.Unit != model.NoUnit || n.Value != math.Trunc(n.Value) || len(t.codes) == mostCodes:
		t.measured, t.codes = true, nil
	default:
		t.codes = append(t.codes, n.Value)
	}
}

// Fields lists the fields of a selection's records, nested and derived ones too, the most common first.
func Fields(ctx context.Context, sel *columns.Selection) ([]Field, error) {
	ctx, refuse := context.WithCancelCause(ctx)
	defer refuse(nil)
	var parts []map[string]*fieldTally
	err := sel.Visit(ctx, func([]byte) bool { return true }, func() func(columns.Row, *model.Record) {
		var leaves fields.Leaves
		tallies := map[string]*fieldTally{}
		parts = append(parts, tallies)
		return func(row columns.Row, r *model.Record) {
			for _, f := range leaves.Of(r) {
				t := tallies[f.Key]
				if t == nil {
					if err := sel.Table().Limits.CheckGroups(len(tallies) + 1); err != nil {
						refuse(err)
						return
					}
					t = &fieldTally{Field: Field{Name: strings.Clone(f.Key)}, firstRow: math.MaxInt, scale: fields.ScaleOf(f.Key)}
					tallies[t.Name] = t
				}
				t.add(row, f.Value)
			}
		}
	})
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return mergeFields(parts), nil
}

func (t *fieldTally) add(row columns.Row, value string) {
	t.Records++
	if row < t.firstRow {
		t.firstRow, t.Example = row, strings.Clone(value[:min(len(value), longestExample)])
	}
	if n, ok := t.scale.Number(value); ok {
		t.numbers++
		t.noteNumber(n)
	}
}

func mergeFields(parts []map[string]*fieldTally) (list []Field) {
	all := parts[0]
	for _, part := range parts[1:] {
		for name, t := range part {
			if all[name] == nil {
				all[name] = t
			} else {
				all[name].merge(t)
			}
		}
	}
	for name, t := range all {
		if t.Measures = t.measured && t.numbers*10 >= t.Records*9; name != "" {
			list = append(list, t.Field)
		}
	}
	slices.SortFunc(list, func(a, b Field) int { return cmp.Or(b.Records-a.Records, strings.Compare(a.Name, b.Name)) })
	return list
}

func (t *fieldTally) merge(other *fieldTally) {
	t.Records, t.numbers, t.measured = t.Records+other.Records, t.numbers+other.numbers, t.measured || other.measured
	if other.firstRow < t.firstRow {
		t.firstRow, t.Example = other.firstRow, other.Example
	}
	for _, code := range other.codes {
		t.noteNumber(model.Number{Value: code})
	}
}
