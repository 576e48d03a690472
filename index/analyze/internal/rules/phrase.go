package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Phrase is text with {blanks}. A [part in brackets] is left out when a blank in it has no value.
type Phrase struct {
	position position
	Parts    []PhrasePart
}

type PhrasePart struct {
	Optional bool
	Words    []Word
}

// Word is plain text, or a blank with the name of its value and how to sum that up.
type Word struct{ Text, Name, Summary string }

// The blanks that are not values of a record.
const (
	BlankDuration = "duration"
	BlankTimes    = "times"
)

func parsePhrase(text string, at position) (*Phrase, error) {
	p := &Phrase{position: at}
	for text != "" {
		plain, rest, opens := strings.Cut(text, "[")
		optional, rest, closes := strings.Cut(rest, "]")
		if opens && !closes {
			return nil, errors.New("a [ is never closed")
		}
		for i, part := range []string{plain, optional} {
			words, err := parseWords(part)
			if err != nil {
				return nil, err
			}
			p.Parts = append(p.Parts, PhrasePart{i == 1, words})
		}
		text = rest
	}
	return p, nil
}

func parseWords(text string) (words []Word, err error) {
	for {
		plain, rest, opens := strings.Cut(text, "{")
		if words = append(words, Word{Text: plain}); !opens {
			return words, nil
		}
		blank, rest, closes := strings.Cut(rest, "}")
		name, summary, _ := strings.Cut(blank, ":")
		if !closes || name == "" {
			return nil, errors.New("a { needs the name of a value and then a }")
		}
		if !slices.Contains([]string{"", "first", "max", "count"}, summary) {
			return nil, fmt.Errorf("{%s}: after the colon, use first, max or count", blank)
		}
		words, text = append(words, Word{Name: name, Summary: summary}), rest
	}
}

// Has reports whether p has a blank for the named value.
func (p *Phrase) Has(name string) bool { return slices.Contains(p.valueNames(), name) }

func (p *Phrase) valueNames() (names []string) {
	for _, part := range p.Parts {
		for _, w := range part.Words {
			if w.Name != "" && w.Name != BlankDuration && w.Name != BlankTimes {
				names = append(names, w.Name)
			}
		}
	}
	return names
}
