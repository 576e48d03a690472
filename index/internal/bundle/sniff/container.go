// Package sniff tells what a file is from its first bytes, since names lie: uploads drop ".gz" and keep the gzip.
package sniff

import (
	"bytes"
	"strconv"
)

// HeadSize is how much of a file the functions of this package want to see.
const HeadSize = 8 << 10

// Container is a format that holds other bytes. Its value is its name.
type Container string

// The containers.
const (
	None  Container = ""
	Gzip  Container = "gzip"
	Zstd  Container = "zstd"
	XZ    Container = "xz"
	Bzip2 Container = "bzip2"
	Tar   Container = "tar"
	Zip   Container = "zip"
)

// ContainerOf names the container that head starts.
func ContainerOf(head []byte) Container {
	switch {
	case hasAt(head, 0, "\x1f\x8b"):
		return Gzip
	case hasAt(head, 0, "\x28\xb5\x2f\xfd"), hasAt(head, 1, "\x2a\x4d\x18") && head[0]&0xf0 == 0x50: // or a skippable frame
		return Zstd
	case hasAt(head, 0, "\xfd7zXZ\x00"):
		return XZ
	case hasAt(head, 0, "BZh") && (hasAt(head, 4, "1AY&SY") || hasAt(head, 4, "\x17\x72\x45\x38\x50\x90")):
		return Bzip2
	case hasAt(head, 0, "PK\x03\x04"), hasAt(head, 0, "PK\x05\x06"):
		return Zip
	case hasAt(head, 257, "ustar\x00"), hasAt(head, 257, "ustar  \x00"), TarHeader(head):
		return Tar
	}
	return None
}

func hasAt(head []byte, offset int, magic string) bool {
	return len(head) >= offset+len(magic) && string(head[offset:offset+len(magic)]) == magic
}

// TarBlock is the size of a tar header, and the unit of a tar archive.
const TarBlock = 512

// TarHeader reports whether block starts with a tar header whose checksum is right.
func TarHeader(block []byte) bool {
	const sumStart, sumEnd = 148, 156
	if len(block) < TarBlock || block[sumStart] != ' ' && block[sumStart]&^7 != '0' {
		return false
	}
	stated, err := strconv.ParseInt(string(bytes.Trim(block[sumStart:sumEnd], " \x00")), 8, 32)
	if err != nil {
		return false
	}
	var sum int64
	for i, c := range block[:TarBlock] {
		if sumStart <= i && i < sumEnd {
			c = ' '
		}
		sum += int64(c)
	}
	return sum == stated && bytes.IndexByte(block[:TarBlock], 0) >= 0
}
