package bundle

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/bodgit/sevenzip"

	"braid/index/internal/bundle/sniff"
)

// read7z needs all of the archive at once, because its directory is at its end.
func (a *archive) read7z(c content) error {
	data, cut := a.keep(c)
	if err := check7zDirectory(data); err != nil {
		return cmp.Or(cut, explain(sniff.SevenZip, err))
	}
	var directory *sevenzip.Reader
	err := withSevenZipLimits(a.limits, func() (err error) {
		directory, err = sevenzip.NewReader(bytes.NewReader(data), int64(len(data)))
		return err
	})
	if err != nil {
		return explain7z(err)
	}
	// Members are packed together in blocks. After a fault in one, nothing later in that block can be decoded.
	broken := map[int]error{}
	var fault error
	for i, member := range directory.File {
		if err := a.nextMember(); err != nil {
			return err
		}
		if member.Mode().IsDir() {
			continue
		}
		stream := &sevenZipMember{File: member, limits: a.limits, err: broken[member.Stream]}
		if stream.err != nil && member.UncompressedSize > 0 {
			fault = stream.err
			continue
		}
		if err := a.add7zMember(stream); err != nil {
			return err
		}
		if stream.err != nil && stream.err != io.EOF {
			broken[member.Stream] = stream.err
		}
		if a.whole.isRoot {
			a.fileProgress.reach(int64(i), int64(len(directory.File)))
		}
	}
	return cmp.Or(cut, fault)
}

func (a *archive) add7zMember(member *sevenZipMember) error {
	defer member.close()
	size := int64(min(member.UncompressedSize, unbounded))
	a.add(zipName(member.Name), member.Modified, size, func(f *fileResult) {
		a.readMember(f, a.metered(member), member.Mode(), size)
	})
	// What was not read is unpacked all the same, on the way to the next member.
	return a.budget.addUnpacked(volume{bytes: size - int64(member.read)})
}

// check7zDirectory finds a directory that is missing or corrupt, which the library would parse before it checked it.
func check7zDirectory(data []byte) error {
	const headerSize = 32
	if len(data) < headerSize {
		return io.ErrUnexpectedEOF
	}
	header, body := data[:headerSize], data[headerSize:]
	if crc32.ChecksumIEEE(header[12:]) != binary.LittleEndian.Uint32(header[8:]) {
		return errChecksum
	}
	offset, size := binary.LittleEndian.Uint64(header[12:]), binary.LittleEndian.Uint64(header[20:])
	if offset > uint64(len(body)) || size > uint64(len(body))-offset {
		return io.ErrUnexpectedEOF
	}
	if crc32.ChecksumIEEE(body[offset:offset+size]) != binary.LittleEndian.Uint32(header[28:]) {
		return errChecksum
	}
	return nil
}

var errChecksum = errors.New("a checksum is wrong")

func explain7z(err error) error {
	if readErr, ok := errors.AsType[*sevenzip.ReadError](err); ok && readErr.Encrypted || errors.Is(err, errEncrypted) {
		return errEncrypted
	}
	if refusal, ok := errors.AsType[*limitError](err); ok {
		return refusal
	}
	for errors.Unwrap(err) != nil { // each layer of the library adds its name
		err = errors.Unwrap(err)
	}
	return explain(sniff.SevenZip, err)
}

// sevenZipMember reads a member, and checks its length and checksum, which the library leaves to its caller.
type sevenZipMember struct {
	*sevenzip.File
	limits   Limits
	unpacked io.ReadCloser // opened by the first read
	read     uint64
	checksum uint32
	err      error
}

func (m *sevenZipMember) Read(p []byte) (n int, err error) {
	if m.UncompressedSize == 0 {
		return 0, io.EOF
	}
	if m.unpacked == nil && m.err == nil {
		m.err = explain7z(withSevenZipLimits(m.limits, m.open))
	}
	if m.err != nil {
		return 0, m.err
	}
	n, err = m.unpacked.Read(p)
	m.read, m.checksum = m.read+uint64(n), crc32.Update(m.checksum, crc32.IEEETable, p[:n])
	switch {
	case err == io.EOF && m.read < m.UncompressedSize:
		err = io.ErrUnexpectedEOF
	case err == io.EOF && m.CRC32 != 0 && m.checksum != m.CRC32:
		err = errChecksum
	}
	m.err = explain7z(err)
	return n, m.err
}

func (m *sevenZipMember) open() (err error) {
	m.unpacked, err = m.Open()
	return err
}

// close hands the block's decoder back to the library, for the next member.
func (m *sevenZipMember) close() {
	if m.unpacked != nil {
		m.unpacked.Close()
	}
}

// asFault turns a panic of the library on a malformed directory into an error. A fault of the mapping is left to mmap.Guard.
func asFault(err *error) {
	cause := recover()
	if _, ofMapping := cause.(interface{ Addr() uintptr }); ofMapping {
		panic(cause)
	}
	if cause != nil {
		*err = fmt.Errorf("its directory is malformed: %v", cause)
	}
}
