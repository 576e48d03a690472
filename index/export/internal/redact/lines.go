package redact

import "strings"

// YAML is logged as it is, or inside a string with its line breaks escaped. These functions take both for lines.

// lineBreak returns the length of the line break at i, or 0.
func (s *scanner) lineBreak(i int) int {
	switch s.at(i) {
	case '\n', '\r':
		return 1
	case '\\':
		// A password can hold \n too, but a line goes on with its indentation, a key or the end of the string.
		end := s.skipAny(i, `\`, 8) + 1
		if c := s.at(end - 1); (c == 'n' || c == 'r') && (!s.is(end, alphanumeric) || s.startsField(end)) {
			return end - i
		}
	}
	return 0
}

func (s *scanner) lineEnd(i int) int {
	for limit := min(len(s.text), i+8*longestSecret); i < limit && s.lineBreak(i) == 0; {
		i++
	}
	return i
}

// skipBlank steps over spaces and line breaks.
func (s *scanner) skipBlank(i int) int {
	for range 4 {
		i = s.skipAny(i+s.lineBreak(i), " \t", longestName)
	}
	return i
}

// indentOf returns the column of a key that begins its line, or an item of a list, and -1 for any other.
func (s *scanner) indentOf(key int) int {
	indentation := s.behind(key, longestName)
	indent := len(indentation) - len(strings.TrimRight(indentation, " \t-"))
	if start := key - indent; start == 0 || s.text[start-1] == '\n' || s.follows(start, `\n`) {
		return indent
	}
	return -1
}

// blockEnd returns the end of the lines after i that are indented further than the key, or 0 where there are none.
func (s *scanner) blockEnd(key, i int) (end int) {
	indent := max(0, s.indentOf(key))
	for s.lineBreak(i) > 0 {
		line := i + s.lineBreak(i)
		text := s.skipAny(line, " \t", longestName)
		if i = s.lineEnd(text); i == text {
			continue
		}
		if text-line <= indent {
			break
		}
		end = i
	}
	return end
}

// blockScalarEnd returns the end of a value that stands on the lines after its key, or 0.
func (s *scanner) blockScalarEnd(key, i int) int {
	if c := s.at(i); c == '|' || c == '>' {
		return s.blockEnd(key, s.skipAny(i+1, "+-", 1))
	}
	if s.lineBreak(i) == 0 {
		return 0
	}
	first := s.skipBlank(i)
	isOneWord := s.is(first, alphanumeric) && !strings.ContainsAny(s.text[first:s.lineEnd(first)], " [") // not a sentence that was wrapped
	if !isOneWord || s.startsField(first) {
		return 0
	}
	return s.blockEnd(key, i)
}
