package bundle

import (
	"bytes"
	"io"

	"golang.org/x/text/transform"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/bundle/sniff"
	"braid/index/internal/bundle/store"
	"braid/index/internal/mmap"
	"braid/index/internal/objects/cluster"
)

// reader reads one file on disk after another, in one goroutine.
type reader struct {
	*walk
	spool    *store.Spool
	heads    [][]byte // a buffer for each layer
	borrowed bytes.Buffer

	// Of the file on disk that it is reading.
	turn         int
	budget       *budget
	fileProgress *fileProgress
}

// admit starts a file's result, which is decided already if the path is reason enough not to open the file.
func (r *reader) admit(e entry) *fileResult {
	f := &fileResult{entry: e}
	f.Path = e.path()
	f.pathInfo = layout.Match(e.outer, e.inner)
	f.included = r.include.match(f.Path)
	switch {
	case r.exclude.match(f.Path):
		f.skip(isExcluded)
	case f.pathInfo.Role != layout.Skip:
	case f.named || f.included:
		f.pathInfo.Role = layout.Unknown
	default:
		f.skip(f.pathInfo.Reason)
	}
	return f
}

func (r *reader) publish(f *fileResult) { r.order.put(r.turn, f) }

// read decides f from its content. The members of an archive are published on the way.
func (r *reader) read(f *fileResult, c content) {
	var err error
	if fault := mmap.Guard(func() { err = r.unwrap(f, c) }); fault != nil {
		f.parts, f.text, f.objects, err = nil, nil, cluster.File{}, fault
	}
	if err != nil {
		f.damage(withSplitAdvice(f.inner, err))
	}
}

// unwrap peels off one layer after another, until it comes to text.
func (r *reader) unwrap(f *fileResult, c content) error {
	r.peek(&c)
	f.Bytes = max(f.Bytes, c.size)
	format := sniff.ContainerOf(c.head)
	if format == sniff.None {
		if err := unreadableArchive(f.inner, c.head); err != nil {
			return err
		}
		if encoding := sniff.UTF16(c.head); encoding != nil {
			c = content{Reader: transform.NewReader(c, encoding.NewDecoder()), size: unknownSize, layers: c.layers + 1}
			r.peek(&c)
		}
		if c.end == io.EOF {
			f.Bytes = int64(len(c.head))
		}
		return r.readText(f, c)
	}
	if int64(c.layers) >= r.limits.Nesting {
		return nestingLimit.exceeded(r.limits)
	}
	switch format {
	case sniff.Tar:
		return r.readArchive(f, c, (*archive).readTar)
	case sniff.Zip:
		return r.readArchive(f, c, (*archive).readZip)
	case sniff.SevenZip:
		return r.readArchive(f, c, (*archive).read7z)
	}
	inner, closer := r.decompress(format, c)
	defer closer.Close()
	return r.unwrap(f, inner)
}
