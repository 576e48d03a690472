package stamp

import (
	"encoding/binary"
	"math/bits"
)

// Every record has a clock or two, so their digits are read eight bytes at a time.

const (
	WordSize  = 8 // the bytes in a Word
	everyByte = 0x0101010101010101
)

// Word returns the first eight bytes of text.
func Word(text []byte) uint64 { return binary.LittleEndian.Uint64(text) }

// aboveNine has the top bit set in the first byte of w that is greater than 9, and in none before it.
func aboveNine(w uint64) uint64 { return (w | (w + everyByte*(0x80-10))) & (everyByte * 0x80) }

// LeadingDigits counts the digits that w starts with.
func LeadingDigits(w uint64) int { return bits.TrailingZeros64(aboveNine(w^everyByte*'0')) / 8 }

// EightDigits returns the number that the first count digits of w make, padded with zeros to eight.
func EightDigits(w uint64, count int) int64 {
	w = (w ^ everyByte*'0') & (^uint64(0) >> ((64 - 8*count) & 63))
	w = (w*10 + w>>8) & 0x00ff00ff00ff00ff
	w = (w*100 + w>>16) & 0x0000ffff0000ffff
	return int64((w*10000 + w>>32) & 0xffffffff)
}

// ClockSeconds reads "15:04:05".
func ClockSeconds(w uint64) (int64, bool) {
	const zeroClock, colons = 0x30303a30303a3030, 0x0000ff0000ff0000
	w ^= zeroClock
	pairs := w*10 + w>>8
	hour, minute, sec := pairs&0xff, pairs>>24&0xff, pairs>>48&0xff
	return int64(hour*3600 + minute*60 + sec), aboveNine(w)|w&colons == 0 && hour < 24 && minute < 60 && sec <= 60
}
