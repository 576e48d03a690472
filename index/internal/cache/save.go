package cache

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"braid/index/internal/bitset"
	"braid/index/internal/bundle/store"
	"braid/index/internal/cache/image"
	"braid/index/internal/columns"
)

var errTooLarge = errors.New("the bundle is larger than the cache may be")

// Opened is a bundle that has just been read.
type Opened struct {
	Key      Key
	Paths    []string
	Table    *columns.Table
	Mappings []store.Mapping // all that the table may point into
}

// savedTable is a table with what it takes to seal it again.
type savedTable struct {
	*columns.Table
	live bitset.Set
}

// Save adds an entry, and evicts others until all fit in limit bytes.
func (c Cache) Save(ctx context.Context, opened Opened, limit int64) error {
	err := os.MkdirAll(c.Dir, 0o700)
	if err != nil {
		return err
	}
	err = os.Chmod(c.Dir, 0o700)
	if err != nil {
		return err
	}
	f, err := os.CreateTemp(c.Dir, "*"+draftSuffix)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name()) // nothing is left of that name once it has been renamed
	err = errors.Join(write(&boundedFile{ctx, f, limit}, opened), f.Close())
	if err != nil {
		return err
	}
	noteUse(f.Name())
	return errors.Join(os.Rename(f.Name(), c.pathOf(opened.Key)), c.evict(limit))
}

// boundedFile stops a write that has been cancelled, or that could never be kept.
type boundedFile struct {
	ctx  context.Context
	file *os.File
	room int64
}

func (b *boundedFile) Write(data []byte) (int, error) {
	b.room -= int64(len(data))
	if b.room < 0 {
		return 0, errTooLarge
	}
	n, err := b.file.Write(data)
	return n, cmp.Or(err, b.ctx.Err())
}

func write(out *boundedFile, opened Opened) error {
	c := contents{Key: opened.Key.sum}
	for _, path := range opened.Paths {
		absolute, _ := filepath.Abs(path) // KeyOf has done the same
		c.Paths = append(c.Paths, absolute)
	}
	text := newTextMap(opened.Mappings)
	table := savedTable{opened.Table.Unsealed(), opened.Table.All().IDs()}
	var errs [3]error
	c.Image, errs[0] = writeSection(out, section{}, func(w io.Writer) error { return image.Write(w, &table, text.number) })
	files, unpacked := text.arrange()
	c.Refs, errs[1] = writeSection(out, c.Image, func(w io.Writer) error { return image.Write(w, &text.refs, nil) })
	c.Text, errs[2] = writeSection(out, c.Refs, func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, blockSize)
		for _, text := range unpacked {
			for part := range slices.Chunk(text, blockSize) {
				buffered.Write(part) // Flush gives its error
			}
		}
		return buffered.Flush()
	})
	for _, path := range files {
		version, err := versionAt(path)
		if err != nil {
			return err
		}
		c.Files = append(c.Files, mappedFile{path, version})
	}
	return cmp.Or(errors.Join(errs[:]...), writeContents(out.file, c))
}

// writeSection writes a section after another.
func writeSection(out io.Writer, after section, write func(io.Writer) error) (section, error) {
	s := summer{section: section{Start: after.Start + after.Length}, out: out}
	err := write(&s)
	return s.finish(), err
}
