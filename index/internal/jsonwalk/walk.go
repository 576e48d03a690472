// Package jsonwalk reads JSON in place, without allocating or validating.
//
// encoding/json gives nothing of a text that is cut off or has other text after it, and logs and bundles
// are full of both. A Walker yields every whole member before the damage, as a slice of its input:
//
//	for m := jsonwalk.Members(object); m.Next(); {
//		fmt.Println(string(m.Key), m.Text())
//	}
package jsonwalk

import (
	"bytes"
	"strings"

	"braid/index/internal/scan"
)

// Walker steps through the members of one object, or the items of one array.
type Walker struct {
	Key      []byte // still escaped; nil in an array
	Value    []byte // a string is without its quotes, and still escaped
	IsString bool
	Start    int // of the value as written, with any quotes
	End      int

	text    []byte
	isArray bool
}

// Members walks the object that text starts with. It yields nothing if text starts with anything else.
func Members(text []byte) Walker {
	if scan.At(text, 0) != '{' {
		text = nil
	}
	return Walker{text: text, End: 1}
}

// Items walks the array that text starts with. It yields nothing if text starts with anything else.
func Items(text []byte) Walker {
	if scan.At(text, 0) != '[' {
		text = nil
	}
	return Walker{text: text, End: 1, isArray: true}
}

var isSpace = scan.Class(" \t\r\n")

// SkipSpace returns the first place from at on that is not JSON's white space.
func SkipSpace(text []byte, at int) int { return scan.SkipClass(text, at, &isSpace) }

// Next moves to the next whole member or item.
func (w *Walker) Next() bool {
	key, start := w.upcoming()
	end := ValueEnd(w.text, start)
	if end <= start {
		return false
	}
	w.Key, w.Value, w.IsString, w.Start, w.End = key, w.text[start:end], w.text[start] == '"', start, end
	if w.IsString {
		w.Value = w.text[start+1 : end-1]
	}
	return true
}

// upcoming returns the next key and where its value starts, or len(w.text) if there is none.
func (w *Walker) upcoming() (key []byte, start int) {
	text := w.text
	open := SkipSpace(text, w.End)
	if scan.At(text, open) == ',' {
		open = SkipSpace(text, open+1)
	}
	if w.isArray {
		return nil, open
	}
	if scan.At(text, open) != '"' {
		return nil, len(text)
	}
	keyEnd := ClosingQuote(text, open)
	colon := SkipSpace(text, keyEnd+1)
	if keyEnd < 0 || scan.At(text, colon) != ':' {
		return nil, len(text)
	}
	return text[open+1 : keyEnd], SkipSpace(text, colon+1)
}

// Raw is the current value as written, with any quotes.
func (w *Walker) Raw() []byte { return w.text[w.Start:w.End] }

// Text is a copy of the current value: a string unescaped, anything else as written.
func (w *Walker) Text() string {
	if w.IsString {
		return string(AppendUnescaped(nil, w.Value))
	}
	return string(w.Value)
}

// Closed reports, once Next has returned false, whether the walk ended at its closing bracket.
func (w *Walker) Closed() bool {
	rest := bytes.TrimLeft(w.text[min(w.End, len(w.text)):], " \t\r\n,")
	return w.isArray && scan.At(rest, 0) == ']' || !w.isArray && scan.At(rest, 0) == '}'
}

// CutOff returns the member or item at which a walk that is not Closed stopped: its key, and all the text from its value on.
func (w *Walker) CutOff() (key, value []byte) {
	key, start := w.upcoming()
	return key, w.text[min(start, len(w.text)):]
}

// Rest returns the text after the last member, less the object's closing brace and the commas round it.
func (w *Walker) Rest() []byte {
	at := SkipSpace(w.text, w.End)
	for _, c := range []byte(",},") {
		if scan.At(w.text, at) == c {
			at++
		}
	}
	return w.text[min(at, len(w.text)):]
}

// Member returns the value of one key of an object as Walker.Value gives it, or nil.
func Member(object []byte, key string) []byte {
	for m := Members(object); m.Next(); {
		if string(m.Key) == key {
			return m.Value
		}
	}
	return nil
}

// Find returns a Walker that stands on the value at a dotted path. Keys may hold dots themselves:
// "log.level" finds the "x" of {"log":{"level":"x"}} and of {"log.level":"x"}.
func Find(object []byte, path string) (Walker, bool) {
	for m := Members(object); m.Next(); {
		rest, ok := strings.CutPrefix(path, scan.View(m.Key))
		if ok && rest == "" {
			return m, true
		}
		if ok && rest[0] == '.' && !m.IsString {
			if inner, found := Find(m.Value, rest[1:]); found {
				return inner, true
			}
		}
	}
	return Walker{}, false
}
