package report

import (
	"cmp"
	"strings"
	"time"

	"braid/index"
	"braid/model/figure"
	"braid/model/termtext"
)

// CacheList lists the entries of the cache in dir.
func CacheList(dir string, entries []index.CacheEntry) Result { return newCache(dir, entries, false) }

// CacheCleared reports the entries that were removed from it.
func CacheCleared(dir string, entries []index.CacheEntry) Result { return newCache(dir, entries, true) }

type cache struct {
	envelope
	Folder  string       `json:"folder"`
	Bytes   int64        `json:"bytes"`
	Entries []cacheEntry `json:"entries"`

	removed bool
}

type cacheEntry struct {
	Paths []string `json:"paths"`
	Bytes int64    `json:"bytes"`
	Used  instant  `json:"used"`
}

func newCache(dir string, entries []index.CacheEntry, removed bool) *cache {
	c := &cache{Folder: dir, Entries: []cacheEntry{}, removed: removed}
	for _, e := range entries {
		c.Entries = append(c.Entries, cacheEntry{list(e.Paths), e.Bytes, instant{e.Used}})
		c.Bytes += e.Bytes
	}
	return c
}

func (c *cache) print(p *page) {
	total := figure.Plural(len(c.Entries), "bundle") + " (" + figure.Bytes(c.Bytes) + ")"
	switch {
	case len(c.Entries) == 0:
		p.paragraph(normal, "", "Nothing is cached in "+c.Folder)
	case c.removed:
		p.paragraph(normal, "", "Removed "+total+" from "+c.Folder)
	default:
		var rows [][]string
		for _, e := range c.Entries {
			paths := cmp.Or(strings.Join(e.Paths, " "), "(damaged or unfinished)")
			rows = append(rows, []string{e.Used.UTC().Format(time.DateTime), figure.Bytes(e.Bytes), paths})
		}
		p.table([]column{{title: "LAST USED (UTC)"}, {title: "SIZE", right: true}, {title: "BUNDLE", shorten: termtext.TruncateLeft}}, rows)
		p.paragraph(normal, "", total+" in "+c.Folder)
	}
}
