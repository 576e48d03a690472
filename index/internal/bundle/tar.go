package bundle

import (
	"archive/tar"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"braid/index/internal/bundle/sniff"
	"braid/index/internal/bundle/store"
)

// readTar goes on at the next sound header after a corrupt one, and after the end, where another archive may follow.
// So it also reads a compressed archive up to its checksum.
func (a *archive) readTar(c content) error {
	stream := &tarStream{source: c.Reader}
	var fault error
	for {
		err := a.readTarMembers(stream, c)
		if err != nil && !errors.Is(err, tar.ErrHeader) {
			return explain(sniff.Tar, err)
		}
		passedData, searchErr := stream.findHeader(a.reader)
		if passedData && searchErr == nil {
			err = tar.ErrHeader
		}
		fault = cmp.Or(fault, err)
		if searchErr == io.EOF {
			return explain(sniff.Tar, fault)
		} else if searchErr != nil {
			return searchErr
		}
	}
}

func (a *archive) readTarMembers(stream *tarStream, c content) error {
	members := tar.NewReader(stream)
	for {
		header, err := members.Next()
		switch {
		case err == io.EOF && stream.ranOut: // without the blocks that mark the end
			return io.ErrUnexpectedEOF
		case err == io.EOF:
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		}
		if err := a.nextMember(); err != nil {
			return err
		}
		if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		a.add(header.Name, header.ModTime, header.Size, func(f *fileResult) {
			switch header.Typeflag {
			case tar.TypeSymlink:
				f.link(shortened(header.Linkname))
			case tar.TypeLink:
				a.readHardLink(f, cleanName(header.Linkname))
			case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse:
				a.read(f, a.tarContent(header, members, stream.position, c))
			default:
				f.skip(describeSpecial(header.FileInfo().Mode()))
			}
		})
	}
}

// tarContent is a member that starts at an offset of the archive. Where the archive can be mapped, so can the member.
func (a *archive) tarContent(header *tar.Header, data io.Reader, offset int64, whole content) content {
	c := content{Reader: explainedReader{data, sniff.Tar}, size: header.Size, layers: a.layers}
	if isSparse(header) {
		c.Reader = a.metered(c.Reader)
	} else if whole.mapped != nil && header.Size <= whole.size-offset {
		c.mapped = func() []byte {
			if all := whole.mapped(); all != nil {
				return all[offset : offset+header.Size : offset+header.Size]
			}
			return nil
		}
	}
	return c
}

func isSparse(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return header.Typeflag == tar.TypeGNUSparse
}

// readHardLink reads a log again under its other name, as in the unpacked tree.
func (a *archive) readHardLink(f *fileResult, target string) {
	text, kept := a.texts[target]
	if !kept {
		f.skip("a hard link to " + target)
	} else if err := a.budget.addUnpacked(volumeOf(text)); err != nil {
		f.damage(err)
	} else {
		a.read(f, inPlace(text, a.layers))
	}
}

// tarStream knows where in an archive it is, and can take a block back.
type tarStream struct {
	source   io.Reader
	returned bytes.Reader
	position int64
	ranOut   bool
}

func (s *tarStream) Read(p []byte) (n int, err error) {
	if s.returned.Len() > 0 {
		n, err = s.returned.Read(p)
	} else {
		n, err = s.source.Read(p)
	}
	s.position += int64(n)
	s.ranOut = n == 0 && err == io.EOF
	return n, err
}

// Seek lets archive/tar pass over the members of a plain file without reading them. It asks only for io.SeekCurrent.
func (s *tarStream) Seek(offset int64, whence int) (int64, error) {
	seeker, ok := s.source.(io.Seeker)
	if !ok {
		return -1, errors.ErrUnsupported
	}
	position, err := seeker.Seek(offset, whence)
	if err == nil {
		s.position = position
	}
	return position, err
}

// findHeader moves to the next block that is a header, and says whether it passed anything but NULs.
func (s *tarStream) findHeader(r *reader) (passedData bool, err error) {
	block := make([]byte, sniff.TarBlock)
	for {
		n, err := store.Fill(cancellableReader{r.ctx, s}, block)
		if sniff.TarHeader(block[:n]) {
			s.returned.Reset(block)
			s.position -= sniff.TarBlock
			return passedData, nil
		}
		passedData = passedData || bytes.Count(block[:n], []byte{0}) < n
		if err != nil {
			return passedData, err
		}
	}
}
