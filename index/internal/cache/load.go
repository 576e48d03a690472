package cache

import (
	"cmp"
	"context"
	"errors"
	"os"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/unix"

	"braid/index/internal/bundle/store"
	"braid/index/internal/cache/image"
	"braid/index/internal/columns"
	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
)

var errChanged = errors.New("a file has changed, or cannot be mapped")

// Load gives the table that was saved under a key, less its Mappings and callbacks. It maps the text into a store, even if it then fails.
func (c Cache) Load(ctx context.Context, key Key, into *store.Store) (*columns.Table, error) {
	f, err := os.Open(c.pathOf(key))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	saved, err := readContents(f)
	if err != nil || saved.Key != key.sum {
		return nil, errDamaged
	}
	table, tableErr := readSection(ctx, f, saved.Image)
	refs, refsErr := readSection(ctx, f, saved.Refs)
	unpacked, textErr := mapSection(ctx, f, saved.Text, into)
	files, filesErr := mapFiles(ctx, saved.Files, into)
	err = cmp.Or(tableErr, refsErr, textErr, filesErr)
	if err != nil {
		return nil, err
	}
	noteUse(f.Name())
	places := *image.Read[[]textRef](refs, nil)
	loaded := image.Read[savedTable](table, func(n int) []byte {
		ref, text := places[n], unpacked
		if ref.file != inEntry {
			text = files[ref.file]
		}
		return text[ref.offset:][:ref.length]
	})
	loaded.Cluster.Prepare()
	loaded.Seal(loaded.live)
	return loaded.Table, nil
}

// everyTask runs tasks on every core, and returns failure unless each reports true.
func everyTask(ctx context.Context, tasks int, failure error, succeeds func(task int) bool) error {
	var failed atomic.Bool
	err := parallel.Each(ctx, tasks, func(_, n int) {
		if !failed.Load() && !succeeds(n) {
			failed.Store(true)
		}
	})
	if failed.Load() {
		return failure
	}
	return err
}

// readSection copies to the heap, since the columns are used after Close and outside any guard against faults.
func readSection(ctx context.Context, f *os.File, s section) ([]byte, error) {
	data := make([]byte, s.Length, s.Length+16) // so that even a tiny one is aligned
	mmap.PreferHugePages(data)
	return data, everyTask(ctx, len(s.Sums), errDamaged, func(n int) bool {
		_, err := f.ReadAt(block(data, n), s.Start+int64(n)*blockSize)
		return err == nil && xxh3.Hash(block(data, n)) == s.Sums[n]
	})
}

func mapSection(ctx context.Context, f *os.File, s section, into *store.Store) ([]byte, error) {
	if s.Length == 0 {
		return nil, nil
	}
	whole := into.MapFile(f, s.Start+s.Length)
	if whole == nil {
		return nil, errChanged
	}
	data := whole[s.Start:]
	return data, everyTask(ctx, len(s.Sums), errDamaged, func(n int) bool {
		var sum uint64
		mmap.Populate(block(data, n))
		fault := mmap.Guard(func() { sum = xxh3.Hash(block(data, n)) })
		return fault == nil && sum == s.Sums[n]
	})
}

func mapFiles(ctx context.Context, files []mappedFile, into *store.Store) ([][]byte, error) {
	texts := make([][]byte, len(files))
	return texts, everyTask(ctx, len(files), errChanged, func(n int) bool {
		f, err := os.OpenFile(files[n].Path, os.O_RDONLY|unix.O_NONBLOCK, 0) // it may have become a pipe
		if err != nil {
			return false
		}
		defer f.Close()
		var info unix.Stat_t
		if unix.Fstat(int(f.Fd()), &info) == nil && versionOf(&info) == files[n].Version {
			texts[n] = into.MapFile(f, info.Size)
		}
		return texts[n] != nil
	})
}

// noteUse dates an entry for eviction. The kernel's own time of a write is coarser, and could seem earlier than an older use.
func noteUse(path string) {
	os.Chtimes(path, time.Time{}, time.Now()) // at worst it is evicted sooner
}
