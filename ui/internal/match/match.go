// Package match finds what the user typed: items in a list, and hits in a row.
package match

import (
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// Find returns the indexes of the texts that match. Those that hold every word keep their order.
// Only where none does is the match fuzzy, best first.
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
	scores := map[int]int{}
	for i, text := range texts {
		if score, ok := fuzzyScore(words, strings.Fields(text)); ok {
			found, scores[i] = append(found, i), score
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return scores[b] - scores[a] })
	return found
}

// fuzzyScore finds each typed word within one word of a text. Letters gathered from a pod's name,
// its node and its UID together would spell nearly anything.
func fuzzyScore(typed, text []string) (score int, ok bool) {
	for _, word := range typed {
		matches := fuzzy.Find(word, text)
		if len(matches) == 0 {
			return 0, false
		}
		score += matches[0].Score
	}
	return score, true
}
