package pattern

import (
	"hash/maphash"

	"braid/model"
)

// recentBits sizes the table of recent messages to stay in a core's cache.
const recentBits = 14

// Dictionary numbers the templates of records, from 0. Each goroutine needs its own.
type Dictionary struct {
	Templates []string

	numbers map[string]uint32
	buffer  []byte
	// Most messages are repeated to the letter, and hashing one costs a tenth of masking it.
	seed   maphash.Seed
	recent [1 << recentBits]struct {
		hash   uint64
		number uint32
	}
}

// NewDictionary returns an empty dictionary.
func NewDictionary() *Dictionary {
	return &Dictionary{numbers: map[string]uint32{}, seed: maphash.MakeSeed()}
}

// Number returns the number of r's template, which it adds if it is new.
func (d *Dictionary) Number(r *model.Record) uint32 {
	hash := d.hash(r)
	recent := &d.recent[hash>>(64-recentBits)]
	if recent.hash == hash {
		return recent.number
	}
	d.buffer = Append(d.buffer[:0], r)
	number, ok := d.numbers[string(d.buffer)]
	if !ok {
		number = uint32(len(d.Templates))
		d.Templates = append(d.Templates, string(d.buffer))
		d.numbers[d.Templates[number]] = number
	}
	recent.hash, recent.number = hash, number
	return number
}

// hash covers all that Append reads. It is never 0, which marks an empty slot.
func (d *Dictionary) hash(r *model.Record) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := maphash.String(d.seed, r.Text)
	if _, isAudit := auditCode(r); isAudit {
		hash = ^hash
	}
	for _, f := range r.Fields {
		if tells(r, f) {
			hash = (hash*odd+maphash.String(d.seed, f.Key))*odd + maphash.String(d.seed, f.Value)
		}
	}
	return hash | 1
}
