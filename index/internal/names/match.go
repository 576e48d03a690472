// Package names matches what people type to the names in a bundle, and shortens and unifies node names.
package names

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Glob is a value of a query, in which "*" stands for any text. Case is ignored unless it has a capital.
type Glob struct {
	parts []string
	fold  bool
}

// NewGlob compiles a value.
func NewGlob(value string) Glob {
	return Glob{strings.Split(value, "*"), !strings.ContainsFunc(value, unicode.IsUpper)}
}

// Parts are the texts between the stars.
func (g Glob) Parts() []string { return g.parts }

// Match reports whether the whole of name matches.
func (g Glob) Match(name string) bool {
	last := len(g.parts) - 1
	switch {
	case last == 0:
		return name == g.parts[0] || g.fold && strings.EqualFold(name, g.parts[0])
	case last == 1 && g.parts[0] == "" && g.parts[1] == "":
		return true
	case g.fold:
		name = strings.ToLower(name)
	}
	name, ok := strings.CutPrefix(name, g.parts[0])
	for _, part := range g.parts[1:last] {
		if !ok {
			break
		}
		_, name, ok = strings.Cut(name, part)
	}
	return ok && strings.HasSuffix(name, g.parts[last])
}

const (
	mostSuggestions = 3
	mostCompared    = 20_000 // names; a suggestion is not worth a wait
	longestCompared = 256
)

// Nearest returns a few of the names that are most like value.
func Nearest(value string, names []string) []string {
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name == "" })
	names = names[:min(len(names), mostCompared)]
	value = strings.ToLower(strings.ReplaceAll(value, "*", ""))
	distances := make(map[string]int, len(names))
	for _, name := range names {
		distances[name] = editsToOccur(value[:min(len(value), longestCompared)], strings.ToLower(name[:min(len(name), longestCompared)]))
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(len(a), len(b)))
	})
	return names[:min(len(names), mostSuggestions)]
}

// editsToOccur is the fewest edits that make value a part of name. To swap two neighbours is one edit.
func editsToOccur(value, name string) int {
	older, last, row := make([]int, len(name)+1), make([]int, len(name)+1), make([]int, len(name)+1)
	for i := range len(value) {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range len(name) {
			row[j+1] = min(last[j], row[j], last[j+1]) + 1
			if value[i] == name[j] {
				row[j+1] = min(row[j+1], last[j])
			} else if i > 0 && j > 0 && value[i] == name[j-1] && value[i-1] == name[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return slices.Min(row)
}
