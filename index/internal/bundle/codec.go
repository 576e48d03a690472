package bundle

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"

	"braid/index/internal/bundle/sniff"
)

// codecs open each kind of compression, in at most a window of memory.
var codecs = map[sniff.Container]func(packed *bufio.Reader, window int64) (io.Reader, error){
	sniff.Gzip: func(packed *bufio.Reader, _ int64) (io.Reader, error) {
		member, err := gzip.NewReader(packed)
		return gzipMembers{member, packed}, err
	},
	sniff.Zstd: func(packed *bufio.Reader, window int64) (io.Reader, error) {
		// With one decoder it starts no goroutine, so there is nothing to close.
		return zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false),
			zstd.WithDecoderMaxWindow(uint64(max(window, zstd.MinWindowSize))))
	},
	sniff.XZ: func(packed *bufio.Reader, window int64) (io.Reader, error) {
		return xz.NewReader(packed, uint32(window))
	},
	sniff.Bzip2: func(packed *bufio.Reader, _ int64) (io.Reader, error) {
		return bzip2.NewReader(packed), nil
	},
}

// gzipMembers reads gzip members one after another, and lets NULs pad them as gzip itself does.
type gzipMembers struct {
	member *gzip.Reader
	packed *bufio.Reader
}

func (g gzipMembers) Read(p []byte) (int, error) {
	g.member.Multistream(false)
	n, err := g.member.Read(p)
	if err != io.EOF {
		return n, err
	}
	for {
		next, err := g.packed.Peek(1)
		if err != nil {
			return n, err
		}
		if next[0] != 0 {
			return n, g.member.Reset(g.packed)
		}
		g.packed.Discard(1)
	}
}

// decoder unpacks one layer, holds it to the ratio, and explains its faults.
type decoder struct {
	format   sniff.Container
	limits   Limits
	source   io.Reader
	packed   atomic.Int64
	unpacked volume
	err      error
}

func newDecoder(format sniff.Container, packed io.Reader, limits Limits) *decoder {
	const readSize = 64 << 10
	d := &decoder{format: format, limits: limits}
	var err error
	d.source, err = codecs[format](bufio.NewReaderSize(countingReader{packed, &d.packed}, readSize), limits.DecoderWindow)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	d.err = d.explain(err)
	return d
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.err != nil {
		return 0, d.err
	}
	n, err := d.source.Read(p)
	d.err = d.explain(err)
	d.unpacked.add(volumeOf(p[:n]))
	if d.limits.tooDense(d.packed.Load(), d.unpacked) {
		d.err = ratioLimit.exceeded(d.limits)
	}
	return n, d.err
}

func (d *decoder) explain(err error) error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, xz.ErrMemlimit) {
		return decoderWindowLimit.exceeded(d.limits)
	}
	if errors.Is(err, xz.ErrBuf) {
		err = io.ErrUnexpectedEOF
	}
	return explain(d.format, err)
}

// decompress gives the content within c. The caller closes it.
func (r *reader) decompress(format sniff.Container, c content) (content, io.Closer) {
	const worthAGoroutine = 256 << 10
	var unpacked io.ReadCloser
	if limits := r.limits; c.layers == 0 && (c.size == unknownSize || c.size > worthAGoroutine) {
		packed := c.detached()
		unpacked = r.readAhead(func() (io.ReadCloser, error) { return io.NopCloser(newDecoder(format, packed, limits)), nil })
	} else {
		unpacked = io.NopCloser(newDecoder(format, c, limits))
	}
	return content{Reader: r.metered(unpacked), size: unknownSize, layers: c.layers + 1}, unpacked
}

// detached reads the same as c, which it replaces, but does not use the reader's buffer for the head.
func (c *content) detached() io.Reader {
	head := bytes.Clone(c.head)
	io.ReadFull(c, head) // a fault here comes again with the next read
	return io.MultiReader(bytes.NewReader(head), c.Reader)
}

// formatError is a fault in one layer of a file, in the user's words.
type formatError struct{ error }

// explain names the layer that an error comes from. One from a layer further out stays as it is.
func explain(format sniff.Container, err error) error {
	if err == nil || err == io.EOF {
		return err
	}
	_, explained := errors.AsType[formatError](err)
	_, refused := errors.AsType[*limitError](err)
	_, fromDisk := errors.AsType[*fs.PathError](err)
	switch {
	case explained || refused || fromDisk || errors.Is(err, errShrank):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return formatError{fmt.Errorf("the %s data is cut off", format)}
	}
	return formatError{fmt.Errorf("the %s data is corrupt (%s)", format, strings.TrimPrefix(err.Error(), string(format)+": "))}
}

// explainedReader explains the errors of an archive's member.
type explainedReader struct {
	io.Reader
	format sniff.Container
}

func (e explainedReader) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	return n, explain(e.format, err)
}
