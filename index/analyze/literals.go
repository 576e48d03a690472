package analyze

import (
	"strings"

	"braid/index/internal/scan"
)

// The rules hold some 300 phrases, and a pass over the text for each would take half a minute a
// gigabyte. Instead, a message is sampled: eight bytes at every fourth offset are looked up in a
// table of the phrases' pieces. Each phrase enters four pieces at consecutive offsets, so wherever
// it stands in the message, one sample meets one of them.
const (
	pieceLength     = 8
	stride          = 4
	shortestLiteral = pieceLength + stride - 1
	tableBits       = 16
)

// literalSet finds which of many text leaves a message holds.
type literalSet struct {
	table   [1 << tableBits]uint32 // index into buckets; 0 is empty
	buckets [][]piece
}

type piece struct {
	sample  uint64
	offset  int
	leaf    *condition
	owner   int
	plainAt int
	plain   string
}

// sample reads eight bytes and blurs their case.
func sample(s string) uint64 {
	_ = s[pieceLength-1]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56 | 0x2020202020202020
}

func slot(sample uint64) uint64 { return sample * 0x9e3779b97f4a7c15 >> (64 - tableBits) }

// plainPart is the longest part of text that is spelt the same in a message and in its line, whatever
// the format: it has nothing that gets escaped, and does not run from the text into a key=value.
// (A phrase that stops inside such a key looks plain, and is the one kind that a scan can miss.)
func plainPart(text string) (from, to int) {
	for _, changing := range [...]string{"\"\\<>&'+=/", "\"\\<>&="} { // few encoders escape a slash
		start := 0
		for i := range len(text) + 1 {
			if i < len(text) && text[i] >= ' ' && !strings.Contains(changing, text[i:i+1]) {
				continue
			}
			end := i
			if strings.HasPrefix(text[i:], "=") {
				end = start + max(strings.LastIndexByte(text[start:i], ' '), 0)
			}
			end = start + len(strings.TrimRight(text[start:end], " "))
			if end-start > to-from {
				from, to = start, end
			}
			start = i + 1
		}
		if to-from >= shortestLiteral {
			break
		}
	}
	return from, to
}

// add enters a leaf by the middle of its plain part, since many phrases begin and end alike.
func (s *literalSet) add(leaf *condition, owner int) {
	if s.buckets == nil {
		s.buckets = [][]piece{nil}
	}
	from, to := plainPart(leaf.text)
	start := (from + to - shortestLiteral) / 2
	for offset := start; offset < start+stride; offset++ {
		p := piece{sample(leaf.text[offset:]), offset, leaf, owner, from, leaf.text[from:to]}
		bucket := &s.table[slot(p.sample)]
		if *bucket == 0 {
			*bucket = uint32(len(s.buckets))
			s.buckets = append(s.buckets, nil)
		}
		s.buckets[*bucket] = append(s.buckets[*bucket], p)
	}
}

// next returns the first offset from at on whose sample is in the table, and the pieces that it may be.
func (s *literalSet) next(text string, at int) (int, []piece) {
	for ; at+pieceLength <= len(text); at += stride {
		if bucket := s.table[slot(sample(text[at:at+pieceLength]))]; bucket != 0 {
			return at, s.buckets[bucket]
		}
	}
	return at, nil
}

// find calls found for every place where message holds a leaf.
func (s *literalSet) find(message string, found func(leaf *condition, owner int)) {
	for at, pieces := s.next(message, 0); pieces != nil; at, pieces = s.next(message, at+stride) {
		for i := range pieces {
			if p := &pieces[i]; p.sample == sample(message[at:]) && p.leaf.standsAt(p.leaf.text, message, at-p.offset) {
				found(p.leaf, p.owner)
			}
		}
	}
}

// mayTrigger reports whether the message of a record with these bytes can hold a leaf that has an owner.
func (s *literalSet) mayTrigger(raw []byte) bool {
	line := scan.View(raw)
	for at, pieces := s.next(line, 0); pieces != nil; at, pieces = s.next(line, at+stride) {
		for i := range pieces {
			if p := &pieces[i]; p.sample == sample(line[at:]) && p.owner != noOwner && p.leaf.standsAt(p.plain, line, at-p.offset+p.plainAt) {
				return true
			}
		}
	}
	return false
}

// standsAt reports whether text has part at an offset, by the leaf's rule for case.
func (c *condition) standsAt(part, text string, at int) bool {
	if at < 0 || len(text)-at < len(part) {
		return false
	}
	text = text[at : at+len(part)]
	return text == part || c.anyCase && strings.EqualFold(text, part)
}
