package index

import (
	"context"
	"fmt"
	"time"

	"braid/index/internal/cache"
	"braid/index/internal/columns"
)

// CacheEntry is a bundle that Open has kept, because Options.Cache was set.
type CacheEntry struct {
	Paths []string // empty where the entry is damaged or unfinished
	Bytes int64
	Used  time.Time
}

// ListCache gives the cache's folder and its entries, the last used first.
func ListCache() (dir string, entries []CacheEntry, err error) { return inCache(cache.Cache.List) }

// ClearCache removes every entry. It gives the cache's folder, and what was in it.
func ClearCache() (dir string, removed []CacheEntry, err error) { return inCache(cache.Cache.Clear) }

func inCache(do func(cache.Cache) ([]cache.Entry, error)) (string, []CacheEntry, error) {
	c, err := cache.OfUser()
	if err != nil {
		return "", nil, err
	}
	entries, err := do(c)
	return c.Dir, convert(entries, func(e cache.Entry) CacheEntry { return CacheEntry{e.Paths, e.Bytes, e.Used} }), err
}

// readCached is read by way of the cache. No fault of the cache is an error, since it costs only time.
func (o *opening) readCached(ctx context.Context, paths []string) (*columns.Table, error) {
	c, err := cache.OfUser()
	if err != nil {
		return o.read(ctx, paths)
	}
	key, err := cache.KeyOf(ctx, paths, o.cacheOptions())
	if err != nil {
		return o.read(ctx, paths)
	}
	if table, err := c.Load(ctx, key, o.bundle.Store()); err == nil {
		table.Mappings = o.mappings
		return table, nil
	}
	settled := key.AwaitSettled()
	table, err := o.read(ctx, paths)
	if err != nil || !settled || !table.Ledger.Repeatable() {
		return table, err
	}
	if after, err := cache.KeyOf(ctx, paths, o.cacheOptions()); err == nil && after == key {
		c.Save(ctx, cache.Opened{Key: key, Paths: paths, Table: table, Mappings: o.bundle.Store().Mappings()}, o.limits.CacheSize)
	}
	return table, ctx.Err()
}

// cacheOptions are the options less those that change no record. One that is added later thus counts by default.
func (o *opening) cacheOptions() *Options {
	opts := o.opts
	opts.SpoolDir, opts.Stdin, opts.Shifts = "", nil, nil
	limits := o.limits
	limits.CacheSize, limits.Groups = 0, 0
	opts.Max = []string{fmt.Sprint(limits)}
	opts.Noise, opts.Finding, opts.OnProgress, opts.OnSnapshot = nil, nil, nil, nil
	_ = time.Local.String() // the local zone is empty until it has been used
	return &opts
}
