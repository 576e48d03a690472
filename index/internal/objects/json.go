package objects

import (
	"bytes"

	"braid/index/internal/jsonwalk"
)

// jsonEntries yields the members or items that w walks. The last may be cut off.
func (v value) jsonEntries(w jsonwalk.Walker, yield func([]byte, value) bool) {
	for w.Next() {
		if !yield(w.Key, value{syntax: plainJSON, text: w.Raw(), odd: v.odd}) {
			return
		}
	}
	if w.Closed() {
		return
	}
	if key, text := w.CutOff(); len(text) == 0 || yield(key, value{syntax: plainJSON, text: text, odd: v.odd}) {
		*v.odd = true
	}
}

func (v value) jsonFields(yield func([]byte, value) bool) {
	if bytes.HasPrefix(v.text, []byte("{")) {
		v.jsonEntries(jsonwalk.Members(v.text), yield)
	}
}

func (v value) jsonItems(yield func(value) bool) {
	if bytes.HasPrefix(v.text, []byte("[")) {
		v.jsonEntries(jsonwalk.Items(v.text), func(_ []byte, item value) bool { return yield(item) })
	}
}

func (v value) jsonScalar() string {
	text := bytes.TrimRight(v.text, whitespace)
	if isNull(text) || text[0] == '{' || text[0] == '[' {
		return ""
	}
	if text[0] != '"' {
		return string(text)
	}
	end := jsonwalk.ClosingQuote(text, 0)
	if end < 0 {
		*v.odd = true
		return ""
	}
	return string(jsonwalk.AppendUnescaped(nil, text[1:end]))
}
