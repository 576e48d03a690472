package format

import (
	"strings"

	"braid/index/internal/scan"
	"braid/model"
)

// members walks the top level of a JSON object. It neither validates nor allocates, and it
// yields what stands before a cut: logs hold truncated JSON, and JSON with text after it.
type members struct {
	text       []byte
	at         int
	key, value []byte // a string is without its quotes, and still escaped
	isString   bool
}

// membersOf starts on the object that text begins with.
func membersOf(text []byte) members { return members{text: text, at: 1} }

var isJSONSpace = scan.Class(" \t\r\n")

func (m *members) next() bool {
	text := m.text
	open := skipClass(text, m.at, &isJSONSpace)
	if byteAt(text, open) == ',' {
		open = skipClass(text, open+1, &isJSONSpace)
	}
	if byteAt(text, open) != '"' {
		return false
	}
	keyEnd := closingQuote(text, open)
	colon := skipClass(text, keyEnd+1, &isJSONSpace)
	if keyEnd < 0 || byteAt(text, colon) != ':' {
		return false
	}
	start := skipClass(text, colon+1, &isJSONSpace)
	end := valueEnd(text, start)
	if end <= start {
		return false
	}
	m.key, m.value, m.isString, m.at = text[open+1:keyEnd], text[start:end], text[start] == '"', end
	if m.isString {
		m.value = text[start+1 : end-1]
	}
	return true
}

// rest returns what follows the last member, less the closing brace.
func (m *members) rest() []byte {
	at := skipClass(m.text, m.at, &isJSONSpace)
	for _, c := range []byte(",},") { // the last is between the items of an array
		if byteAt(m.text, at) == c {
			at++
		}
	}
	return m.text[min(at, len(m.text)):]
}

// member returns the value of one key of an object.
func member(object []byte, key string) []byte {
	for m := membersOf(object); m.next(); {
		if string(m.key) == key {
			return m.value
		}
	}
	return nil
}

// FieldValue returns a field of r. A key such as "objectRef.name" also reaches into nested JSON.
func FieldValue(r *model.Record, key string) (string, bool) {
	if value, ok := r.Field(key); ok {
		return value, true
	}
	outer, path, _ := strings.Cut(key, ".")
	value, ok := r.Field(outer)
	for name := range strings.SplitSeq(path, ".") {
		if !ok || !strings.HasPrefix(value, "{") {
			return "", false
		}
		inner := member(scan.BytesOf(value), name)
		value, ok = scan.View(inner), inner != nil
	}
	return string(appendUnescaped(nil, scan.BytesOf(value))), ok
}

var isScalarByte = scan.Class(digits + letters + "+-.")

// valueEnd returns where the JSON value at text[start] ends, and no more than start where it does not.
func valueEnd(text []byte, start int) int {
	switch byteAt(text, start) {
	case '"':
		return closingQuote(text, start) + 1
	case '{', '[':
		depth := 0
		for at := start; at < len(text); at++ {
			switch text[at] {
			case '"':
				if at = closingQuote(text, at); at < 0 {
					return start
				}
			case '{', '[':
				depth++
			case '}', ']':
				if depth--; depth == 0 {
					return at + 1
				}
			}
		}
		return start
	}
	return skipClass(text, start, &isScalarByte)
}
