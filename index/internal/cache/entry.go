package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"os"

	"github.com/zeebo/xxh3"
)

// An entry's file:
//
//	the table's image | where its text lies | unpacked text | contents, in gob | the sum of the contents, and their length
//
// The first three have a sum for each block, so that every core can check them.

const blockSize = 2 << 20

var errDamaged = errors.New("the cache's entry is damaged")

// contents says what an entry holds.
type contents struct {
	Key               [16]byte
	Paths             []string
	Image, Refs, Text section
	Files             []mappedFile
}

// section is a part of an entry's file.
type section struct {
	Start, Length int64
	Sums          []uint64
}

// block gives the n-th block of a section's data.
func block(data []byte, n int) []byte { return data[n*blockSize : min(len(data), (n+1)*blockSize)] }

// mappedFile is a file of the bundle that the table points into.
type mappedFile struct {
	Path    string
	Version fileVersion
}

// summer sums a section as it is written.
type summer struct {
	section
	out  io.Writer
	hash xxh3.Hasher
}

func (s *summer) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), int(blockSize-s.Length%blockSize))
		s.hash.Write(rest[:n])
		rest, s.Length = rest[n:], s.Length+int64(n)
		if s.Length%blockSize == 0 {
			s.Sums = append(s.Sums, s.hash.Sum64())
			s.hash.Reset()
		}
	}
	return s.out.Write(data)
}

func (s *summer) finish() section {
	if s.Length%blockSize != 0 {
		s.Sums = append(s.Sums, s.hash.Sum64())
	}
	return s.section
}

type trailer struct{ Sum, Length uint64 }

func writeContents(f *os.File, c contents) error {
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(c)
	if err != nil {
		return err
	}
	_, err = f.Write(encoded.Bytes())
	return errors.Join(err, binary.Write(f, binary.LittleEndian, trailer{xxh3.Hash(encoded.Bytes()), uint64(encoded.Len())}))
}

func readContents(f *os.File) (c contents, err error) {
	var t trailer
	end, err := f.Seek(-int64(binary.Size(t)), io.SeekEnd)
	if err != nil || binary.Read(f, binary.LittleEndian, &t) != nil || t.Length > uint64(end) {
		return c, errDamaged
	}
	encoded := make([]byte, t.Length)
	_, err = f.ReadAt(encoded, end-int64(t.Length))
	if err != nil || xxh3.Hash(encoded) != t.Sum {
		return c, errDamaged
	}
	err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&c)
	return c, err
}

func pathsIn(file string) []string {
	f, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer f.Close()
	c, _ := readContents(f) // a damaged entry has no paths
	return c.Paths
}
