package columns

// Some records are made from objects: state records, and events from kubectl's text. Their text is in no file
// and its wording may change, so they are known by the object that they were made from.

import (
	"slices"

	"braid/index/internal/objects/cluster"
)

// placeOf is for a record of a source that has Places, which is one piece.
func (src *Source) placeOf(id uint32) cluster.Place { return src.Places[int(id)-src.Pieces[0].FirstID] }

func (table *Table) findMade(a Anchor) (id uint32, found bool) {
	for _, src := range table.Sources {
		if i := slices.IndexFunc(src.Places, func(p cluster.Place) bool { return p.Key == a.Content && p.Offset == a.Offset }); i >= 0 {
			return uint32(src.Pieces[0].FirstID + i), true
		}
	}
	return 0, false
}

// Contents are the hashes that make the fingerprint. Made records count only in a bundle that has no others.
func (table *Table) Contents() []uint64 {
	var read, made []uint64
	for i, src := range table.Sources {
		isLaterSection := src.Whole != nil && i > 0 && table.Sources[i-1].File == src.File
		if src.Places == nil && !isLaterSection {
			read = append(read, src.Content)
		}
		for _, place := range src.Places {
			made = append(made, place.Key)
		}
	}
	if len(read) == 0 {
		return made
	}
	return read
}
