package scan

import "encoding/binary"

const (
	wordSize  = 8
	everyByte = 0x0101010101010101
)

func word(data []byte) uint64 { return binary.LittleEndian.Uint64(data) }

// zeroBytes is not 0 when w has a zero byte, and its lowest set bit is in the first of them.
func zeroBytes(w uint64) uint64 { return (w - everyByte) &^ w & (everyByte << 7) }
