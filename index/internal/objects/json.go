package objects

import (
	"bytes"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

// jsonEntries yields what stands between two brackets. The last entry may be cut off.
func (v Value) jsonEntries(opening byte, walk jsonwalk.Walker, yield func([]byte, Value) bool) {
	if scan.At(v.text, 0) != opening {
		return
	}
	for walk.Next() {
		if !yield(walk.Key, Value{syntax: plainJSON, text: walk.Raw(), odd: v.odd}) {
			return
		}
	}
	if walk.Closed() {
		return
	}
	if key, rest := walk.CutOff(); len(rest) == 0 || yield(key, Value{syntax: plainJSON, text: rest, odd: v.odd}) {
		v.markOdd()
	}
}

func (v Value) jsonFields(yield func([]byte, Value) bool) {
	v.jsonEntries('{', jsonwalk.Members(v.text), yield)
}

func (v Value) jsonItems(yield func(Value) bool) {
	v.jsonEntries('[', jsonwalk.Items(v.text), func(_ []byte, item Value) bool { return yield(item) })
}

func (v Value) jsonScalar() string {
	text := v.text
	switch {
	case isNull(text) || text[0] == '{' || text[0] == '[':
		return ""
	case text[0] != '"':
		return string(text)
	case len(text) == 1 || text[len(text)-1] != '"':
		v.markOdd()
		return ""
	}
	if text = text[1 : len(text)-1]; bytes.IndexByte(text, '\\') < 0 {
		return string(text)
	}
	return string(jsonwalk.AppendUnescaped(nil, text))
}

// jsonLength is the length of the object or array that text starts with, at a column. Where it is indented as kubectl
// does it, it ends at the next line that is indented no further. That is quicker than to follow its quotes and brackets,
// and one of those that is missing then costs this value alone.
func jsonLength(text []byte, column int) int {
	second := lineEnd(text, 0)
	if len(bytes.TrimRight(text[:second], whitespace)) == 1 && isIndentedPast(text, second, column) {
		line := skipIndented(text, second, column)
		switch scan.At(text, line+column) {
		case '}', ']':
			return line + column + 1
		case '{':
			return line
		}
	}
	length, _, _ := jsonwalk.Measure(text)
	return length
}

// jsonObjects yields the items of the array that v.text starts with, and gives the text after it.
func (v Value) jsonObjects(yield func(Value) bool) (rest []byte) {
	text := v.text
	for at := 1; ; {
		at = len(text) - len(bytes.TrimLeft(text[at:], whitespace+","))
		if c := scan.At(text, at); c == ']' {
			return text[at+1:]
		} else if c != '{' {
			v.markOdd()
			return nil
		}
		column := at - len(bytes.TrimRight(text[:at], " "))
		end := at + jsonLength(text[at:], column)
		if !yield(Value{syntax: plainJSON, text: text[at:end], odd: v.odd}) {
			return nil
		}
		at = end
	}
}
