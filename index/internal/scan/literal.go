// Package scan holds the byte searches that run over every byte of a bundle.
//
// bytes.Index cannot ignore case, and slows to a byte at a time when a needle's first byte is common,
// as it always is in logs. Literal instead tests three of the needle's rarest bytes at 32 places at once.
package scan

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// Literal finds one byte string.
type Literal struct {
	probe
	text []byte // in lower case when fold is set
	fold bool
}

// probe matches at i when data[i+offset[k]]|mask[k] == want[k] for every k. The assembly knows its layout.
type probe struct {
	offset     [3]int
	want, mask [3]byte
}

// commonBytes lists the bytes of typical logs, commonest first. All others count as rare.
const commonBytes = ` e0t1oa-rnic"s2dlp3:45.6m879f/ub=hg\vkyx,w`

// NewLiteral returns a search for text, which must not be empty.
func NewLiteral(text string) *Literal { return newLiteral([]byte(text), false) }

// NewFoldedLiteral returns a search for text that ignores the case of ASCII letters.
func NewFoldedLiteral(text string) *Literal {
	lower := []byte(text)
	for i, c := range lower {
		lower[i] = toLower(c)
	}
	return newLiteral(lower, true)
}

func newLiteral(text []byte, fold bool) *Literal {
	places := make([]int, len(text))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(Rarity(text[b]), Rarity(text[a])) })
	l := &Literal{text: text, fold: fold}
	for k := range l.offset {
		at := places[k%len(places)]
		l.offset[k], l.want[k] = at, text[at]
		if fold && 'a' <= text[at] && text[at] <= 'z' {
			l.mask[k] = 'a' - 'A'
		}
	}
	return l
}

// Rarity is greater for a byte that logs hold less often.
func Rarity(c byte) int {
	if i := strings.IndexByte(commonBytes, c); i >= 0 {
		return i
	}
	return len(commonBytes)
}

// Index returns where the first match in data starts, or -1.
func (l *Literal) Index(data []byte) int {
	places := len(data) - len(l.text) + 1
	if len(l.text) <= len(l.offset) { // the probe is the whole text
		return l.find(data, places)
	}
	for from := 0; from < places; from++ {
		i := l.find(data[from:], places-from)
		if i < 0 {
			break
		}
		if from += i; l.matches(data[from : from+len(l.text)]) {
			return from
		}
	}
	return -1
}

// In reports whether data holds a match.
func (l *Literal) In(data []byte) bool { return l.Index(data) >= 0 }

func (l *Literal) matches(candidate []byte) bool {
	if !l.fold {
		return bytes.Equal(candidate, l.text)
	}
	for i, c := range candidate {
		if toLower(c) != l.text[i] {
			return false
		}
	}
	return true
}

func toLower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + ('a' - 'A')
	}
	return c
}

// Pair finds one byte that stands twice, a fixed distance apart: the colons of a clock, the dashes of a date.
type Pair struct{ probe }

// NewPair returns a search for c at some i and at i+distance.
func NewPair(c byte, distance int) *Pair {
	return &Pair{probe{offset: [3]int{0, 0, distance}, want: [3]byte{c, c, c}}}
}

// Index returns the first such i, or -1.
func (p *Pair) Index(data []byte) int { return p.find(data, len(data)-p.offset[2]) }

// findPortable returns the first of the places at which p matches, or -1.
func (p *probe) findPortable(data []byte, places int) int {
	if places <= 0 {
		return -1
	}
	first, second, third := data[p.offset[0]:][:places], data[p.offset[1]:][:places], data[p.offset[2]:][:places]
	i := 0
	for ; i+wordSize <= places; i += wordSize {
		if zeroBytes(p.mismatch(0, first[i:])|p.mismatch(1, second[i:])|p.mismatch(2, third[i:])) != 0 {
			break
		}
	}
	for ; i < places; i++ {
		if first[i]|p.mask[0] == p.want[0] && second[i]|p.mask[1] == p.want[1] && third[i]|p.mask[2] == p.want[2] {
			return i
		}
	}
	return -1
}

// mismatch has a zero byte wherever the next word of data matches the probe's k-th byte.
func (p *probe) mismatch(k int, data []byte) uint64 {
	return (word(data) | everyByte*uint64(p.mask[k])) ^ everyByte*uint64(p.want[k])
}
