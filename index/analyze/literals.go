package analyze

import "strings"

// The rules hold some 300 phrases, and a pass over the text for each would take half a minute a
// gigabyte. Instead, a message is sampled: eight bytes at every fourth offset are looked up in a
// table of the phrases' pieces. Each phrase enters four pieces at consecutive offsets, so wherever
// it stands in the message, one sample meets one of them.
const (
	pieceLength     = 8
	stride          = 4
	shortestLiteral = pieceLength + stride - 1
	tableBits       = 14
)

// literalSet finds which of many text leaves a message holds.
type literalSet struct {
	table   [1 << tableBits]uint32 // index into buckets; 0 is empty
	buckets [][]piece
}

type piece struct {
	sample uint64
	offset int
	leaf   *condition
	owner  int
}

// sample reads eight bytes and blurs their case.
func sample(s string) uint64 {
	_ = s[pieceLength-1]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56 | 0x2020202020202020
}

func slot(sample uint64) uint64 { return sample * 0x9e3779b97f4a7c15 >> (64 - tableBits) }

// add enters a leaf by the middle of its text, since many phrases begin and end alike.
func (s *literalSet) add(leaf *condition, owner int) {
	if s.buckets == nil {
		s.buckets = [][]piece{nil}
	}
	start := (len(leaf.text) - shortestLiteral) / 2
	for offset := start; offset < start+stride; offset++ {
		p := piece{sample(leaf.text[offset:]), offset, leaf, owner}
		bucket := &s.table[slot(p.sample)]
		if *bucket == 0 {
			*bucket = uint32(len(s.buckets))
			s.buckets = append(s.buckets, nil)
		}
		s.buckets[*bucket] = append(s.buckets[*bucket], p)
	}
}

// find calls found for every place where message holds a leaf.
func (s *literalSet) find(message string, found func(leaf *condition, owner int)) {
	for at := 0; at+pieceLength <= len(message); at += stride {
		here := sample(message[at:])
		bucket := s.table[slot(here)]
		if bucket == 0 {
			continue
		}
		for i := range s.buckets[bucket] {
			if p := &s.buckets[bucket][i]; p.sample == here && at >= p.offset && p.leaf.opens(message[at-p.offset:]) {
				found(p.leaf, p.owner)
			}
		}
	}
}

// opens reports whether message starts with the leaf's text.
func (c *condition) opens(message string) bool {
	if len(message) < len(c.text) {
		return false
	}
	message = message[:len(c.text)]
	return message == c.text || c.anyCase && strings.EqualFold(message, c.text)
}

// isIn reports whether message holds the leaf's text.
func (c *condition) isIn(message string) bool {
	if strings.Contains(message, c.text) {
		return true
	}
	if c.anyCase {
		for i := range len(message) - len(c.text) + 1 {
			if message[i]|0x20 == c.text[0]|0x20 && c.opens(message[i:]) {
				return true
			}
		}
	}
	return false
}
