package pattern

import (
	"hash/maphash"
	"sync"

	"braid/model"
)

// recent remembers a number for some of the latest hashes. It is small enough to stay in a core's cache.
type recent [1 << recentBits]struct {
	hash   uint64
	number uint32
}

const recentBits = 15

func (r *recent) get(hash uint64) (number uint32, found bool) {
	slot := &r[hash>>(64-recentBits)]
	return slot.number, slot.hash == hash|1 // 0 marks an empty slot
}

func (r *recent) put(hash uint64, number uint32) {
	slot := &r[hash>>(64-recentBits)]
	slot.hash, slot.number = hash|1, number
}

// The seed differs in each process, so that no input can be made to collide.
var seed = maphash.MakeSeed()

// Templates numbers templates from 0, for any number of goroutines. The zero value is empty.
type Templates struct {
	List    []string // to be read once they have all finished
	mu      sync.Mutex
	numbers map[uint64]uint32 // by hash, which takes half the memory of a map by text
}

func (t *Templates) number(template []byte) uint32 {
	hash := maphash.Bytes(seed, template)
	t.mu.Lock()
	defer t.mu.Unlock()
	number, found := t.numbers[hash]
	if !found {
		if t.numbers == nil {
			t.numbers = map[uint64]uint32{}
		}
		number = uint32(len(t.List))
		t.List, t.numbers[hash] = append(t.List, string(template)), number
	}
	return number
}

// NewDictionary returns a dictionary that adds to t.
func (t *Templates) NewDictionary() *Dictionary { return &Dictionary{templates: t} }

// Dictionary finds the numbers of records' templates. Each goroutine needs its own.
type Dictionary struct {
	templates *Templates
	buffer    []byte
	messages  recent // many are repeated to the letter, and hashing one costs a tenth of masking it
}

// NumberOf returns the number of r's template.
func (d *Dictionary) NumberOf(r *model.Record) uint32 {
	hash := hashOfMessage(r)
	number, found := d.messages.get(hash)
	if !found {
		d.buffer = Append(d.buffer[:0], r)
		number = d.templates.number(d.buffer)
		d.messages.put(hash, number)
	}
	return number
}

// hashOfMessage covers all that Append reads.
func hashOfMessage(r *model.Record) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := maphash.String(seed, r.Text)
	if _, isAudit := auditCode(r); isAudit {
		hash = ^hash
	}
	for _, f := range r.Fields {
		if tells(r, f) {
			hash = (hash*odd+maphash.String(seed, f.Key))*odd + maphash.String(seed, f.Value)
		}
	}
	return hash
}
