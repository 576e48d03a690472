package rules

import (
	"maps"
	"slices"

	"braid/index/internal/bundle"
	"braid/index/internal/format/envelope"
)

// readFormat adds a team's log format. It replaces an earlier one of the same name.
func (r *Set) readFormat(n node) error {
	f := envelope.Custom{Keys: map[string]string{}, Levels: map[string][]string{}}
	setters := map[string]setter{
		"name":   one(&f.Name, parseText),
		"files":  many(&f.Files, parseGlob),
		"regexp": one(&f.Regexp, parseText),
		"time":   one(&f.Time, parseText),
		"keys": func(n node) error {
			return n.eachPair(func(part, key node) error {
				return scalar(parseText, func(text string) { f.Keys[part.Value] = text })(key)
			})
		},
		"levels": func(n node) error {
			return n.eachPair(func(severity, words node) error {
				return each(scalar(parseText, func(word string) { f.Levels[severity.Value] = append(f.Levels[severity.Value], word) }))(words)
			})
		},
	}
	positions := map[string]position{} // of each key, for a fault that shows only once all are read
	for name, set := range maps.Clone(setters) {
		positions[name] = n.position
		setters[name] = func(value node) error {
			positions[name] = value.position
			return set(value)
		}
	}
	if err := n.read(setters, "name", "files"); err != nil {
		return err
	}
	if fault := f.Check(); fault != nil {
		return positions[fault.Field].errorf("%v", fault.Err)
	}
	r.Formats = append(slices.DeleteFunc(r.Formats, func(old envelope.Custom) bool { return old.Name == f.Name }), f)
	return nil
}

func parseGlob(text string, _ position) (string, error) {
	_, err := bundle.GlobMatcher([]string{text})
	return text, err
}
