package aggregate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"braid/index/internal/columns"
	"braid/index/internal/names"
	"braid/model"
	"braid/model/figure"
)

// warnings says what would make a result misleading: a key that no record has, and values that were left out or guessed at.
func (c *counter) warnings(ctx context.Context, result *Result) (warnings []string, err error) {
	if c.units[model.Seconds] > 0 && c.units[model.Bytes] > 0 {
		return nil, fmt.Errorf("%s is a duration in %s and a size in %s: narrow the query to one kind", c.Of,
			figure.Plural(c.units[model.Seconds], "record"), figure.Count(c.units[model.Bytes]))
	}
	if plain := c.units[model.NoUnit]; plain > 0 && result.Unit != model.NoUnit {
		warnings = append(warnings, fmt.Sprintf("%s has no unit in %s, and is taken as %s there", c.Of, figure.Plural(plain, "record"), result.Unit))
	}
	if c.notNumbers > 0 {
		warnings = append(warnings, fmt.Sprintf("%s is not a number in %s, left out here", c.Of, figure.Plural(c.notNumbers, "record")))
	}
	var absent []Key
	if c.hasNumber() && result.Total.Count+c.notNumbers == 0 && c.sel.Len() > 0 {
		absent = append(absent, c.Of)
	}
	for i, key := range c.By {
		if key.column == nil && result.Total.Count > 0 && !slices.ContainsFunc(result.Groups, func(g *Group) bool { return g.Values[i] != "" }) {
			absent = append(absent, key)
		}
	}
	for _, key := range absent {
		warning := "no record that was counted has " + key.name
		if key.field != "" {
			warning += suggest(ctx, c.sel, key.field, columnsLike(key.name))
		}
		warnings = append(warnings, warning)
	}
	return warnings, ctx.Err()
}

// Suggest ends a warning with the fields of sel whose names are nearest to one that it lacks, or returns "".
func Suggest(ctx context.Context, sel *columns.Selection, name string) string {
	return suggest(ctx, sel, name, nil)
}

// columnsLike returns the columns that name may be a slip for.
func columnsLike(name string) []string {
	like := slices.DeleteFunc(slices.Collect(maps.Keys(columnsByName)), func(column string) bool {
		return !isSlip(strings.ToLower(name), column) && !strings.HasPrefix(column, strings.ToLower(name))
	})
	return names.Nearest(name, like)
}

// isSlip reports whether two words differ in no more than one letter, or in the order of two neighbours.
func isSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// suggest is Suggest with other keys to name before the fields.
func suggest(ctx context.Context, sel *columns.Selection, name string, keys []string) string {
	list, _ := Fields(ctx, sample(sel)) // with too many fields to list, there is no suggestion
	// A slip of the keys keeps a name's length, and a name that is only half remembered is part of a longer one.
	var alike, others []string
	for _, f := range list {
		switch {
		case f.Name == name:
		case max(len(f.Name)-len(name), len(name)-len(f.Name)) <= 1:
			alike = append(alike, f.Name)
		default:
			others = append(others, f.Name)
		}
	}
	alike, others = names.Nearest(name, alike), names.Nearest(name, others)
	for _, field := range slices.Concat(alike[:min(2, len(alike))], others[:min(2, len(others))]) {
		keys = append(keys, string(model.FieldKey(field)))
	}
	if len(keys) == 0 {
		return ""
	}
	return "; the nearest are " + strings.Join(keys, ", ")
}

// sample thins a large selection evenly: a suggestion is not worth a wait.
func sample(sel *columns.Selection) *columns.Selection {
	const most = 1 << 19
	if sel.Len() <= most {
		return sel
	}
	rows := make([]columns.Row, most)
	for i := range rows {
		rows[i] = sel.Row(i * sel.Len() / most)
	}
	return sel.Table().SelectRows(rows)
}
