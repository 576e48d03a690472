package main

import (
	"braid/index"
)

// topRows count every record of an open index.
func (b *bench) topRows() (rows []row, err error) {
	if err := b.open(); err != nil {
		return nil, err
	}
	fields, err := b.index.All().Fields(b.ctx)
	if err != nil {
		return nil, err
	}
	count := func(a index.Aggregation) *measure {
		return timed("", func() error {
			a.Bins = 12 // as on a terminal
			_, err := b.index.All().Aggregate(b.ctx, a)
			return err
		})
	}
	for _, list := range []string{"node", "workload,severity"} {
		keys, err := index.ParseKeys(list)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{what: "`top " + list + "`", of: count(index.Aggregation{By: keys}), yardstick: b.ripgrep, must: 0.3})
	}
	if len(fields) > 0 { // the most common field leaves the fewest records undecoded
		key := index.FieldKey(fields[0].Name)
		work := count(index.Aggregation{By: []index.Key{key}})
		rows = append(rows, row{what: "`top field." + fields[0].Name + "`, the most common field", of: work, yardstick: b.stats, must: 1})
	}
	listing := timed("", func() error {
		_, err := b.index.All().Fields(b.ctx)
		return err
	})
	return append(rows, row{what: "`F`: every field of every record", of: listing, yardstick: b.stats}), nil
}
