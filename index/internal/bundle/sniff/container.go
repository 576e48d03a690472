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

	SevenZip Container = "7z"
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
	case hasAt(head, 0, "7z\xbc\xaf\x27\x1c"):
		return SevenZip
	case hasAt(head, 257, "ustar\x00"), hasAt(head, 257, "ustar  \x00"), TarHeader(head):
		return Tar
	}
	return None
}

var unreadable = []struct{ magic, description string }{
	{"Rar!\x1a\x07", "a RAR archive"},
	{"\x04\x22\x4d\x18", "LZ4 data"},
	{"LZIP\x01", "lzip data"},
	{"\x89LZO\x00", "lzop data"},
	{"\x1f\x9d\x90", "the output of compress"},
	{"MSCF\x00\x00\x00\x00", "a Windows cabinet"},
	{"070701000", "a cpio archive"},
	{"Salted__", "encrypted by OpenSSL"},
	{"age-encryption.org/", "encrypted by age"},
	{"-----BEGIN PGP MESSAGE-----", "encrypted by PGP"},
}

// Unreadable describes the container that head starts if it is one that braid cannot open, and else gives "".
func Unreadable(head []byte) string {
	for _, format := range unreadable {
		if hasAt(head, 0, format.magic) {
			return format.description
		}
	}
	return ""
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
