package match

import (
	"regexp"
	"strings"
	"unicode"

	"braid/model"
)

// Highlighter finds, in a row, the texts and regexps that a query asks for. A nil one finds nothing.
type Highlighter struct {
	// ASCII texts are kept apart, because a regexp that ignores case is far slower than a plain search.
	exact, folded []string
	regexps       []*regexp.Regexp
}

// NewHighlighter returns nil where q looks for no text.
func NewHighlighter(q model.Query) *Highlighter {
	var h Highlighter
	if h.collect(q); h.exact == nil && h.folded == nil && h.regexps == nil {
		return nil
	}
	return &h
}

func (h *Highlighter) collect(q model.Query) {
	isASCII := !strings.ContainsFunc(strings.Join(q.Values, ""), func(r rune) bool { return r > unicode.MaxASCII })
	switch {
	case q.Op == model.OpAnd || q.Op == model.OpOr:
		for _, arg := range q.Args {
			h.collect(arg)
		}
	case q.Op == model.OpText && isASCII:
		for _, text := range q.Values {
			if text == strings.ToLower(text) {
				h.folded = append(h.folded, text)
			} else {
				h.exact = append(h.exact, text)
			}
		}
	case q.Op == model.OpText || q.Op == model.OpRegexp:
		if re, err := q.Matcher(); err == nil {
			h.regexps = append(h.regexps, re)
		}
	}
}

// Find returns the start and end of each match, in no order.
func (h *Highlighter) Find(s string) (found [][]int) {
	if h == nil {
		return nil
	}
	for _, re := range h.regexps {
		found = append(found, re.FindAllStringIndex(s, -1)...)
	}
	if found = appendMatches(found, s, h.exact); h.folded == nil {
		return found
	}
	lower := []byte(s) // strings.ToLower would move the offsets
	for i, c := range lower {
		if c-'A' <= 'Z'-'A' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return appendMatches(found, string(lower), h.folded)
}

func appendMatches(found [][]int, s string, texts []string) [][]int {
	for _, text := range texts {
		for end := 0; text != ""; {
			at := strings.Index(s[end:], text)
			if at < 0 {
				break
			}
			end += at + len(text)
			found = append(found, []int{end - len(text), end})
		}
	}
	return found
}
