package state

import (
	"encoding/binary"
	"slices"
)

// Sources is the content hashes of a bundle's logs, eight bytes each, which JSON stores as one short string.
type Sources []byte

const hashSize = 8

// SourcesOf packs hashes.
func SourcesOf(contents []uint64) (s Sources) {
	for _, content := range slices.Compact(slices.Sorted(slices.Values(contents))) {
		s = binary.BigEndian.AppendUint64(s, content)
	}
	return s
}

// Overlap reports whether one bundle is, all but a few files, a part of the other. Two collections
// from one cluster also share files, the logs that stood still between them, but far fewer.
func (s Sources) Overlap(other Sources) bool {
	has, shared := map[string]bool{}, 0
	for hash := range slices.Chunk(s, hashSize) {
		has[string(hash)] = true
	}
	for hash := range slices.Chunk(other, hashSize) {
		if has[string(hash)] {
			shared += hashSize
		}
	}
	return shared > 0 && shared*10 >= min(len(s), len(other))*9
}
