package objects

// A YAML library builds a tree of everything, at some 10 MB a second, and nearly all of an object is
// of no use to us. So a Value is only a stretch of text, which is cut into fields when someone asks.
// That is easy for JSON and for the block style that kubectl and oc write. Text in any other style
// is noticed on the way, and read again from the library's tree.

import (
	"bytes"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

type syntax uint8

const (
	blockYAML syntax = iota
	treeYAML
	plainJSON
)

// Value is a mapping, a sequence or a scalar. Asking one for what it is not gives nothing, and so does the zero Value.
type Value struct {
	syntax syntax
	text   []byte // in block YAML, all that follows its key's colon or its dash
	column int    // of text[0]
	parent int    // the column of its key or dash
	node   *yaml.Node
	// odd is set when the text is cut off, malformed or beyond the scanner. Where it is nil, nobody
	// will read the object again, so each value turns to the library by itself.
	odd *bool
}

// Parse gives the value of one object's text, which may be an item of a YAML list with its dash.
func Parse(text []byte) Value {
	v := newDocument(text)
	v.odd = nil
	if v.syntax == blockYAML && introduces(text, '&') { // an alias needs the tree of the whole
		if tree, err := v.tree(); err == nil {
			v = tree
		}
	}
	if v.syntax != plainJSON {
		for item := range v.Items {
			return item
		}
	}
	return v
}

// introduces reports whether some value starts with the mark of an anchor or an alias. The mark is rare, and colons are not.
func introduces(text []byte, mark byte) bool {
	for {
		i := bytes.IndexByte(text, mark)
		if i < 0 || bytes.HasSuffix(text[:i], []byte(": ")) {
			return i >= 0
		}
		text = text[i+1:]
	}
}

func (v Value) markOdd() {
	if v.odd != nil {
		*v.odd = true
	}
}

// Fields yields the entries of a mapping.
func (v Value) Fields(yield func(key []byte, field Value) bool) {
	switch v.syntax {
	case blockYAML:
		v.blockFields(yield)
	case treeYAML:
		v.treeFields(yield)
	case plainJSON:
		v.jsonFields(yield)
	}
}

// Items yields the entries of a sequence.
func (v Value) Items(yield func(Value) bool) {
	switch v.syntax {
	case blockYAML:
		v.blockItems(yield)
	case treeYAML:
		v.treeItems(yield)
	case plainJSON:
		v.jsonItems(yield)
	}
}

// Get is the value at a path of keys.
func (v Value) Get(path ...string) Value {
	if len(path) == 0 {
		return v
	}
	for key, field := range v.Fields {
		if string(key) == path[0] {
			return field.Get(path[1:]...)
		}
	}
	return Value{}
}

// Has reports whether the value at a path is there and is not null. An empty mapping is there.
func (v Value) Has(path ...string) bool {
	if v = v.Get(path...); v.syntax == treeYAML {
		return v.node.ShortTag() != "!!null"
	}
	return !isNull(bytes.Trim(v.text, whitespace))
}

// Len counts the entries of the sequence at a path.
func (v Value) Len(path ...string) (n int) {
	for range v.Get(path...).Items {
		n++
	}
	return n
}

// Str is a copy of the scalar at a path, or "".
func (v Value) Str(path ...string) string {
	switch v = v.Get(path...); v.syntax {
	case blockYAML:
		return v.blockScalar()
	case treeYAML:
		return nodeScalar(v.node)
	default:
		return v.jsonScalar()
	}
}

// Int is the whole number at a path, or 0.
func (v Value) Int(path ...string) int {
	n, err := strconv.Atoi(strings.TrimSuffix(v.Str(path...), ".0")) // as tools write it that know only floats
	if err != nil {
		return 0
	}
	return n
}

func (v Value) count() int { return max(v.Int(), 0) }

// Bool reports whether the scalar at a path is true.
func (v Value) Bool(path ...string) bool { return strings.EqualFold(v.Str(path...), "true") }

// Time is the time at a path, in UTC, or the zero time. Unset times are also written as the years 1 and 1970.
func (v Value) Time(path ...string) time.Time {
	text := v.Str(path...)
	const dateLength = len("2006-01-02")
	if len(text) <= dateLength {
		return time.Time{}
	}
	if text[dateLength] == ' ' { // as Python's YAML libraries write it
		text = text[:dateLength] + "T" + text[dateLength+1:]
	}
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t, err = time.Parse("2006-01-02T15:04:05-0700", text)
	}
	if err != nil || t.Unix() <= 0 {
		return time.Time{}
	}
	return t.UTC()
}

// Strings is the scalars of the sequence at a path.
func (v Value) Strings(path ...string) (all []string) {
	for item := range v.Get(path...).Items {
		all = append(all, item.Str())
	}
	return all
}

// Map is the scalars of the mapping at a path, such as an object's labels. It is nil for an empty one.
func (v Value) Map(path ...string) (all map[string]string) {
	for key, field := range v.Get(path...).Fields {
		if all == nil {
			all = map[string]string{}
		}
		all[string(key)] = field.Str()
	}
	return all
}

// offsetIn is where part, a slice of whole, starts.
func offsetIn(whole, part []byte) int { return cap(whole) - cap(part) }
