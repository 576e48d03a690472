package scan

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// The secrets differ in each process, so that no input can be made to collide.
var secret0, secret1 = rand.Uint64(), rand.Uint64()

// Mix combines a hash with a further value. Their order matters.
func Mix(sum, value uint64) uint64 {
	high, low := bits.Mul64(sum^secret0, value^secret1)
	return high ^ low
}

// Hash combines a hash, which may be 0, with a text. On the short names in a header it takes
// a third of the instructions of hash/maphash, and it runs several times for every record.
func Hash(sum uint64, text []byte) uint64 {
	n := len(text)
	switch {
	case n >= 2*wordSize:
		for rest := text; len(rest) > 2*wordSize; rest = rest[2*wordSize:] {
			sum = Mix(sum^word(rest), word(rest[wordSize:]))
		}
		sum = Mix(sum^word(text[n-2*wordSize:]), word(text[n-wordSize:]))
	case n >= wordSize:
		sum = Mix(sum^word(text), word(text[n-wordSize:]))
	case n >= 4:
		sum = Mix(sum, uint64(binary.LittleEndian.Uint32(text))<<32|uint64(binary.LittleEndian.Uint32(text[n-4:])))
	case n > 0:
		sum = Mix(sum, uint64(text[0])<<16|uint64(text[n/2])<<8|uint64(text[n-1]))
	}
	return Mix(sum, uint64(n))
}
