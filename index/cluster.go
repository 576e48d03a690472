package index

import (
	"context"
	"time"

	"braid/index/internal/objects/cluster"
	"braid/index/internal/resolve"
)

// readState judges the bundle's objects, and adds their records to what has been parsed.
func (o *opening) readState(ctx context.Context) (*cluster.Cluster, error) {
	in := o.bundle.Objects()
	in.LogsEnd = func() time.Time {
		return resolve.LastTime(ctx, o.loader.Parsed(), o.bundle.Facts(), resolve.Options{Year: o.opts.Year, Zone: o.opts.Zone})
	}
	state, records, err := cluster.Build(ctx, in)
	if err != nil {
		return nil, err
	}
	return state, o.loader.AddMade(o.bundle.AddRecords(records))
}
