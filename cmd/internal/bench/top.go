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
	for _, field := range fields { // the most common field leaves the fewest records undecoded
		work := count(index.Aggregation{By: []index.Key{index.FieldKey(field.Name)}})
		if _, err := work.take(); b.ctx.Err() != nil {
			return nil, b.ctx.Err()
		} else if err != nil { // an ID has more values than the limit on groups
			progress("passing over field.%s: %v", field.Name, err)
			continue
		}
		rows = append(rows, row{what: "`top field." + field.Name + "`, the commonest field within the limit on groups", of: work, yardstick: b.stats, must: 1})
		break
	}
	listing := timed("", func() error {
		_, err := b.index.All().Fields(b.ctx)
		return err
	})
	return append(rows, row{what: "`F`: every field of every record", of: listing, yardstick: b.stats}), nil
}
