package columns

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"sort"
)

// Anchor names a record across snapshots, runs and moves of the bundle. It is comparable.
type Anchor struct {
	Source  string
	Content uint64 // a hash of the source's size and first bytes
	Offset  int64
}

// Fingerprint identifies the bundle by the content of its logs, so it survives a move, a rename and unpacking.
func (table *Table) Fingerprint() string {
	contents := table.Contents()
	slices.Sort(contents)
	var all []byte
	for _, content := range contents {
		all = binary.BigEndian.AppendUint64(all, content)
	}
	sum := sha256.Sum256(all)
	return hex.EncodeToString(sum[:16])
}

// Anchor returns the anchor of a row.
func (table *Table) Anchor(row Row) Anchor {
	o, start := table.Locate(table.Order[row])
	if o.Source.Places != nil {
		place := o.Source.placeOf(table.Order[row])
		return Anchor{o.Source.Path, place.Key, place.Offset}
	}
	return Anchor{o.Source.Path, o.Source.Content, o.Source.Offset + int64(start)}
}

// Find returns the row of an anchor. It fails where the record is not in this snapshot, or is a duplicate in it.
func (table *Table) Find(a Anchor) (Row, bool) {
	id, found := table.RecordAt(a)
	if !found {
		return 0, false
	}
	if o, start := table.Locate(id); o.Source.Places == nil && o.Source.Offset+int64(start) != a.Offset {
		return 0, false
	}
	return table.RowOf(id)
}

// RecordAt returns the id of the record that holds an anchor's byte, though it be a duplicate or start sooner:
// another release may have grouped the same lines otherwise.
func (table *Table) RecordAt(a Anchor) (id uint32, found bool) {
	var src *Source
	for _, candidate := range table.Sources {
		inside := candidate.Offset <= a.Offset && a.Offset < candidate.Offset+int64(len(candidate.Data))
		if candidate.Content == a.Content && inside &&
			(src == nil || sharedTail(candidate.Path, a.Source) > sharedTail(src.Path, a.Source)) {
			src = candidate
		}
	}
	if src == nil {
		return table.findMade(a)
	}
	start := int(a.Offset - src.Offset)
	n := src.pieceAt(start)
	if n == len(src.Pieces) {
		return 0, false
	}
	p := src.Pieces[n]
	after := sort.Search(p.Count, func(i int) bool {
		_, at := table.Locate(uint32(p.FirstID + i))
		return at > start
	})
	if id = uint32(p.FirstID + after - 1); after > 0 && start < table.FirstSpan(id).End {
		return id, true
	}
	// A line that was one record may now be an envelope round several.
	if id++; after < p.Count {
		table.NewReader().InPlace(p, func(data []byte) { found = bytes.IndexByte(data[start:table.FirstSpan(id).Start], '\n') < 0 })
	}
	return id, found
}

// RowOf returns the row of an id. It fails for a duplicate.
func (table *Table) RowOf(id uint32) (Row, bool) {
	row, found := slices.BinarySearchFunc(table.Order, id, func(a, b uint32) int {
		return cmp.Or(cmp.Compare(table.Time.At(a), table.Time.At(b)), table.ComparePositions(a, b))
	})
	return Row(row), found
}

// sharedTail tells apart files of equal content after the bundle has been moved or nested.
func sharedTail(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	if a == b {
		n++
	}
	return n
}
