package redact

import (
	"regexp"
	"strings"
)

// class is a set of kinds of byte.
type class uint8

const (
	digit class = 1 << iota
	hexLetter
	lower
	upper
	dot
	dash
	underscore
	base64Sign

	letter       = lower | upper
	hexDigit     = digit | hexLetter
	alphanumeric = digit | letter
	wordByte     = alphanumeric | dot | dash | underscore
	base64Byte   = alphanumeric | base64Sign
)

const digits = "0123456789"

var classes = func() (table [256]class) {
	for c, members := range map[class]string{
		digit: digits, hexLetter: "abcdefABCDEF", lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
		dot: ".", dash: "-", underscore: "_", base64Sign: "+/=",
	} {
		for _, member := range []byte(members) {
			table[member] |= c
		}
	}
	return table
}()

// scanner finds values in one pass. It cuts the text into words of letters, digits, dots, dashes
// and underscores, and shows each to the finders that its bytes and its neighbour could interest.
// A dozen regexps would do the same at a few megabytes a second.
type scanner struct {
	nodes    *nodeNames
	patterns []*regexp.Regexp // the user's own
	text     string
	matches  []match

	mayHoldSecret bool // text has the name of that kind
	secretDataEnd int  // of the data of a Secret that is being read
	encodedEnd    int  // of the last run that was tried as base64
	decoded       *scanner
	depth         int // how many layers of encoding are round text

	keys    map[string]secrecy
	endings map[string]trust
}

// scan returns matches that hold until the next call.
func (s *scanner) scan(text string) []match {
	s.text, s.matches, s.secretDataEnd, s.encodedEnd = text, s.matches[:0], 0, 0
	s.mayHoldSecret = strings.Contains(text, "Secret")
	for i := 0; i < len(text); {
		if classes[text[i]]&wordByte == 0 {
			i += s.separatorLength(i)
			continue
		}
		start, has := i, class(0)
		for ; i < len(text) && classes[text[i]]&wordByte != 0; i++ {
			has |= classes[text[i]]
		}
		i = max(i, s.word(start, i, has))
	}
	for _, pattern := range s.patterns {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
			if len(at) > 2 && at[2] >= 0 {
				at = at[2:]
			}
			if at[0] < at[1] {
				s.add(at[0], at[1], kindCustom, text[at[0]:at[1]])
			}
		}
	}
	return s.matches
}

// word returns where to go on from, if that is past the word's end.
func (s *scanner) word(start, end int, has class) (next int) {
	if next = s.secret(start, end, has); next > 0 {
		return next
	}
	switch s.at(end) {
	case ':':
		if next = s.colonAddress(start, end); next > 0 {
			return next
		}
	case '@':
		s.dsnPassword(end)
		fallthrough
	case '%':
		if next = s.email(start, end); next > 0 {
			return next
		}
	}
	if has&dot != 0 && has&letter != 0 {
		s.domains(start, end)
	}
	if has&digit != 0 && has&(dot|dash) != 0 {
		s.wordAddresses(start, end)
	}
	return 0
}

// separatorLength takes in an escape or a colour code, whose last letters are not part of the next word.
func (s *scanner) separatorLength(i int) int {
	switch s.text[i] {
	case '\\':
		switch c := s.at(i + 1); {
		case c == 'n' || c == 't' || c == 'r':
			return 2
		case c == 'u' && s.skip(i+2, hexDigit, 4) == i+6:
			return 6
		case c == 'x' && s.skip(i+2, hexDigit, 2) == i+4:
			return 4
		}
	case '%':
		if s.skip(i+1, hexDigit, 2) == i+3 {
			return 3
		}
	case '[':
		end := i + 1
		for s.is(end, digit) || s.at(end) == ';' {
			end++
		}
		if s.at(end) == 'm' && end > i+1 {
			return end + 1 - i
		}
	case '@':
		if s.is(i-1, wordByte) { // word has tried it
			return 1
		}
		s.dsnPassword(i)
		return max(1, s.email(i, i)-i) // after a letter that is not ASCII
	case '$':
		return max(1, s.passwordHash(i)-i)
	case ':':
		if s.at(i+1) == ':' && !s.is(i-1, alphanumeric) {
			return max(1, s.colonAddress(i, i)-i)
		}
	}
	return 1
}

func (s *scanner) add(start, end int, k kind, text string) (next int) {
	s.matches = append(s.matches, match{start, end, value{k, text}})
	return end
}

// at is the byte at i, or 0 outside the text.
func (s *scanner) at(i int) byte {
	if uint(i) < uint(len(s.text)) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) is(i int, c class) bool { return classes[s.at(i)]&c != 0 }

// skip returns the end of the run of at most so many bytes of a class that starts at i.
func (s *scanner) skip(i int, c class, most int) int {
	for ; most > 0 && s.is(i, c); most-- {
		i++
	}
	return i
}

// follows reports whether one of the lower-case texts ends at i, in any case.
func (s *scanner) follows(i int, texts ...string) bool {
	for _, text := range texts {
		if n := len(text); i >= n && s.text[i-1]|0x20 == text[n-1]|0x20 && strings.EqualFold(s.text[i-n:i], text) {
			return true
		}
	}
	return false
}

// precedes returns the end of the first of the lower-case texts that starts at i, in any case, or 0.
func (s *scanner) precedes(i int, texts ...string) (end int) {
	for _, text := range texts {
		if end = i + len(text); end <= len(s.text) && s.follows(end, text) {
			return end
		}
	}
	return 0
}

// skipAny is skip for the bytes of a string.
func (s *scanner) skipAny(i int, members string, most int) int {
	for ; most > 0 && i < len(s.text) && strings.IndexByte(members, s.text[i]) >= 0; most-- {
		i++
	}
	return i
}

// ahead is at most so many bytes from i on, and behind those before i.
func (s *scanner) ahead(i, most int) string  { return s.text[i:min(len(s.text), i+most)] }
func (s *scanner) behind(i, most int) string { return s.text[max(0, i-most):i] }

// labelEnd steps back over the punctuation between a key and its value, which starts at i.
func (s *scanner) labelEnd(i int) int {
	for most := 20; most > 0 && i > 0 && strings.IndexByte(` =:"'\[`, s.text[i-1]) >= 0; most-- {
		i--
	}
	return i
}

func set(words string) map[string]bool {
	members := map[string]bool{}
	for _, word := range strings.Fields(words) {
		members[word] = true
	}
	return members
}
