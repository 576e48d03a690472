package index

import (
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

// contentHash is in users' saved marks, so it must never change.
func contentHash(data []byte) uint64 {
	const sampled = 1024
	var sample [8 + sampled]byte
	binary.BigEndian.PutUint64(sample[:], uint64(len(data)))
	n := copy(sample[8:], data)
	sum := sha256.Sum256(sample[:8+n])
	return binary.BigEndian.Uint64(sum[:])
}

// Fingerprint identifies the bundle by the content of its logs, so it survives a move, a rename and unpacking.
func (ix *Index) Fingerprint() string {
	contents := make([]uint64, len(ix.sources))
	for i, src := range ix.sources {
		contents[i] = src.content
	}
	slices.Sort(contents)
	var all []byte
	for _, content := range contents {
		all = binary.BigEndian.AppendUint64(all, content)
	}
	sum := sha256.Sum256(all)
	return hex.EncodeToString(sum[:16])
}

// Anchor returns the anchor of a row.
func (ix *Index) Anchor(row Row) Anchor {
	o, start := ix.startOf(ix.order[row])
	return Anchor{o.source.Path, o.source.content, o.source.Offset + int64(start)}
}

// Find returns the row of an anchor. It fails where the record is not in this snapshot, or is a duplicate in it.
func (ix *Index) Find(a Anchor) (Row, bool) {
	var src *source
	for _, candidate := range ix.sources {
		inside := candidate.Offset <= a.Offset && a.Offset < candidate.Offset+int64(len(candidate.Data))
		if candidate.content == a.Content && inside &&
			(src == nil || sharedTail(candidate.Path, a.Source) > sharedTail(src.Path, a.Source)) {
			src = candidate
		}
	}
	if src == nil {
		return 0, false
	}
	start := int(a.Offset - src.Offset)
	n := sort.Search(len(src.pieces), func(n int) bool { return src.pieces[n].End > start })
	if n == len(src.pieces) {
		return 0, false
	}
	i, found := sort.Find(src.pieces[n].count, func(i int) int {
		_, at := ix.startOf(uint32(src.pieces[n].first + i))
		return cmp.Compare(start, at)
	})
	if !found {
		return 0, false
	}
	return ix.rowOf(uint32(src.pieces[n].first + i))
}

func (ix *Index) rowOf(id uint32) (Row, bool) {
	row, found := slices.BinarySearchFunc(ix.order, id, func(a, b uint32) int {
		return cmp.Or(cmp.Compare(ix.timeOf(a), ix.timeOf(b)), ix.comparePlaces(a, b))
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
