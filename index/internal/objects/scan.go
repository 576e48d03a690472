package objects

import (
	"bytes"
	"fmt"
)

// scan decodes each object of data, and hands those that decode accepts to yield, with their text.
// The text is nil for an item of a list that only the library could take apart.
// It goes on past a malformed object, and returns the first fault.
func scan[T any](data []byte, decode func(value) (T, bool), yield func(object T, text []byte) bool) error {
	var fault error
	malformed := func(text []byte) {
		if fault == nil {
			line := 1 + bytes.Count(data[:offsetIn(data, text)], []byte("\n"))
			fault = fmt.Errorf("the object at line %d is cut off or malformed", line)
		}
	}
	for text := range Documents(data) {
		document, found := newDocument(text), false
		for v := range document.objects {
			found = true
			object, wanted, ok := decodeOne(v, decode)
			if !ok {
				malformed(v.text)
			} else if wanted && !yield(object, v.ownText(text)) {
				return nil
			}
		}
		if !*document.odd {
			continue
		}
		if found || document.syntax == plainJSON {
			malformed(text)
			continue
		}
		tree, err := document.tree()
		if err != nil {
			malformed(text)
			continue
		}
		for v := range tree.objects {
			var own []byte
			if v.node == tree.node {
				own = bytes.TrimRight(text, whitespace)
			}
			if object, wanted := decode(v); wanted && !yield(object, own) {
				return nil
			}
		}
	}
	return fault
}

// decodeOne decodes from the text, and from the library's tree if the text turns out to be odd.
func decodeOne[T any](v value, decode func(value) (T, bool)) (object T, wanted, ok bool) {
	v.odd = new(bool)
	if object, wanted = decode(v); !*v.odd {
		return object, wanted, true
	}
	if v.syntax == plainJSON {
		return object, false, false
	}
	tree, err := v.tree()
	if err != nil {
		return object, false, false
	}
	object, wanted = decode(tree)
	return object, wanted, true
}

// ownText is an object's text within its document. A YAML item's starts with the line of its dash.
func (v value) ownText(document []byte) []byte {
	start := offsetIn(document, v.text)
	return bytes.TrimRight(document[start-v.column:start+len(v.text)], whitespace)
}

// collect gives every object of data that decode accepts.
func collect[T any](data []byte, decode func(value) (T, bool)) (all []T, err error) {
	err = scan(data, decode, func(object T, _ []byte) bool {
		all = append(all, object)
		return true
	})
	return all, err
}

// isKind reports whether a stated kind is the wanted one. The items of a typed list state none.
func isKind(stated, wanted string) bool { return stated == wanted || stated == "" }
