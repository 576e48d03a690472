package objects

import (
	"bytes"
	"strings"
)

// blockScalar reads plain and quoted scalars itself. Escapes, comments and literal blocks are rare enough for the library.
func (v Value) blockScalar() string {
	text := bytes.Trim(v.text, whitespace)
	if isEmptyCollection(text) || startsItem(text) {
		return ""
	}
	if !startsWithIndicator(text) && bytes.IndexByte(text, '#') < 0 {
		if _, width := blockKey(text); width > 0 && len(bytes.Trim(v.text[:lineEnd(v.text, 0)], whitespace)) == 0 {
			return "" // a mapping
		}
		return fold(text)
	}
	if quote := text[0]; len(text) > 1 && text[len(text)-1] == quote {
		inner := text[1 : len(text)-1]
		if quote == '"' && !bytes.ContainsAny(inner, `\"`) {
			return fold(inner)
		}
		if quote == '\'' && bytes.Count(inner, []byte("'")) == 2*bytes.Count(inner, []byte("''")) {
			return strings.ReplaceAll(fold(inner), "''", "'")
		}
	}
	mapping, err := parseTree(v.parent, "k:", v.text)
	if err != nil || len(mapping.Content) != 2 {
		v.markOdd()
		return ""
	}
	return nodeScalar(mapping.Content[1])
}

func isNull(text []byte) bool {
	switch string(text) {
	case "", "null", "Null", "NULL", "~":
		return true
	}
	return false
}

// fold joins a scalar's lines: a single line break is a space, and each further one a newline.
func fold(text []byte) string {
	if bytes.IndexByte(text, '\n') < 0 {
		return string(text)
	}
	var folded strings.Builder
	folded.Grow(len(text))
	for {
		end := bytes.IndexByte(text, '\n')
		if end < 0 {
			folded.Write(text)
			return folded.String()
		}
		folded.Write(bytes.TrimRight(text[:end], whitespace))
		rest := bytes.TrimLeft(text[end:], whitespace)
		if breaks := bytes.Count(text[end:len(text)-len(rest)], []byte("\n")); breaks > 1 {
			folded.WriteString(strings.Repeat("\n", breaks-1))
		} else {
			folded.WriteByte(' ')
		}
		text = rest
	}
}
