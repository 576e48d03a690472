// Package bitset is a fixed-size set of small integers, with rank and select.
package bitset

import (
	"iter"
	"math/bits"
	"sort"
)

// WordBits is how many members one word holds. Goroutines may write to different words at once.
const WordBits = 64

// Set holds i in bit i%64 of word i/64.
type Set []uint64

// New returns an empty set with room for 0 to n-1.
func New(n int) Set { return make(Set, (n+WordBits-1)/WordBits) }

// Add puts i in the set.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Count is the number of members.
func (s Set) Count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// AddRange puts from to to-1 in the set.
func (s Set) AddRange(from, to int) {
	for from < to {
		n := min(to-from, WordBits-from&63)
		s[from>>6] |= ^uint64(0) >> (WordBits - n) << (from & 63)
		from += n
	}
}

// And returns the members of both sets, which must be of one size.
func (s Set) And(o Set) Set { return s.combine(o, func(a, b uint64) uint64 { return a & b }) }

// Or returns the members of either set.
func (s Set) Or(o Set) Set { return s.combine(o, func(a, b uint64) uint64 { return a | b }) }

// AndNot returns the members of s that o lacks.
func (s Set) AndNot(o Set) Set { return s.combine(o, func(a, b uint64) uint64 { return a &^ b }) }

func (s Set) combine(o Set, op func(a, b uint64) uint64) Set {
	out := make(Set, len(s))
	for i, w := range s {
		out[i] = op(w, o[i])
	}
	return out
}

// Between yields the members from from to to-1, in order.
func (s Set) Between(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for base := from &^ 63; base < to; base += WordBits {
			w := s[base>>6]
			if base < from {
				w &= ^uint64(0) << (from & 63)
			}
			for ; w != 0; w &= w - 1 {
				if i := base + bits.TrailingZeros64(w); i >= to || !yield(i) {
					return
				}
			}
		}
	}
}

// NextRun returns the first run of consecutive members from from to to-1. With none, start is to.
func (s Set) NextRun(from, to int) (start, end int) {
	start = s.seek(from, to, 0)
	return start, s.seek(start, to, ^uint64(0))
}

// seek returns the first place at or after from whose bit differs from that of skip.
func (s Set) seek(from, to int, skip uint64) int {
	for from < to {
		if w := (s[from>>6] ^ skip) >> (from & 63); w != 0 {
			return min(to, from+bits.TrailingZeros64(w))
		}
		from = (from | 63) + 1
	}
	return to
}

// blockWords is the spacing of Ranked's counts: a cache line.
const blockWords = 8

// Ranked is a Set that no longer changes, with counts that make Rank and Select quick.
type Ranked struct {
	Set
	before []uint32 // members before each block, and then the total
}

// NewRanked counts s.
func NewRanked(s Set) Ranked {
	before := make([]uint32, 0, len(s)/blockWords+2)
	total := 0
	for i, w := range s {
		if i%blockWords == 0 {
			before = append(before, uint32(total))
		}
		total += bits.OnesCount64(w)
	}
	return Ranked{s, append(before, uint32(total))}
}

// Len is the number of members.
func (r Ranked) Len() int { return int(r.before[len(r.before)-1]) }

// Rank is the number of members below i, for any i.
func (r Ranked) Rank(i int) int {
	if i <= 0 {
		return 0
	}
	last := i >> 6
	if last >= len(r.Set) {
		return r.Len()
	}
	n := int(r.before[last/blockWords])
	for _, w := range r.Set[last-last%blockWords : last] {
		n += bits.OnesCount64(w)
	}
	return n + bits.OnesCount64(r.Set[last]&(1<<(i&63)-1))
}

// Select returns the member that has n members below it. n must be less than Len.
func (r Ranked) Select(n int) int {
	block := sort.Search(len(r.before), func(b int) bool { return int(r.before[b]) > n }) - 1
	n -= int(r.before[block])
	for i := block * blockWords; ; i++ {
		w := r.Set[i]
		if count := bits.OnesCount64(w); n >= count {
			n -= count
			continue
		}
		for range n {
			w &= w - 1
		}
		return i*WordBits + bits.TrailingZeros64(w)
	}
}
