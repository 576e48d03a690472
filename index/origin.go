package index

import (
	"strings"
	"sync"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/pods"
	"braid/index/internal/scan"
)

// piece is a stretch of a source that one worker parsed. Its records have consecutive ids,
// and its side tables count records from its first. It does not change once it is in the table.
type piece struct {
	source int
	format.Span
	first, count int
	newlines     int
	stampKinds   uint8 // a bit for each format.StampKind among its records
	wholeSeconds bool  // some stamp has no fraction

	further  []furtherSpan // in order of record
	indirect []uint32      // the records that a search cannot judge by their first span
	notes    pods.Notes
}

func (p *piece) end() int { return p.first + p.count }

// furtherSpan holds lines of a record that do not directly follow its first.
type furtherSpan struct {
	record uint32
	format.Span
}

// source is a bundle's source with what is known of it in one snapshot.
type source struct {
	*bundle.Source
	bundle.Identity
	profile
	pieces  []*piece // in order of position
	rank    int      // its place in the order of paths, which breaks ties in time
	records int
}

// profile is what the first bytes of a source say of it.
type profile struct {
	content uint64
	dialect format.Dialect
	journal format.JournalClock
}

// originKey is the names that records give themselves. One column of origins stands for
// source, node, component, subsystem and container, since few of their combinations occur.
type originKey struct {
	sourceID                   int
	offsetHigh                 uint32
	node, component, subsystem string
	namespace, container       string
	path                       string // only for an exported record, which keeps that of its first source
	exported                   bool
}

// origin is an originKey once its gaps have been filled from the bundle.
type origin struct {
	originKey
	source      *source
	ownLog      bool // a pod wrote it
	writer      pods.Key
	first, last int64 // of its dated records; first > last with none
}

// start is where a record of o starts in its source's data.
func (o *origin) start(low uint32) int { return int(o.offsetHigh)<<32 | int(low) }

// originTable numbers origins. It is safe for concurrent use.
type originTable struct {
	mu   sync.Mutex
	keys []*originKey
	ids  map[uint64]uint32 // by hash, as the key is over a hundred bytes
}

// intern copies the names of a key that is new, so they may point into a buffer.
func (t *originTable) intern(key originKey) uint32 {
	hash := scan.Mix(uint64(key.sourceID), uint64(key.offsetHigh))
	if key.exported {
		hash = scan.Hash(hash, scan.BytesOf(key.path))
	}
	for _, name := range [...]string{key.node, key.component, key.subsystem, key.namespace, key.container} {
		hash = scan.Hash(hash, scan.BytesOf(name))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	id, ok := t.ids[hash]
	if !ok {
		for _, name := range [...]*string{&key.node, &key.component, &key.subsystem, &key.namespace, &key.container, &key.path} {
			*name = strings.Clone(*name)
		}
		kept := key
		id, t.keys = uint32(len(t.keys)), append(t.keys, &kept)
		t.ids[hash] = id
	}
	return id
}

func (t *originTable) snapshot() []origin {
	t.mu.Lock()
	defer t.mu.Unlock()
	origins := make([]origin, len(t.keys))
	for i, key := range t.keys {
		origins[i].originKey = *key
	}
	return origins
}
