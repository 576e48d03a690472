package objects

import (
	"bytes"
	"fmt"
)

// scanner decodes the objects of a text. It goes on past a malformed one, and keeps the first fault.
type scanner[T any] struct {
	data   []byte
	decode func(Value) (object T, wanted bool)
	isFile bool // and not the text of one object, which has no final newline
	fault  error
}

// scanAll hands the objects that decode accepts to yield, with their text.
// The text is nil for an item of a list that only the library could take apart.
func scanAll[T any](data []byte, decode func(Value) (T, bool), yield func(object T, text []byte) bool) error {
	s := scanner[T]{data: data, decode: decode}
	for text := range Documents(data) {
		if _, more := s.document(text, yield); !more {
			return nil
		}
	}
	return s.fault
}

func (s *scanner[T]) malformed(text []byte) {
	if s.fault == nil {
		line := 1 + bytes.Count(s.data[:offsetIn(s.data, text)], []byte("\n"))
		s.fault = fmt.Errorf("the object at line %d is cut off or malformed", line)
	}
}

// document scans one document, and reports whether yield wants more.
func (s *scanner[T]) document(text []byte, yield func(object T, text []byte) bool) (e envelope, more bool) {
	document, found := newDocument(text), false
	for v := range e.objects(document) {
		found, e.hasItems = true, true
		object, wanted, ok := decodeOne(v, s.decode)
		if !ok || s.breaksOff(&e, v, text) {
			s.malformed(v.text)
		} else if wanted && !yield(object, v.ownText(text)) {
			return e, false
		}
	}
	if found && e.lacksEnd(document) {
		s.malformed(text)
	}
	if !*document.odd {
		return e, true
	}
	if found || document.syntax == plainJSON {
		s.malformed(text)
		return e, true
	}
	tree, err := document.tree()
	if err != nil {
		s.malformed(text)
		return e, true
	}
	e = envelope{}
	for v := range e.objects(tree) {
		e.hasItems = true
		var own []byte
		if v.node == tree.node {
			own = bytes.TrimRight(text, whitespace)
		}
		if object, wanted := s.decode(v); wanted && !yield(object, own) {
			return e, false
		}
	}
	return e, true
}

// lacksEnd reports whether a YAML list lacks the kind that kubectl writes after its items. What is left of a cut file is often still YAML.
func (e *envelope) lacksEnd(document Value) bool {
	return e.isList && document.syntax == blockYAML && e.apiVersion != "" && e.kind == ""
}

// breaksOff reports whether a YAML document ends within an object, in the middle of a line.
func (s *scanner[T]) breaksOff(e *envelope, object Value, document []byte) bool {
	if object.syntax != blockYAML || offsetIn(document, object.text)+len(object.text) < len(document) || bytes.HasSuffix(document, []byte("\n")) {
		return false
	}
	if e.lacksEnd(object) || !s.isFile || len(object.text) > maxTreeText {
		return e.lacksEnd(object)
	}
	_, err := object.tree()
	return err != nil
}

// decodeOne decodes from the text, and from the library's tree if the text turns out to be odd.
func decodeOne[T any](v Value, decode func(Value) (T, bool)) (object T, wanted, ok bool) {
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
func (v Value) ownText(document []byte) []byte {
	start := offsetIn(document, v.text)
	return bytes.TrimRight(document[start-v.column:start+len(v.text)], whitespace)
}

// collect gives every object of data that decode accepts.
func collect[T any](data []byte, decode func(Value) (T, bool)) (all []T, err error) {
	err = scanAll(data, decode, func(object T, _ []byte) bool {
		all = append(all, object)
		return true
	})
	return all, err
}
