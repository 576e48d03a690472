// Package cache keeps opened bundles on disk, so that the next Open parses nothing.
//
// It holds the resolved table rather than the parsed pieces, since resolving them again would be most of a reopening.
// Text that lies in the bundle's own files is mapped from there again; what was unpacked is kept in the entry.
// An entry is one file, which is renamed into place when it is whole and never written again. So two
// programs need no lock, and whatever is wrong with an entry, the answer is to read the bundle.
package cache

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	entrySuffix = ".entry"
	draftSuffix = ".draft"
	// A draft that has not been written to for this long was left by a program that was killed.
	abandonedAfter = 10 * time.Minute
)

// Cache is a folder of entries.
type Cache struct{ Dir string }

// OfUser gives the cache in the user's cache folder. It makes nothing on disk.
func OfUser() (Cache, error) {
	dir, err := os.UserCacheDir()
	return Cache{filepath.Join(dir, "braid", "bundles")}, err
}

func (c Cache) pathOf(key Key) string {
	return filepath.Join(c.Dir, hex.EncodeToString(key.sum[:])+entrySuffix)
}

// Entry describes one cached bundle.
type Entry struct {
	Paths []string // empty where the entry is damaged, unfinished or another build's format
	Bytes int64
	Used  time.Time

	file string
}

// List gives the entries, the last used first.
func (c Cache) List() ([]Entry, error) {
	files, err := os.ReadDir(c.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, f := range files {
		info, err := f.Info() // another program may just have removed it
		if suffix := filepath.Ext(f.Name()); err == nil && (suffix == entrySuffix || suffix == draftSuffix) {
			file := filepath.Join(c.Dir, f.Name())
			entries = append(entries, Entry{pathsIn(file), info.Size(), info.ModTime(), file})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return b.Used.Compare(a.Used) })
	return entries, err
}

// Clear removes every entry, and gives them. A program that has one open goes on reading it.
func (c Cache) Clear() ([]Entry, error) {
	entries, err := c.List()
	for _, e := range entries {
		err = errors.Join(err, e.remove())
	}
	return entries, err
}

func (e Entry) remove() error {
	err := os.Remove(e.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// evict removes abandoned drafts, and the entries that were used longest ago until the rest fit the limit.
func (c Cache) evict(limit int64) error {
	entries, err := c.List()
	var total int64
	for _, e := range entries {
		stale := time.Since(e.Used) > abandonedAfter
		if !strings.HasSuffix(e.file, draftSuffix) {
			total += e.Bytes
			stale = total > limit
		}
		if stale {
			err = errors.Join(err, e.remove())
		}
	}
	return err
}
