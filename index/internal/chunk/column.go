// Package chunk holds a column of numbers in chunks of a fixed size. Such a column grows without
// copying, can share chunks with another, and gives the collector nothing to scan.
package chunk

import (
	"iter"

	"braid/index/internal/mmap"
)

const (
	// Bits is how much of an id is its place within a chunk.
	Bits = 14
	// Size is how many values a chunk holds.
	Size = 1 << Bits
)

// Number is what a column can hold.
type Number interface{ ~uint8 | ~uint32 | ~int64 }

// Column holds a value for each id, from 0.
type Column[T Number] []*[Size]T

// Count is how many chunks hold so many values.
func Count(values int) int { return (values + Size - 1) / Size }

// Make returns a column of zeros.
func Make[T Number](values int) Column[T] { return appendSlab(Column[T]{}, Count(values)) }

// appendSlab adds chunks that lie together, so that huge pages are of use.
func appendSlab[T Number](c Column[T], chunks int) Column[T] {
	slab := make([][Size]T, chunks)
	mmap.PreferHugePages(slab)
	for i := range slab {
		c = append(c, &slab[i])
	}
	return c
}

// Grow returns c with room for so many values. It doubles a small column, and adds a slab to a large one.
func (c Column[T]) Grow(values int) Column[T] {
	const largestSlab = 64
	for len(c) < Count(values) {
		c = appendSlab(c, min(1+len(c), largestSlab))
	}
	return c
}

// Prefix returns the first values of c, for reading while later ones are written.
// It shares every chunk but a last one that is not full.
func (c Column[T]) Prefix(values int) Column[T] {
	prefix := append(Column[T]{}, c[:Count(values)]...)
	if values%Size != 0 {
		last := new([Size]T)
		copy(last[:], c[values/Size][:values%Size])
		prefix[values/Size] = last
	}
	return prefix
}

// Unshare gives c its own copy of a chunk that it shares with original, so that it can be written.
func (c Column[T]) Unshare(original Column[T], run Run) {
	if n := run.First >> Bits; c[n] == original[n] {
		c[n] = new(*original[n])
	}
}

// At returns the value of an id.
func (c Column[T]) At(id uint32) T { return c[id>>Bits][id%Size] }

// Set changes the value of an id.
func (c Column[T]) Set(id uint32, value T) { c[id>>Bits][id%Size] = value }

// Of returns the values of a run, in place.
func (c Column[T]) Of(run Run) []T { return c[run.First>>Bits][run.First%Size:][:run.Len] }

// Run is consecutive ids within one chunk.
type Run struct{ First, Len int }

// Runs divides the ids from first to end-1 at the edges of chunks.
func Runs(first, end int) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for id := first; id < end; {
			run := Run{id, min(end-id, Size-id%Size)}
			if !yield(run) {
				return
			}
			id += run.Len
		}
	}
}
