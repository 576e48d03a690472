package bundle

import (
	"bytes"
	"errors"
	"io"

	"braid/index/internal/bundle/sniff"
	"braid/index/internal/bundle/store"
)

const unknownSize = -1

var errShrank = errors.New("the file shrank while it was being read")

// content is the bytes of a file, or of one layer of it.
type content struct {
	io.Reader
	size     int64
	mapped   func() []byte      // nil, or giving nil, unless the same bytes can be had without a copy
	layers   int                // of archive and compression round it
	onGrowth func(start []byte) // if set, it is told now and then what has been unpacked so far

	head []byte // its first bytes, which Read gives too
	end  error  // what ended it within the head; io.EOF if it is whole
}

// peek fills c.head, which holds until the next peek at the same depth.
func (r *reader) peek(c *content) {
	for len(r.heads) <= c.layers {
		r.heads = append(r.heads, make([]byte, sniff.HeadSize))
	}
	buffer := r.heads[c.layers]
	n, err := store.Fill(c.Reader, buffer)
	c.head, c.end = buffer[:n], err
	if err != nil {
		c.Reader = io.MultiReader(bytes.NewReader(c.head), failingReader{err})
	} else if section, ok := c.Reader.(*io.SectionReader); ok { // which stays seekable
		c.Reader = io.NewSectionReader(section.Outer())
	} else {
		c.Reader = io.MultiReader(bytes.NewReader(c.head), c.Reader)
	}
}

// headFault is the error, if any, that came before the end of the head.
func (c *content) headFault() error {
	if c.end == io.EOF {
		return nil
	}
	return c.end
}

// keep gives all of c, to last as long as the bundle. With an error it gives what came before, unless that is past a limit.
func (r *reader) keep(c content) ([]byte, error) {
	if c.mapped != nil {
		if data := c.mapped(); data != nil {
			return data, nil
		}
	}
	data, err := r.spool.Append(cancellableReader{r.ctx, c}, c.onGrowth)
	if _, refused := errors.AsType[*limitError](err); refused {
		r.spool.Drop(data)
		return nil, err
	}
	if _, failed := errors.AsType[*store.SpoolError](err); failed {
		r.fail(err)
	}
	return data, err
}

// borrow gives all of c, like keep, but only until the next call. Most is small enough for a buffer.
func (r *reader) borrow(c content) ([]byte, error) {
	const largest = 4 << 20
	if c.end != nil {
		return c.head, c.headFault()
	}
	if c.size == unknownSize || c.size > largest {
		return r.keep(c)
	}
	r.borrowed.Reset()
	_, err := r.borrowed.ReadFrom(io.LimitReader(c, largest+1))
	return r.borrowed.Bytes(), err
}

// inPlace is the content of text that is mapped already.
func inPlace(text []byte, layers int) content {
	return content{Reader: bytes.NewReader(text), size: int64(len(text)), mapped: func() []byte { return text }, layers: layers}
}
