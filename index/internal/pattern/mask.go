package pattern

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maskedBraces = "{…}"
	shortBraces  = 100 // free-standing braces up to this long are read: they may hold a message
)

// AppendText appends text to dst on one line, with its variable parts masked.
func AppendText(dst []byte, text string) []byte {
	text, _, _ = strings.Cut(text[:min(len(text), maxInput)], "\ngoroutine ")
	m := masker{out: dst, start: len(dst), text: text}
	for m.pos < len(text) && m.lines < maxLines {
		m.step()
	}
	if m.followsEmptyValue(' ') {
		m.mask()
	}
	m.dropRepeat()
	return m.out[:m.start+len(bytes.TrimRight(m.out[m.start:], " "))]
}

type masker struct {
	text     string
	pos      int
	out      []byte
	start    int  // where this text begins in out
	comma    int  // just after the last comma in out, or 0
	lines    int  // newlines passed
	unclosed bool // a bracket was never closed, so looking for more would be quadratic
}

func (m *masker) step() {
	c := m.text[m.pos]
	if classes[c]&inWord != 0 {
		m.word()
		return
	}
	if m.followsEmptyValue(c) {
		m.mask()
	}
	m.pos++
	switch {
	case c == ' ' || c < ' ' || c == 0x7f:
		if c == '\n' {
			m.lines++
		}
		if len(m.out) > m.start && m.last() != ' ' {
			m.out = append(m.out, ' ')
		}
	case c == '"' || c == '\'' || c == '`':
		m.quote(c)
	case c == '\\':
		m.escape()
	case c == '{':
		m.braces()
	case c == '[' && m.last() == '=':
		m.list()
	case c == '[' || c == '(':
		m.bracket(c)
	case c == ']':
		m.dropRepeat()
		m.out = append(m.out, c)
		m.dropRepeat()
	case c == ',':
		m.dropRepeat()
		m.out = append(m.out, c)
		m.comma = len(m.out)
	case c >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(m.text[m.pos-1:])
		m.out = utf8.AppendRune(m.out, r)
		m.pos += size - 1
	default:
		m.out = append(m.out, c)
	}
}

func (m *masker) last() byte {
	if len(m.out) == m.start {
		return 0
	}
	return m.out[len(m.out)-1]
}

// followsEmptyValue reports whether c stands where a value could, so that "user= port=22" is "user=alice port=22".
func (m *masker) followsEmptyValue(c byte) bool {
	if c != ' ' && c != ',' && c != ']' {
		return false
	}
	out := m.out[m.start:]
	switch m.last() {
	case '=':
		return len(out) > 1 && classes[out[len(out)-2]]&(lower|upper) != 0
	case '[':
		return c == ']' && (m.pos+1 == len(m.text) || classes[m.text[m.pos+1]]&(lower|upper) == 0) // and not []string
	case ' ':
		before, word := cutLastWord(out[:len(out)-1])
		key, isKey := bytes.CutSuffix(word, []byte(":"))
		return isKey && c != ' ' && isNamingKey(key) && endsListItem(before) || c == ' ' && isNamingNoun(word) && followsName(nextWord(m.text[m.pos:]))
	}
	return false
}

// bracket masks a thread's name, which loggers put before the message.
func (m *masker) bracket(opener byte) {
	const longestLead = len("[<*>] <*> --- ")
	lead := m.out[m.start:]
	atStart := len(lead) <= longestLead && len(bytes.Trim(lead, Mask+"[]- ")) == 0
	m.out = append(m.out, opener)
	if !atStart {
		return
	}
	closer := byte(']')
	if opener == '(' {
		closer = ')'
	}
	if length := threadLength(m.text[m.pos:], closer); length > 0 {
		m.out = append(m.out, Mask...)
		m.pos += length
	}
}

// mask writes a mask, unless it would only follow another: a date and a time are one variable.
func (m *masker) mask() {
	if out := m.out[m.start:]; endsInMask(out) {
		m.out = m.out[:len(m.out)-1]
	} else if bytes.HasSuffix(out, []byte("["+Mask+"]")) && strings.HasPrefix(m.text[m.pos:], ":") { // an IPv6 address and its port
		m.out = append(m.out[:len(m.out)-len("["+Mask+"]")], Mask...)
	} else if !bytes.HasSuffix(out, []byte(Mask)) {
		m.out = append(m.out, Mask...)
	}
}

func (m *masker) word() {
	text, end := m.text, m.pos
	var has class
	for end < len(text) && classes[text[end]]&inWord != 0 {
		has |= classes[text[end]]
		end++
	}
	word := text[m.pos:end]
	for len(word) > 0 && (word[len(word)-1] == ':' || word[len(word)-1] == '.') {
		word = word[:len(word)-1]
	}
	if has&slash != 0 && has&(lower|upper|digit) != 0 && end < len(text) && text[end] == '?' { // a URL's query is part of it
		for end < len(text) && text[end] > ' ' && text[end] != '"' && text[end] != '\\' {
			end++
		}
		word = strings.TrimRight(text[m.pos:end], ":.,)")
	}
	if word != "" && isVariable(word, has, m.out[m.start:], text[m.pos+len(word):]) {
		m.mask()
		m.pos += len(word)
		if m.pos == end && strings.HasPrefix(text[end:], "µs") {
			m.pos, end = end+len("µs"), end+len("µs")
		}
	}
	m.out = append(m.out, text[m.pos:end]...)
	m.pos = end
}

// quote masks a quoted name. A quoted sentence is a nested message, and is read on.
func (m *masker) quote(mark byte) {
	apostrophe := classes[m.last()]&(lower|upper) != 0
	m.out = append(m.out, mark)
	if apostrophe {
		return
	}
	rest := m.text[m.pos:]
	for i := 0; i < len(rest) && rest[i] > ' ' && rest[i] != '{'; i++ {
		if rest[i] != mark {
			continue
		}
		if name := strings.TrimRight(rest[:i], `\`); isConstantName(name) || isKey(name, rest[i+1:]) {
			m.out = append(m.out, name...)
		} else {
			m.out = append(m.out, Mask...)
		}
		m.out = append(m.out, mark)
		m.pos += i + 1
		return
	}
}

// isKey knows the quoted keys of "key"="value".
func isKey(name, after string) bool {
	return strings.HasPrefix(after, "=") && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
}

// escape drops the backslashes of a nested string, whose depth says nothing.
func (m *masker) escape() {
	if m.pos == len(m.text) {
		return
	}
	switch m.text[m.pos] {
	case '\\', '"':
	case 'n', 't':
		if len(m.out) > m.start && m.last() != ' ' {
			m.out = append(m.out, ' ')
		}
		m.pos++
	default:
		m.out = append(m.out, '\\')
	}
}

// braces masks a dump of a struct or of JSON.
func (m *masker) braces() {
	length, ok := m.enclosed('{', '}')
	if last := m.last(); !ok || last == 0 || (last == ' ' && length <= shortBraces) {
		m.out = append(m.out, '{')
		return
	}
	m.out = append(m.out, maskedBraces...)
	m.pos += length + 1
}

// list masks the names in key=[a b c].
func (m *masker) list() {
	m.out = append(m.out, '[')
	if length, ok := m.enclosed('[', ']'); ok && !strings.Contains(m.text[m.pos:m.pos+length], ": ") {
		m.out = append(m.out, Mask...)
		m.pos += length
	} else {
		m.unclosed = true
	}
}

// enclosed measures the text up to the bracket that closes the one just read.
func (m *masker) enclosed(opener, closer byte) (length int, ok bool) {
	if m.unclosed {
		return 0, false
	}
	depth := 1
	for i, c := range []byte(m.text[m.pos:]) {
		if c == opener {
			depth++
		} else if c == closer {
			if depth--; depth == 0 {
				return i, true
			}
		}
	}
	m.unclosed = true
	return 0, false
}

// dropRepeat removes the clause since the last comma if it repeats the one before,
// so that a list of like failures has one template at any length.
func (m *masker) dropRepeat() {
	if m.comma == 0 {
		return
	}
	clause := bytes.TrimPrefix(m.out[m.comma:], []byte(" "))
	if len(clause) > 0 && bytes.HasSuffix(m.out[m.start:m.comma-1], clause) && bytes.Contains(clause, []byte(Mask)) {
		m.out, m.comma = m.out[:m.comma-1], 0
	}
}
