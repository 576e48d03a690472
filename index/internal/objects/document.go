package objects

import (
	"bytes"
	"iter"

	"go.yaml.in/yaml/v3"

	"braid/index/internal/scan"
)

// Documents yields the JSON values or YAML documents of data, as slices of it.
// Text that is neither comes as a document too.
func Documents(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")); ; {
			line, content := nextContent(rest, 0)
			if content == len(rest) {
				return
			}
			if rest = rest[line:]; startsWithMarker(rest) {
				rest = rest[lineEnd(rest, 0):]
				continue
			}
			var length int
			if StartsJSON(rest) {
				rest = rest[content-line:]
				length = jsonLength(rest, content-line)
			} else {
				length = documentEnd(rest)
			}
			if !yield(rest[:length]) {
				return
			}
			rest = rest[length:]
		}
	}
}

// StartsJSON reports whether text starts like a JSON object, or a list of them.
func StartsJSON(text []byte) bool {
	text = bytes.TrimLeft(text, whitespace)
	if len(text) == 0 {
		return false
	}
	inner := bytes.TrimLeft(text[1:], whitespace)
	return len(inner) > 0 && (text[0] == '{' && (inner[0] == '"' || inner[0] == '}') ||
		text[0] == '[' && (inner[0] == '{' || inner[0] == ']'))
}

// StartsList reports whether head starts a list of objects, whether or not that states their kind.
func StartsList(head []byte) bool {
	for text := range Documents(head) {
		document := newDocument(text)
		for key := range document.Fields {
			if string(key) == "items" {
				return true
			}
		}
		return document.isSequence()
	}
	return false
}

func (v Value) isSequence() bool {
	if v.syntax == treeYAML {
		return v.node.Kind == yaml.SequenceNode
	}
	start := bytes.TrimLeft(v.text, whitespace)
	return v.syntax == plainJSON && start[0] == '[' || v.syntax == blockYAML && startsItem(start)
}

const documentMarker = "---"

var markerLine = scan.NewLiteral("\n" + documentMarker)

func startsWithMarker(text []byte) bool {
	rest, found := bytes.CutPrefix(text, []byte(documentMarker))
	return found && (len(rest) == 0 || isSpace(rest[0]))
}

func documentEnd(text []byte) int {
	for end := 0; ; {
		n := markerLine.Index(text[end:])
		if n < 0 {
			return len(text)
		}
		if end += n + 1; startsWithMarker(text[end:]) {
			return end
		}
	}
}

func newDocument(text []byte) Value {
	if StartsJSON(text) {
		return Value{syntax: plainJSON, text: bytes.TrimLeft(text, whitespace), odd: new(bool)}
	}
	return Value{text: text, odd: new(bool)}
}

// OnlyDocuments reports whether data is YAML or JSON throughout, rather than a text that starts with some.
func OnlyDocuments(data []byte) bool {
	for text := range Documents(data) {
		if StartsJSON(text) {
			continue
		}
		for entry := range newDocument(text).blockEntries {
			key, width := blockKey(entry)
			// A log line can hold a colon and a space too, but its words come first.
			if !startsItem(entry) && (width == 0 || bytes.IndexByte(key, ' ') >= 0) {
				return false
			}
		}
	}
	return true
}
