package bundle

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"braid/index/internal/bundle/sniff"
)

// zipMethods are those besides storing and deflate.
var zipMethods = map[uint16]sniff.Container{12: sniff.Bzip2, 93: sniff.Zstd, 95: sniff.XZ}

const (
	zipEncrypted   = 1 << 0
	zipSizesFollow = 1 << 3
)

var errEncrypted = errors.New("it is encrypted; unpack the archive with its password first")

// readZip needs all of the archive at once, because its directory is at its end.
func (a *archive) readZip(c content) error {
	data, cut := a.keep(c)
	// The library takes in the whole directory at once.
	const entrySignature, smallestEntry = "PK\x01\x02", 46
	if int64(len(data)/smallestEntry) > a.limits.Members && int64(bytes.Count(data, []byte(entrySignature))) > a.limits.Members {
		return membersLimit.exceeded(a.limits)
	}
	directory, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	// In an archive that is cut off, the directory found may be that of another, stored in it.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) || !startsAtFirstMember(directory, data) {
		return cmp.Or(a.salvageZip(data), cut, error(formatError{errors.New("the zip data is cut off, or its directory is corrupt")}))
	}
	for method, format := range zipMethods {
		directory.RegisterDecompressor(method, func(packed io.Reader) io.ReadCloser {
			return io.NopCloser(newDecoder(format, packed, a.limits))
		})
	}
	for i, member := range directory.File {
		if err := a.nextMember(); err != nil {
			return err
		}
		if name := zipName(member.Name); !member.Mode().IsDir() && !strings.HasSuffix(name, "/") {
			a.add(name, member.Modified, int64(member.UncompressedSize64), func(f *fileResult) { a.readZipMember(f, member) })
		}
		if a.whole.isRoot {
			a.fileProgress.reach(int64(i), int64(len(directory.File)))
		}
	}
	return cut
}

func startsAtFirstMember(directory *zip.Reader, data []byte) bool {
	header, _, found := localHeader(data)
	for _, member := range directory.File {
		if member.Name == header.Name {
			return true
		}
	}
	return !found
}

// zipName mends the separators that some Windows tools write.
func zipName(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func (a *archive) readZipMember(f *fileResult, member *zip.File) {
	if member.Flags&zipEncrypted != 0 {
		f.damage(errEncrypted)
		return
	}
	size := int64(min(member.UncompressedSize64, unbounded))
	if a.limits.tooDense(int64(min(member.CompressedSize64, unbounded)), volume{bytes: size}) {
		f.damage(ratioLimit.exceeded(a.limits))
		return
	}
	unpacked, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		f.damage(unknownMethod(member.Method))
		return
	} else if err != nil {
		f.damage(explain(sniff.Zip, err))
		return
	}
	defer unpacked.Close()
	a.readMember(f, a.metered(explainedReader{unpacked, sniff.Zip}), member.Mode(), size)
}

func unknownMethod(method uint16) error {
	return fmt.Errorf("it is packed by zip method %d, which braid cannot read; unpack the archive first", method)
}

const localSignature = "PK\x03\x04"

// localHeader reads the header that stands before each member's data.
func localHeader(data []byte) (header zip.FileHeader, rest []byte, found bool) {
	const fixedSize = 30
	if len(data) < fixedSize || !bytes.HasPrefix(data, []byte(localSignature)) {
		return header, nil, false
	}
	field := func(offset int) uint16 { return binary.LittleEndian.Uint16(data[offset:]) }
	nameEnd := fixedSize + int(field(26))
	end := nameEnd + int(field(28))
	if end > len(data) {
		return header, nil, false
	}
	return zip.FileHeader{
		Name: string(data[fixedSize:nameEnd]), Flags: field(6), Method: field(8),
		Modified:         dosTime(field(12), field(10)),
		CompressedSize64: uint64(binary.LittleEndian.Uint32(data[18:])),
	}, data[end:], true
}

// salvageZip reads the members of an archive that has lost its directory, by their own headers.
func (a *archive) salvageZip(data []byte) error {
	for {
		start := bytes.Index(data, []byte(localSignature))
		header, rest, found := localHeader(data[max(start, 0):])
		if !found {
			return nil
		}
		if err := a.nextMember(); err != nil {
			return err
		}
		size, cut := salvagedSize(header, rest)
		packed := bytes.NewReader(rest[:size])
		if name := zipName(header.Name); !strings.HasSuffix(name, "/") {
			a.add(name, header.Modified, 0, func(f *fileResult) { a.salvageZipMember(f, header, packed, cut) })
		}
		if header.Flags&zipSizesFollow != 0 && header.Method != zip.Store {
			size -= packed.Len() // only the decoder knows where it ends
		}
		data = rest[size:]
	}
}

// salvagedSize is at most how much of rest is the member's, and whether that is known to be too little.
func salvagedSize(header zip.FileHeader, rest []byte) (size int, cut bool) {
	if header.Flags&zipSizesFollow == 0 {
		return int(min(header.CompressedSize64, uint64(len(rest)))), header.CompressedSize64 > uint64(len(rest))
	}
	if header.Method == zip.Store {
		if end := bytes.Index(rest, []byte("PK\x07\x08")); end >= 0 {
			return end, false
		}
	}
	return len(rest), true
}

func (a *archive) salvageZipMember(f *fileResult, header zip.FileHeader, packed *bytes.Reader, cut bool) {
	var unpacked io.Reader = packed
	switch {
	case header.Flags&zipEncrypted != 0:
		f.damage(errEncrypted)
		return
	case header.Method == zip.Deflate:
		unpacked = flate.NewReader(packed)
	case header.Method != zip.Store:
		f.damage(unknownMethod(header.Method))
		return
	case cut:
		unpacked = io.MultiReader(packed, failingReader{io.ErrUnexpectedEOF})
	}
	a.read(f, content{Reader: a.metered(explainedReader{unpacked, sniff.Zip}), size: unknownSize, layers: a.layers})
}

func dosTime(date, clock uint16) time.Time {
	return time.Date(int(date>>9)+1980, time.Month(date>>5&15), int(date&31),
		int(clock>>11), int(clock>>5&63), int(clock&31)*2, 0, time.UTC)
}
