package export

import (
	"context"

	"braid/index"
)

// withContext adds the records before and after each selected one.
func withContext(ctx context.Context, sel *index.Selection, opts Options) (*index.Selection, error) {
	ix := sel.Index()
	if opts.Before == 0 && opts.After == 0 || sel.Len() == ix.Len() {
		return sel, nil
	}
	const rowsAtOnce = 1 << 16
	var found []index.Row
	result := sel
	// One sweep each way finds the records that follow a selected one closely enough.
	for _, sweep := range []struct{ first, step, reach int }{{0, 1, opts.After}, {ix.Len() - 1, -1, opts.Before}} {
		owed := map[string]*int{}
		left := new(int)
		for i := 0; i < ix.Len() && sweep.reach > 0; i++ {
			row := index.Row(sweep.first + i*sweep.step)
			if opts.ContextInSource {
				source := ix.Header(row).Source
				if left = owed[source]; left == nil {
					left = new(int)
					owed[source] = left
				}
			}
			if sel.Contains(row) {
				*left = sweep.reach
			} else if *left > 0 {
				*left--
				found = append(found, row)
			}
			if len(found) == rowsAtOnce {
				result, found = result.Or(ix.SelectRows(found)), found[:0]
			}
			if i%rowsAtOnce == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
	return result.Or(ix.SelectRows(found)), nil
}
