// Package shape tells when two records differ only in their numbers and IDs. These two have one shape:
//
//	I0514 10:00:01.250000  812 sync.go:40] took 12ms for 0c1d2e3f-1111-4222-8333-444455556666
//	I0514 10:07:45.003119  812 sync.go:40] took 97ms for 9a8b7c6d-5555-4666-8777-888899990000
//
// Most of a log repeats a few shapes, and finding a shape costs a tenth of decoding a record. So what
// is steady, which means the same for all records of a shape, is worked out once: a template, or whether a phrase is there.
package shape

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"braid/index/internal/scan"
)

// Blank copies text to the start of dst, less its numbers and its IDs of 32 bytes or more. Texts have one shape if that leaves them equal.
// The digits of a name stay, since a template keeps those of "v1.Pod" and "ipv6".
func Blank(dst, text []byte) []byte {
	dst = slices.Grow(dst[:0], len(text))[:len(text)]
	scan.BlankNumbers(dst, text)
	for from := 0; ; {
		start, end := scan.IDRun(text[from:])
		if start < 0 {
			return dst
		}
		start, end = from+start, from+end
		from = end
		// A run without a digit is a rule of dashes. And a word may end within a run, as "pod" does before a UID.
		first := slices.IndexFunc(text[start:end], scan.IsDigit)
		if first < 0 {
			continue
		}
		if start > 0 && isLetter(text[start-1]) {
			start += first
		}
		if end < len(text) && isLetter(text[end]) {
			for !scan.IsDigit(text[end-1]) {
				end--
			}
		}
		clear(dst[start:end])
	}
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

const (
	digits  = "0123456789"
	idBytes = digits + "abcdefABCDEF-_" // a search may ignore case
)

// SteadyPart returns the longest stretch of a text of which a record's shape alone decides whether the record holds it.
func SteadyPart(text string) (longest string) {
	ones := []byte(text)
	for i, c := range ones {
		if scan.IsDigit(c) {
			ones[i] = '1'
		}
	}
	blanked := make([]byte, len(text))
	scan.BlankNumbers(blanked, ones)
	for start, i := 0, 0; i <= len(text); i++ {
		if i < len(text) && blanked[i] == ones[i] {
			continue
		}
		if part := lessEdges(text[start:i]); len(part) > len(longest) {
			longest = part
		}
		start = i + 1
	}
	return longest
}

// lessEdges trims from each end of a text what could lie in the part of an ID that Blank takes out.
func lessEdges(text string) string {
	start, end := len(text)-len(strings.TrimLeft(text, idBytes)), len(strings.TrimRight(text, idBytes))
	if start >= end || HasID(strings.ToLower(text)) {
		return ""
	}
	if isLetter(text[start]) && !strings.ContainsAny(text[:start], digits) {
		start = 0
	}
	if isLetter(text[end-1]) && !strings.ContainsAny(text[end:], digits) {
		end = len(text)
	}
	return text[start:end]
}

// IsSteady reports whether a record's shape alone decides whether it holds the text.
func IsSteady(text string) bool { return SteadyPart(text) == text }

// IgnoresNumbers reports whether a regexp finds the same places in all texts of one shape, outside their IDs.
func IgnoresNumbers(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return !slices.ContainsFunc(re.Rune, unicode.IsDigit)
	case syntax.OpCharClass:
		held := 0
		for i := 0; i < len(re.Rune); i += 2 {
			held += max(0, int(min(re.Rune[i+1], '9')-max(re.Rune[i], '0'))+1)
		}
		return held == 0 || held == len(digits)
	}
	return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !IgnoresNumbers(sub) })
}

// HasID reports whether a text may hold an ID.
func HasID(text string) bool {
	start, _ := scan.IDRun(scan.BytesOf(text))
	return start >= 0
}

// Hides reports whether Blank could take anything out of a text.
func Hides(text string) bool { return HasID(text) || strings.ContainsAny(text, digits) }
