package objects

// JSON libraries give nothing of a list that is cut off; this gives every whole item.

import (
	"bytes"
	"encoding/json"
)

// measureJSON gives the length and the depth of the value that text starts with. One that is cut off takes all of text.
func measureJSON(text []byte) (length, depth int, whole bool) {
	open := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			if i = closingQuote(text, i); i < len(text) && open == 0 {
				return i + 1, 0, true
			}
		case '{', '[':
			open++
			depth = max(depth, open)
		case '}', ']':
			if open <= 1 {
				return i + open, depth, i+open > 0
			}
			open--
		case ',', '\n':
			if open == 0 {
				return i, 0, i > 0
			}
		}
	}
	return len(text), depth, false
}

// closingQuote finds the end of the string that opens at text[i], or else len(text).
func closingQuote(text []byte, i int) int {
	for {
		n := bytes.IndexByte(text[i+1:], '"')
		if n < 0 {
			return len(text)
		}
		i += n + 1
		backslashes := 0
		for text[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i
		}
	}
}

// skipSeparators drops white space and one kind of separator.
func skipSeparators(text []byte, separator byte) []byte {
	for len(text) > 0 && (isSpace(text[0]) || text[0] == separator) {
		text = text[1:]
	}
	return text
}

// takeJSON splits off the value that text starts with.
func (v value) takeJSON(text []byte) (first value, rest []byte, whole bool) {
	length, _, whole := measureJSON(text)
	return value{syntax: plainJSON, text: text[:length], odd: v.odd}, text[length:], whole
}

// jsonEntries yields what stands between two brackets. The last entry may be cut off.
func (v value) jsonEntries(opening, closing byte, yield func([]byte, value) bool) {
	if len(v.text) == 0 || v.text[0] != opening {
		return
	}
	for rest := v.text[1:]; ; {
		if rest = skipSeparators(rest, ','); len(rest) > 0 && rest[0] == closing {
			return
		}
		var key []byte
		if opening == '{' {
			if len(rest) == 0 || rest[0] != '"' {
				break
			}
			end := closingQuote(rest, 0)
			key, rest = rest[1:end], skipSeparators(rest[min(end+1, len(rest)):], ':')
		}
		entry, after, whole := v.takeJSON(rest)
		if len(entry.text) > 0 && !yield(key, entry) {
			return
		}
		if rest = after; !whole {
			break
		}
	}
	*v.odd = true
}

func (v value) jsonFields(yield func([]byte, value) bool) { v.jsonEntries('{', '}', yield) }

func (v value) jsonItems(yield func(value) bool) {
	v.jsonEntries('[', ']', func(_ []byte, item value) bool { return yield(item) })
}

func (v value) jsonScalar() string {
	text := bytes.TrimRight(v.text, whitespace)
	if isNull(text) || text[0] == '{' || text[0] == '[' {
		return ""
	}
	if text[0] != '"' {
		return string(text)
	}
	if len(text) > 1 && text[len(text)-1] == '"' && bytes.IndexByte(text, '\\') < 0 {
		return string(text[1 : len(text)-1])
	}
	var unescaped string
	if json.Unmarshal(text, &unescaped) != nil {
		*v.odd = true
	}
	return unescaped
}
