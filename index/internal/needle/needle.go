// Package needle plans a text search, so that few records have to be decoded or given to a regexp.
//
// Text is looked for in a record's raw bytes and in its message, and the two differ: quotes are
// unescaped, and JSON's "key":1 reads key=1. But a word (letters, digits and a few marks) is spelt the
// same in both. So a record can match only if its raw bytes hold the words that any match must have.
package needle

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"braid/index/internal/scan"
	"braid/index/internal/shape"
	"braid/model"
)

// Needle is a compiled text or regexp term. It is safe for concurrent use.
type Needle struct {
	Filter
	literal *scan.Literal // the whole term, where it is one
	regexp  *regexp.Regexp
	program *syntax.Prog

	// IgnoresNumbers says that it finds the same in all the records of a shape that has no ID.
	IgnoresNumbers bool
}

// Filter rejects records by their raw bytes.
type Filter struct {
	clauses [][]*scan.Literal
	words   [][]Word // of each clause
	steady  *Filter  // nil where it is this one
}

type word struct {
	text string
	fold bool
}

// clause is a set of words, one of which every match holds.
type clause []word

// Compile plans the search for an OpText or OpRegexp query.
func Compile(q model.Query) (*Needle, error) {
	if q.Op == model.OpText && len(q.Values) == 1 && q.Values[0] != "" && isASCII(q.Values[0]) { // rules have a thousand such
		w := word{q.Values[0], !strings.ContainsFunc(q.Values[0], unicode.IsUpper)}
		return &Needle{Filter: newFilter(wordsOf(w.text, w.fold)), literal: w.compile(), IgnoresNumbers: !shape.Hides(w.text)}, nil
	}
	matcher, err := q.Matcher()
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(matcher.String(), syntax.Perl)
	if err != nil {
		return nil, err
	}
	n := &Needle{Filter: newFilter(required(tree)), regexp: matcher, IgnoresNumbers: shape.IgnoresNumbers(tree)}
	if w := (word{string(tree.Rune), tree.Flags&syntax.FoldCase != 0}); tree.Op == syntax.OpLiteral && isASCII(w.text) {
		n.literal = w.compile()
	}
	n.program, err = syntax.Compile(tree.Simplify())
	return n, err
}

// Holding returns a filter for records that hold every text of one of the lists, in any case.
func Holding(lists ...[]string) Filter {
	branches := make([][]clause, len(lists))
	for i, texts := range lists {
		for _, text := range texts {
			branches[i] = append(branches[i], wordsOf(text, true)...)
		}
	}
	return newFilter(anyOf(branches))
}

func newFilter(clauses []clause) Filter {
	f := compileClauses(clauses)
	if steady := steadyClauses(clauses); !slices.EqualFunc(steady, clauses, slices.Equal) {
		f.steady = new(compileClauses(steady))
	}
	return f
}

// Steady is a filter, perhaps looser, that admits all the records of a shape or none.
func (f *Filter) Steady() *Filter { return cmp.Or(f.steady, f) }

func steadyClauses(clauses []clause) (kept []clause) {
	for _, c := range clauses {
		parts := make(clause, len(c))
		for i, w := range c {
			parts[i] = word{shape.SteadyPart(w.text), w.fold}
		}
		if !slices.ContainsFunc(parts, func(w word) bool { return w.text == "" }) {
			kept = append(kept, parts)
		}
	}
	return kept
}

func compileClauses(clauses []clause) Filter {
	slices.SortStableFunc(clauses, func(a, b clause) int { return cmp.Compare(b.strength(), a.strength()) })
	var f Filter
	for _, c := range clauses {
		literals, words := make([]*scan.Literal, len(c)), make([]Word, len(c))
		for i, w := range c {
			literals[i], words[i] = w.compile(), Word{w.text, w.fold}
		}
		f.clauses, f.words = append(f.clauses, literals), append(f.words, words)
	}
	return f
}

func (w word) compile() *scan.Literal {
	if w.fold {
		return scan.NewFoldedLiteral(w.text)
	}
	return scan.NewLiteral(w.text)
}

// strength guesses how few records a clause lets through.
func (c clause) strength() int {
	weakest := 1 << 30
	for _, w := range c {
		sum := 0
		for _, b := range []byte(strings.ToLower(w.text)) {
			sum += 12 + scan.Rarity(b)
		}
		weakest = min(weakest, sum)
	}
	return weakest / len(c)
}

// Anchors are the words to scan whole files for: a record that holds none cannot match.
// With no anchors, any record can.
func (f Filter) Anchors() []*scan.Literal {
	if len(f.clauses) == 0 {
		return nil
	}
	return f.clauses[0]
}

// Word is a text to look for, in any case if Fold is set.
type Word struct {
	Text string
	Fold bool
}

// Words lists sets of words. A record can match only if it holds a word of each set.
func (f Filter) Words() [][]Word { return f.words }

// Without is the filter less its n-th set of words.
func (f Filter) Without(n int) Filter {
	return Filter{clauses: slices.Concat(f.clauses[:n], f.clauses[n+1:])}
}

// Admits reports whether a record with these raw bytes can match.
func (f Filter) Admits(raw []byte) bool {
	for _, words := range f.clauses {
		if !slices.ContainsFunc(words, func(w *scan.Literal) bool { return w.In(raw) }) {
			return false
		}
	}
	return true
}

// NewMatcher returns a function that reports whether text holds a match. Each goroutine needs its own.
func (n *Needle) NewMatcher() func(text []byte) bool {
	if n.literal != nil {
		return n.literal.In
	}
	quick := newAutomaton(n.program)
	return func(text []byte) bool {
		if !n.Admits(text) {
			return false
		}
		found, ok := quick.match(text)
		return found || !ok && n.regexp.Match(text)
	}
}

func required(re *syntax.Regexp) []clause {
	switch re.Op {
	case syntax.OpLiteral:
		return wordsOf(string(re.Rune), re.Flags&syntax.FoldCase != 0)
	case syntax.OpCapture, syntax.OpPlus:
		return required(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return required(re.Sub[0])
		}
	case syntax.OpConcat, syntax.OpAlternate:
		branches := make([][]clause, len(re.Sub))
		for i, sub := range re.Sub {
			if branches[i] = required(sub); re.Op == syntax.OpConcat && i > 0 {
				branches[i] = append(branches[i], rejoined(re.Sub[i-1], sub)...)
			}
		}
		if re.Op == syntax.OpConcat {
			return slices.Concat(branches...)
		}
		return anyOf(branches)
	}
	return nil
}

// rejoined undoes the parser's factoring of timeout|timed out into time(out|d out), whose words are all too common.
func rejoined(prefix, choice *syntax.Regexp) []clause {
	if choice.Op == syntax.OpCapture {
		choice = choice.Sub[0]
	}
	if prefix.Op != syntax.OpLiteral || choice.Op != syntax.OpAlternate {
		return nil
	}
	branches := make([][]clause, len(choice.Sub))
	for i, start := range choice.Sub {
		if start.Op == syntax.OpConcat {
			start = start.Sub[0]
		}
		text := string(prefix.Rune)
		if start.Op == syntax.OpLiteral {
			text += string(start.Rune)
		}
		branches[i] = wordsOf(text, (prefix.Flags|start.Flags)&syntax.FoldCase != 0)
	}
	return anyOf(branches)
}

// anyOf keeps the strongest clause of each branch, since a match has passed through one of them.
func anyOf(branches [][]clause) []clause {
	if len(branches) == 1 {
		return branches[0]
	}
	var merged clause
	for _, branch := range branches {
		if len(branch) == 0 {
			return nil
		}
		merged = append(merged, slices.MaxFunc(branch, func(a, b clause) int { return cmp.Compare(a.strength(), b.strength()) })...)
	}
	return []clause{merged}
}

// isWordRune is true of the characters that no format escapes.
func isWordRune(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.-:", r))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func wordsOf(text string, fold bool) []clause {
	var clauses []clause
	for w := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isWordRune(r) }) {
		clauses = append(clauses, clause{{w, fold}})
	}
	// Any other letter stands as itself, in one of its cases, or as an escape.
	if i := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError }); i >= 0 {
		r, _ := utf8.DecodeRuneInString(text[i:])
		c := clause{{string(r), false}, {`\u`, true}, {`\x`, false}}
		for other := unicode.SimpleFold(r); fold && other != r; other = unicode.SimpleFold(other) {
			c = append(c, word{string(other), false})
		}
		clauses = append(clauses, c)
	}
	return clauses
}
