package cache

import (
	"cmp"
	"slices"
	"sort"
	"unsafe"

	"braid/index/internal/bundle/store"
)

// inEntry is the file of text that was unpacked, and is kept in the entry itself.
const inEntry = -1

// textRef is a stretch of mapped text that the table points to.
type textRef struct {
	file           int // index into contents.Files, or inEntry
	offset, length int
}

// textMap works out where each of a table's []byte lies.
type textMap struct {
	mappings []store.Mapping // in order of address
	refs     []textRef       // file is an index into mappings until arrange
}

func addressOf(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

func newTextMap(mappings []store.Mapping) *textMap {
	slices.SortFunc(mappings, func(a, b store.Mapping) int { return cmp.Compare(addressOf(a.Data), addressOf(b.Data)) })
	return &textMap{mappings: mappings}
}

// number gives the index in refs for text that is mapped.
func (t *textMap) number(text []byte) (int, bool) {
	n := sort.Search(len(t.mappings), func(n int) bool { return addressOf(t.mappings[n].Data) > addressOf(text) }) - 1
	if n < 0 || addressOf(text)-addressOf(t.mappings[n].Data) >= uintptr(len(t.mappings[n].Data)) {
		return 0, false
	}
	t.refs = append(t.refs, textRef{n, int(addressOf(text) - addressOf(t.mappings[n].Data)), len(text)})
	return len(t.refs) - 1, true
}

// arrange points the refs at the bundle's files and at the entry's text, and gives both.
// Refs that overlap, as a file and its parts do, share their text.
func (t *textMap) arrange() (files []string, unpacked [][]byte) {
	refs := make([]*textRef, len(t.refs))
	for i := range refs {
		refs[i] = &t.refs[i]
	}
	slices.SortFunc(refs, func(a, b *textRef) int { return cmp.Or(a.file-b.file, a.offset-b.offset) })
	last, copiedTo, total := -1, 0, 0 // the text of the last mapping has been taken up to copiedTo
	for _, ref := range refs {
		mapping := t.mappings[ref.file]
		if ref.file != last && mapping.Path != "" {
			files = append(files, mapping.Path)
		}
		if ref.file != last || ref.offset > copiedTo {
			last, copiedTo = ref.file, ref.offset
		}
		if mapping.Path != "" {
			ref.file = len(files) - 1
			continue
		}
		start := total - (copiedTo - ref.offset)
		if end := ref.offset + ref.length; end > copiedTo {
			unpacked = append(unpacked, mapping.Data[copiedTo:end])
			total, copiedTo = total+end-copiedTo, end
		}
		ref.file, ref.offset = inEntry, start
	}
	return files, unpacked
}
