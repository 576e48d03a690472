// Package match finds what the user typed: items in a list, and hits in a row.
package match

import (
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// Find returns the indexes of the texts that match. Those that hold every word keep their order.
// Only where none does is the match fuzzy, best first: in long texts nearly everything matches that way.
func Find(typed string, texts []string) []int {
	words := strings.Fields(strings.ToLower(typed))
	var found []int
	for i, text := range texts {
		if len(words) > 0 {
			text = strings.ToLower(text)
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			found = append(found, i)
		}
	}
	if len(found) > 0 {
		return found
	}
	for _, m := range fuzzy.Find(strings.Join(words, ""), texts) {
		found = append(found, m.Index)
	}
	return found
}
