package timeline

import (
	"context"
	"slices"

	"braid/index"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/picker"
)

// nearbyRecords is how many records on each side of the cursor lend their fields to the list. F has them all.
const nearbyRecords = 2000

// chooseColumns opens the list of columns, with those in use ticked.
func chooseColumns(s *session.Session) {
	type item = picker.Item[index.Key]
	inUse := s.Columns()
	cursor, _ := s.Cursor.Row()
	picker.Open(s, picker.Spec[index.Key]{Title: "Columns: Enter adds or removes one", Multi: true,
		Load: func(ctx context.Context, v *session.View) (items []item, err error) {
			offer := func(key index.Key, style paint.Style, example string) {
				if !slices.ContainsFunc(items, func(i item) bool { return i.Value.Equal(key) }) {
					items = append(items, item{Value: key, Label: key.String(), Style: style, Detail: example, Ticked: slices.ContainsFunc(inUse, key.Equal)})
				}
			}
			others, _ := index.ParseKeys(session.UsualColumns + ",namespace,container,workload,caller,source,pattern")
			for _, key := range slices.Concat(inUse, others) {
				offer(key, paint.Plain, "")
			}
			var nearby []index.Row
			at := v.Rows.Rank(cursor)
			for i := max(0, at-nearbyRecords); i < min(v.Rows.Len(), at+nearbyRecords); i++ {
				nearby = append(nearby, v.Rows.Row(i))
			}
			list, err := v.Index.SelectRows(nearby).Fields(ctx)
			for _, f := range list {
				offer(index.FieldKey(f.Name), paint.Key, f.Example)
			}
			return items, err
		},
		Pick: func(keys []index.Key, ticked bool) {
			if ticked {
				s.SetColumns(keys)
			} else {
				s.ToggleColumn(keys[0])
			}
		}})
}
