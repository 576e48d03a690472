package scan

import "encoding/binary"

const (
	wordSize  = 8
	everyByte = 0x0101010101010101
)

func word(data []byte) uint64 { return binary.LittleEndian.Uint64(data) }

func hasZeroByte(w uint64) bool { return (w-everyByte)&^w&(everyByte<<7) != 0 }
