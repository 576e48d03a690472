package objects

import (
	"bytes"
	"iter"
	"slices"
)

// Embedded yields the stretches of a text that look like an object in YAML or JSON, as people paste them between
// commands, prose and logs. One starts at the margin with apiVersion or kind, and ends where its syntax does.
func Embedded(text []byte) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for start := 0; start < len(text); {
			end := embeddedEnd(text, start)
			if end > start && !yield(Span{start, end}) {
				return
			}
			start = max(end, lineEnd(text, start))
		}
	}
}

// MayEmbed reports whether Embedded is worth calling.
func MayEmbed(text []byte) bool {
	return bytes.Contains(text, []byte("apiVersion: ")) || bytes.Contains(text, []byte(` "apiVersion": `))
}

// embeddedEnd is the end of the last line of the object that starts at text[start], or start if none does.
func embeddedEnd(text []byte, start int) (end int) {
	rest := text[start:]
	if second := lineEnd(rest, 0); string(bytes.TrimRight(rest[:second], whitespace)) == "{" {
		key := bytes.TrimLeft(rest[second:lineEnd(rest, second)], " ")
		closing := skipIndented(rest, second, 0)
		if (bytes.HasPrefix(key, []byte(`"apiVersion"`)) || bytes.HasPrefix(key, []byte(`"kind"`))) && bytes.HasPrefix(rest[closing:], []byte("}")) {
			return start + lineEnd(rest, closing)
		}
	}
	if !bytes.HasPrefix(rest, []byte("apiVersion: ")) && !bytes.HasPrefix(rest, []byte("kind: ")) {
		return start
	}
	var keys []string
	for line := 0; line < len(rest); line = lineEnd(rest, line) {
		entry := rest[line:lineEnd(rest, line)]
		if len(bytes.TrimSpace(entry)) == 0 || entry[0] == '#' {
			continue
		}
		if entry[0] != ' ' && !isLoneQuote(entry) && !(startsItem(entry) && slices.Contains(keys, "items")) {
			key, width := blockKey(entry)
			if width == 0 || !isFieldName(key) || slices.Contains(keys, string(key)) {
				break
			}
			keys = append(keys, string(key))
		}
		end = line + len(entry)
	}
	return start + end
}

// isFieldName tells the key of an object from the "error:" or "Note:" with which the next line of a paste may start.
func isFieldName(key []byte) bool {
	isOdd := func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') }
	return len(key) > 0 && key[0] >= 'a' && !bytes.ContainsFunc(key, isOdd) && !slices.Contains([]string{"error", "warning", "panic", "fatal", "logs"}, string(key))
}
