package demo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// folder writes the bundle's files. It keeps the first error, so that the stories need not check each line.
type folder struct {
	ctx   context.Context
	root  string
	err   error
	files int
	bytes int64
	spare []*bufio.Writer
}

func newFolder(ctx context.Context, root string) (*folder, error) {
	if err := os.MkdirAll(root, 0o777); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	if len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty: choose a new folder for the demo", root)
	}
	return &folder{ctx: ctx, root: root}, nil
}

func (d *folder) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// stopped tells long loops that there is no point in going on.
func (d *folder) stopped() bool {
	d.fail(d.ctx.Err())
	return d.err != nil
}

// finish returns the first error, after removing the part of a bundle that it left.
func (d *folder) finish() error {
	if !d.stopped() {
		return nil
	}
	entries, err := os.ReadDir(d.root)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(d.root, entry.Name())))
	}
	return errors.Join(d.err, err)
}

// file is an open file of a folder, to which its errors go.
type file struct {
	dir *folder
	os  *os.File // nil if it could not be created
	buf *bufio.Writer
}

// create makes the file with the given slash-separated name, and its parents.
func (d *folder) create(name string) *file {
	f := &file{dir: d}
	path := filepath.Join(d.root, filepath.FromSlash(name))
	d.fail(os.MkdirAll(filepath.Dir(path), 0o777))
	if d.stopped() {
		return f
	}
	var err error
	f.os, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	d.fail(err)
	if last := len(d.spare) - 1; last >= 0 {
		f.buf, d.spare = d.spare[last], d.spare[:last]
		f.buf.Reset(f.os)
	} else {
		f.buf = bufio.NewWriterSize(f.os, 128<<10)
	}
	d.files++
	return f
}

func (d *folder) writeFile(name string, data []byte) {
	f := d.create(name)
	f.Write(data)
	f.close()
}

func (f *file) Write(p []byte) (int, error) {
	if f.dir.err == nil {
		_, f.dir.err = f.buf.Write(p)
		f.dir.bytes += int64(len(p))
	}
	return len(p), f.dir.err
}

func (f *file) close() {
	if f.os != nil {
		f.dir.fail(f.buf.Flush())
		f.dir.fail(f.os.Close())
		f.dir.spare = append(f.dir.spare, f.buf)
	}
}
