package pattern

import (
	"hash/maphash"
	"slices"

	"braid/index/internal/scan"
)

// Shape hashes a record as its file has it, less what is masked whatever its value: numbers, and IDs of 32 bytes or more.
// Records of one shape have one template, and finding a shape costs a tenth of decoding a record, so only the first
// of each is decoded. These two have one shape:
//
//	I0514 10:00:01.250000  812 sync.go:40] took 12ms for 0c1d2e3f-1111-4222-8333-444455556666
//	I0514 10:07:45.003119  812 sync.go:40] took 97ms for 9a8b7c6d-5555-4666-8777-888899990000
//
// The digits of a name count, since a template keeps those of "v1.Pod" and "ipv6".
func (d *Dictionary) Shape(raw []byte) uint64 {
	d.buffer = slices.Grow(d.buffer[:0], len(raw))[:len(raw)]
	scan.BlankNumbers(d.buffer, raw)
	for from := 0; ; {
		start, end := scan.IDRun(raw[from:])
		if start < 0 {
			return maphash.Bytes(seed, d.buffer)
		}
		// A run without a digit is a rule of dashes, which a template keeps.
		if slices.ContainsFunc(raw[from+start:from+end], func(c byte) bool { return classes[c] == digit }) {
			clear(d.buffer[from+start : from+end])
		}
		from += end
	}
}
