package model

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxQueryDepth keeps a pasted run of parentheses from exhausting the stack.
const maxQueryDepth = 200

// SyntaxError is a fault in a query, with where it is.
type SyntaxError struct {
	Query  string
	Offset int // byte in Query
	Reason string
}

func (e *SyntaxError) Error() string {
	column := utf8.RuneCountInString(e.Query[:e.Offset]) + 1
	return fmt.Sprintf("query %q, column %d: %s", e.Query, column, e.Reason)
}

var keyNames = map[string]Key{
	"node": KeyNode, "namespace": KeyNamespace, "ns": KeyNamespace, "pod": KeyPod, "pod_uid": KeyUID, "uid": KeyUID,
	"container": KeyContainer, "component": KeyComponent, "severity": KeySeverity, "sev": KeySeverity,
	"source": KeySource, "pattern": KeyPattern, "since": KeySince, "until": KeyUntil, "is": KeyIs,
	"finding": KeyFinding,
}

// ParseQuery reads the query language. Its error is a *SyntaxError.
func ParseQuery(text string) (Query, error) {
	p := parser{text: text}
	if p.skipSpace(); p.done() {
		return Query{}, nil
	}
	q, err := p.or()
	if err == nil && !p.done() {
		return Query{}, p.fail(p.pos, "this ) closes nothing")
	}
	return q, err
}

type parser struct {
	text       string
	pos, depth int
}

func (p *parser) fail(offset int, reason string) error {
	return &SyntaxError{Query: p.text, Offset: offset, Reason: reason}
}

func (p *parser) done() bool   { return p.pos == len(p.text) }
func (p *parser) rest() string { return p.text[p.pos:] }
func (p *parser) skipSpace() {
	p.pos = len(p.text) - len(strings.TrimLeftFunc(p.rest(), unicode.IsSpace))
}

func (p *parser) take(prefix string) bool {
	ok := strings.HasPrefix(p.rest(), prefix)
	if ok {
		p.pos += len(prefix)
	}
	return ok
}

func endsTerm(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || r == ')' || unicode.IsSpace(r)
}

func (p *parser) atKeyword(word string) bool {
	rest, ok := strings.CutPrefix(p.rest(), word)
	return ok && (endsTerm(rest) || rest[0] == '(')
}

func (p *parser) or() (Query, error) {
	var args []Query
	for {
		q, err := p.and()
		if err != nil {
			return Query{}, err
		}
		args = append(args, q)
		if !p.take("OR") {
			return Or(args...), nil
		}
	}
}

func (p *parser) and() (Query, error) {
	var args []Query
	for {
		p.skipSpace()
		if p.done() || p.text[p.pos] == ')' || p.atKeyword("OR") {
			if len(args) == 0 {
				return Query{}, p.fail(p.pos, "a term is missing here")
			}
			return And(args...), nil
		}
		if len(args) > 0 && p.atKeyword("AND") {
			p.pos += len("AND")
			continue
		}
		q, err := p.unary()
		if err != nil {
			return Query{}, err
		}
		args = append(args, q)
	}
}

func (p *parser) unary() (Query, error) {
	start := p.pos
	if p.depth++; p.depth > maxQueryDepth {
		return Query{}, p.fail(start, "the query is nested too deeply")
	}
	defer func() { p.depth-- }()
	switch {
	case strings.HasPrefix(p.rest(), "--"): // a program's flag, not a double negation
		return p.term()
	case p.take("-"):
		if endsTerm(p.rest()) {
			return Query{}, p.fail(start, `nothing follows this -; to find a dash, write "-"`)
		}
		q, err := p.unary()
		if err != nil {
			return Query{}, err
		}
		return Not(q), nil
	case p.take("("):
		q, err := p.or()
		if err == nil && !p.take(")") {
			return Query{}, p.fail(start, "this ( is never closed")
		}
		return q, err
	}
	if expr, ok := p.regexp(); ok {
		q := Regexp(expr)
		if _, err := q.Matcher(); err != nil {
			return Query{}, p.fail(start, err.Error())
		}
		return q, nil
	}
	return p.term()
}

// regexp reads /expr/. The first unescaped slash must end the term, so that a path is a word.
func (p *parser) regexp() (string, bool) {
	rest := p.rest()
	if rest[0] != '/' {
		return "", false
	}
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '/':
			if i == 1 || !endsTerm(rest[i+1:]) {
				return "", false
			}
			p.pos += i + 1
			return rest[1:i], true
		}
	}
	return "", false
}

func (p *parser) term() (Query, error) {
	if q, err := p.comparison(); err != nil || !q.IsEmpty() {
		return q, err
	}
	key, err := p.key()
	if err != nil {
		return Query{}, err
	}
	var values []string
	for {
		start := p.pos
		value, err := p.value(key)
		if err != nil {
			return Query{}, err
		}
		if err := checkValue(key, value); err != nil {
			return Query{}, p.fail(start, err.Error())
		}
		values = append(values, value)
		if !p.take(",") {
			break
		}
	}
	if !endsTerm(p.rest()) {
		return Query{}, p.fail(p.pos, "a space is missing here; quote text that holds a parenthesis")
	}
	if key == "" {
		return Text(values...), nil
	}
	return Term(key, values...), nil
}

func isNotKeyRune(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-/@", r)
}

// key reads "name:" and returns "" where the term is text.
func (p *parser) key() (Key, error) {
	start, rest := p.pos, p.rest()
	if strings.HasPrefix(rest, fieldPrefix+`"`) {
		p.pos += len(fieldPrefix)
		name, err := p.quoted()
		if err == nil && !p.take(":") {
			err = p.fail(p.pos, "a colon is missing here")
		}
		return FieldKey(name), err
	}
	end := strings.IndexFunc(rest, isNotKeyRune)
	if end <= 0 {
		return "", nil
	}
	name, after := rest[:end], rest[end:]
	key, known := keyNames[strings.ToLower(name)]
	field, isField := Key(name).Field()
	switch {
	case key == KeySeverity && strings.HasPrefix(after, ">="):
		p.pos += end + len(">=")
		return KeyMinSeverity, nil
	case key == KeySeverity && (after[0] == '>' || after[0] == '<'):
		return "", p.fail(start+end, "write severity:LEVEL for one level, or severity>=LEVEL for that or worse")
	case after[0] != ':':
		return "", nil
	case isField && field != "":
		key = Key(name)
	case !known && isFieldName(name):
		word, _, _ := strings.Cut(rest, " ")
		return "", p.fail(start, fmt.Sprintf("%q is not a field; to find this text, quote it: %s", name, quote(word)))
	case !known:
		return "", nil
	}
	p.pos += end + 1
	return key, nil
}

// isFieldName tells a name that could become a field from text such as 10:36 or prober.go:107.
func isFieldName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && !strings.ContainsAny(name, "./@")
}

func (p *parser) value(key Key) (string, error) {
	rest := p.rest()
	if strings.HasPrefix(rest, `"`) {
		return p.quoted()
	}
	end := strings.IndexFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",()", r) })
	if end < 0 {
		end = len(rest)
	}
	if end == 0 {
		return "", p.fail(p.pos, "a value is missing here; quote one that holds a space, comma or parenthesis")
	}
	if key == KeySince || key == KeyUntil {
		end = spacedTimeLength(rest, end)
	}
	p.pos += end
	return rest[:end], nil
}

// spacedTimeLength extends a date over the words that complete it, so that since:2025-10-11 10:36
// is not read as a date and a text to find.
func spacedTimeLength(rest string, firstWord int) int {
	const mostWords = 3
	length, end := firstWord, firstWord
	for range mostWords - 1 {
		if end == len(rest) || rest[end] != ' ' {
			break
		}
		word := strings.IndexAny(rest[end+1:]+" ", " ,()")
		end += 1 + word
		if _, err := ParseTime(rest[:end]); err == nil && word > 0 {
			length = end
		}
	}
	return length
}

func (p *parser) quoted() (string, error) {
	var value []byte
	for i := p.pos + 1; i < len(p.text); i++ {
		c := p.text[i]
		if c == '"' {
			p.pos = i + 1
			return string(value), nil
		}
		if c == '\\' && i+1 < len(p.text) && (p.text[i+1] == '"' || p.text[i+1] == '\\') {
			i++
		}
		value = append(value, p.text[i])
	}
	return "", p.fail(p.pos, "this quote is never closed")
}

func checkValue(key Key, value string) error {
	var err error
	switch key {
	case KeySeverity, KeyMinSeverity:
		_, err = ParseSeverity(value)
	case KeySince, KeyUntil:
		_, err = ParseTime(value)
	case KeyIs:
		if value != "noise" && !slices.Contains(kindNames, value) {
			err = fmt.Errorf("is:%s means nothing; write is:noise, or a kind of record: %s", value, strings.Join(kindNames, ", "))
		}
	}
	return err
}
