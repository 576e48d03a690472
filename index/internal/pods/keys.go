// Package pods says which pod a record belongs to.
//
// While a bundle is parsed, a Scanner notes the keys that each record holds (UIDs, container IDs and
// names) and which of them stand together. Only when all of it is read can a Directory say what a key
// means: a container ID may be explained in another file, and a name means different pods at different times.
package pods

import (
	"slices"
	"sync"

	"braid/index/internal/mmap"
	"braid/index/internal/scan"
)

// Key is a UID, container ID or name that some record holds. 0 is none.
type Key uint32

type keyKind uint8

const (
	uidKey keyKind = iota + 1
	containerKey
	nameKey // "namespace/name"; the namespace can be empty
)

type keyInfo struct {
	kind keyKind
	text string // empty for a container ID, which is never shown
}

// Keys numbers the keys of a bundle. It is safe for concurrent use.
// Keys are told apart by a seeded 64-bit hash, which makes a mention eight bytes whatever it names.
type Keys struct {
	mu     sync.Mutex
	info   []keyInfo
	byHash keyTable
}

func hashOf(text []byte) uint64 { return scan.Hash(0, text) }

// NewKeys returns an empty table.
func NewKeys() *Keys { return &Keys{info: make([]keyInfo, 1), byHash: make(keyTable, 1<<10)} }

// Clone returns a copy that later keys do not reach.
func (k *Keys) Clone() *Keys {
	k.mu.Lock()
	defer k.mu.Unlock()
	return &Keys{info: k.info[:len(k.info):len(k.info)], byHash: slices.Clone(k.byHash)}
}

// Len is one more than the greatest Key.
func (k *Keys) Len() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return len(k.info)
}

func (k *Keys) intern(kind keyKind, hash uint64, text []byte) Key {
	k.mu.Lock()
	defer k.mu.Unlock()
	slot := k.byHash.slot(hash)
	if slot.key != 0 {
		return slot.key
	}
	info := keyInfo{kind: kind}
	if kind != containerKey {
		info.text = string(text)
	}
	*slot, k.info = hashedKey{hash, Key(len(k.info))}, append(k.info, info)
	if 2*len(k.info) > len(k.byHash) {
		k.byHash = k.byHash.doubled()
	}
	return Key(len(k.info) - 1)
}

type hashedKey struct {
	hash uint64
	key  Key
}

// keyTable is an open-addressed table, at most half full. A map would hash the hash again,
// and miss the cache twice, under a lock that every worker wants.
type keyTable []hashedKey

// slot returns where a hash is, or else where it would go.
func (t keyTable) slot(hash uint64) *hashedKey {
	for i := hash; ; i++ {
		if slot := &t[i&uint64(len(t)-1)]; slot.key == 0 || slot.hash == hash {
			return slot
		}
	}
}

func (t keyTable) doubled() keyTable {
	larger := make(keyTable, 2*len(t))
	mmap.PreferHugePages(larger) // it is read at random
	for _, entry := range t {
		if entry.key != 0 {
			*larger.slot(entry.hash) = entry
		}
	}
	return larger
}

func (k *Keys) internText(kind keyKind, text string) Key {
	if text == "" {
		return 0
	}
	return k.intern(kind, hashOf([]byte(text)), []byte(text))
}

func (k *Keys) internName(namespace, name string) Key {
	if name == "" {
		return 0
	}
	return k.internText(nameKey, namespace+"/"+name)
}

// Notes is what the records of one piece say about pods, beyond the one key that each is about.
// A Record is a number that the caller gave to Scanner.Finish.
type Notes struct {
	Links    []Link
	Mentions []Mention
	Adds     []Add
}

// Link says that a record holds two keys of one pod: a UID and its name, or a container ID and its pod or sandbox.
type Link struct {
	Record   uint32
	From, To Key
}

// Mention is a further key in a record. It is only a hash because most (volumes, requests) are of no pod.
type Mention struct {
	Record    uint32
	high, low uint32 // halves, so that there is no padding
}

func (m Mention) hash() uint64 { return uint64(m.high)<<32 | uint64(m.low) }

// Add is a kubelet's "SyncLoop ADD", which is when a name starts to mean a new pod.
type Add struct {
	Record   uint32
	Name     Key
	FromFile bool // as a static pod is; the ADD of its mirror opens nothing
}
