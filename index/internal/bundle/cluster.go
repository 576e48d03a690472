package bundle

import (
	"slices"

	"braid/index/internal/objects/cluster"
	"braid/model"
)

// Objects gives what the files say of the cluster. Walk must have returned.
func (b *Bundle) Objects() cluster.Input {
	found := b.inventory.snapshot()
	in := cluster.Input{Files: found.objects}
	for _, m := range found.metadata {
		// Of several collections, the catalogue keeps the latest's objects.
		if m.collected.After(in.End) {
			in.Start, in.End = m.started, m.collected
		}
	}
	return in
}

// AddRecords makes sources of the records that were made from objects.
func (b *Bundle) AddRecords(all []cluster.Records) []*Source {
	l := &b.inventory
	l.mu.Lock()
	defer l.mu.Unlock()
	sources := make([]*Source, len(all))
	for i, records := range all {
		kind := Events
		if records.Kind == model.KindState {
			kind = States
		}
		sources[i] = &Source{ID: len(l.origins), File: records.File, Path: records.Path, Kind: kind, Data: slices.Clip(records.Data), Places: records.Places}
		l.origins = append(l.origins, &origin{entry: l.objectFiles[records.File], kind: kind})
	}
	return sources
}
