package objects

// A YAML library builds a tree of everything, at some 10 MB a second, and nearly all of an object is
// of no use to us. So a value here is only a stretch of text, which is cut into fields when someone asks.
// That is easy for JSON and for the block style that kubectl and oc write. An object in any other style
// is marked as odd on the way, and read again from the library's tree.

import (
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"
)

type syntax uint8

const (
	blockYAML syntax = iota
	treeYAML
	plainJSON
)

// value is a mapping, a sequence or a scalar. Asking one for what it is not gives nothing.
type value struct {
	syntax syntax
	text   []byte // in block YAML, all that follows its key's colon or its dash
	column int    // of text[0]
	parent int    // the column of its key or dash
	node   *yaml.Node
	odd    *bool // set when the text is cut off, malformed or beyond the scanner
}

// fields yields the entries of a mapping.
func (v value) fields(yield func(key []byte, field value) bool) {
	switch v.syntax {
	case blockYAML:
		v.blockFields(yield)
	case treeYAML:
		v.treeFields(yield)
	case plainJSON:
		v.jsonFields(yield)
	}
}

// items yields the entries of a sequence.
func (v value) items(yield func(value) bool) {
	switch v.syntax {
	case blockYAML:
		v.blockItems(yield)
	case treeYAML:
		v.treeItems(yield)
	case plainJSON:
		v.jsonItems(yield)
	}
}

// scalar is a copy of the value's text, or "" for null.
func (v value) scalar() string {
	switch v.syntax {
	case blockYAML:
		return v.blockScalar()
	case treeYAML:
		return nodeScalar(v.node)
	default:
		return v.jsonScalar()
	}
}

// lookup is the scalar at a path of keys, or "".
func (v value) lookup(path ...string) string {
	if len(path) == 0 {
		return v.scalar()
	}
	for key, field := range v.fields {
		if string(key) == path[0] {
			return field.lookup(path[1:]...)
		}
	}
	return ""
}

func (v value) count() int {
	n, err := strconv.ParseUint(v.scalar(), 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}

func (v value) time() time.Time {
	text := v.scalar()
	const dateLength = len("2006-01-02")
	if len(text) <= dateLength {
		return time.Time{}
	}
	if text[dateLength] == ' ' { // as Python's YAML libraries write it
		text = text[:dateLength] + "T" + text[dateLength+1:]
	}
	t, _ := time.Parse(time.RFC3339, text) // what is no time is the zero time
	return t.UTC()
}

// offsetIn is where part, a slice of whole, starts.
func offsetIn(whole, part []byte) int { return cap(whole) - cap(part) }
