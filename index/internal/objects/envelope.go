package objects

import (
	"bytes"
	"iter"
	"unicode"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

// envelope is what a document says round its objects. The kind can follow the items, so it is known only after them.
type envelope struct {
	isList, hasItems           bool
	apiVersion, kind, selfLink string
	continues                  bool // it is one page of a longer list
}

// objects yields the items of a list, or else the document itself, and fills e on the way.
func (e *envelope) objects(document Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		switch {
		case document.isSequence() && document.syntax == plainJSON:
			e.isList = true
			document.jsonObjects(yield)
		case document.isSequence():
			e.isList = true
			document.Items(yield)
		case document.syntax == plainJSON:
			e.jsonList(document, yield)
		default:
			e.yamlList(document, yield)
		}
		if !e.isList && (document.syntax != blockYAML || !*document.odd) {
			yield(document)
		}
	}
}

func isItemsKey(key []byte) bool { return string(key) == "items" || string(key) == "Items" }

// note takes in a field of the document, and reports whether that may still be a list. It saves a pass over a lone object.
func (e *envelope) note(key []byte, field Value) (mayBeList bool) {
	switch string(key) {
	case "apiVersion":
		e.apiVersion = field.Str()
	case "kind":
		e.kind = field.Str()
	case "selfLink":
		e.selfLink = field.Str()
	case "metadata":
		field.odd = nil
		if !e.isList && field.Has("name") {
			return false
		}
		e.selfLink, e.continues = field.Str("selfLink"), field.Str("continue") != ""
	}
	return true
}

func (e *envelope) yamlList(document Value, yield func(Value) bool) {
	if before, items, after, found := splitList(document); found {
		e.isList = true
		for key, field := range before.Fields {
			e.note(key, field)
		}
		for key, field := range after.Fields {
			e.note(key, field)
		}
		items.Items(yield)
		return
	}
	for key, field := range document.Fields {
		if !isItemsKey(key) {
			if !e.note(key, field) {
				return
			}
			continue
		}
		e.isList = true
		for item := range field.Items {
			if !yield(item) {
				return
			}
		}
	}
}

// splitList finds the items of a list as kubectl writes it from both its ends, which saves a pass over them all.
func splitList(document Value) (before, items, after Value, found bool) {
	const key, longestHead = "\nitems:\n- ", 512
	text := document.text
	start := bytes.Index(text[:min(len(text), longestHead)], []byte(key))
	if document.syntax != blockYAML || start < 0 || bytes.Contains(text[:start], []byte("  name: ")) {
		return before, items, after, false
	}
	end := bytes.LastIndex(text, []byte("\n- ")) + 1
	for end < len(text) && !unicode.IsLetter(rune(text[end])) {
		end = lineEnd(text, end)
	}
	before, items, after = document, document, document
	before.text, items.text, after.text = text[:start+1], text[start+len("\nitems:"):end], text[end:]
	return before, items, after, true
}

// jsonList takes the items one by one, where a walk over the document's members would first measure them all.
func (e *envelope) jsonList(document Value, yield func(Value) bool) {
	text := document.text
	for m := jsonwalk.Members(text); ; {
		if key, rest := m.CutOff(); isItemsKey(key) && scan.At(rest, 0) == '[' {
			e.isList = true
			rest = Value{syntax: plainJSON, text: rest, odd: document.odd}.jsonObjects(yield)
			if rest == nil {
				return
			}
			m = jsonwalk.Members(append([]byte("{"), bytes.TrimLeft(rest, whitespace+",")...))
			yield = func(Value) bool { return false } // what follows is a copy, which has no place in the file
		}
		if !m.Next() {
			if e.isList && !m.Closed() {
				document.markOdd()
			}
			return
		}
		e.isList = e.isList || isItemsKey(m.Key)
		if !e.note(m.Key, Value{syntax: plainJSON, text: m.Raw()}) {
			return
		}
	}
}
