package redact

import "strings"

// Where a value ends. In doubt it is taken to go on: a word too many is hidden, and no part of a secret shows.

// quoteAt reads an opening quote, however deeply it is escaped, and returns where its content starts, or 0.
func (s *scanner) quoteAt(i int) (quote string, content int) {
	if end := s.precedes(i, "&quot;", "%22"); end > 0 {
		return s.text[i:end], end
	}
	end := s.skipAny(i, `\`, 15)
	if c := s.at(end); c != '"' && c != '\'' && c != '`' {
		return "", 0
	}
	return s.text[i : end+1], end + 1
}

// quotedEnd finds the quote that is escaped as deeply as the opening one. A string that was cut off ends with its line.
func (s *scanner) quotedEnd(start int, quote string) int {
	depth := strings.Count(quote, `\`)
	for i := start; ; {
		at := strings.Index(s.text[i:], quote)
		if at < 0 {
			line, _, _ := strings.Cut(s.text[start:], "\n")
			return start + len(line)
		}
		end := i + at
		escapes := end - start - len(strings.TrimRight(s.text[start:end], `\`))
		if i = end + len(quote); quote == "'" && s.at(i) == '\'' && end > start { // YAML and SQL double it
			i++
		} else if escapes%(2*(depth+1)) == 0 {
			return end
		}
	}
}

// endsString reports whether what follows a quote, from i on, shows it to be a closing one.
func (s *scanner) endsString(i int) bool {
	switch s.at(i) {
	case 0, ' ', '\n', '\t', '\r', '}', ']', ')':
		return true
	case ',', ':', '\\':
		return !s.is(i+1, alphanumeric) || s.startsField(i+1) || s.at(i+1) == 'n'
	}
	return false
}

// startsField reports whether a key and its joint start at i.
func (s *scanner) startsField(i int) bool {
	end := s.skip(i, wordByte, 64)
	return s.is(i, letter) && (s.at(end) == '=' && s.at(end+1) != '=' && !s.endsString(end+1) || s.at(end) == ':' && s.at(end+1) != '/')
}

// bareEnd ends a value that has no quotes. That is at a space, since any sign can be part of a password,
// or sooner where the text shows that the key stands in a list, a query string or an element.
func (s *scanner) bareEnd(key field, start int) int {
	before := s.at(key.start - 1)
	if s.at(start-1) == ':' { // Go's print of a structure
		before = '{'
	}
	if before == '<' {
		if at := strings.Index(s.ahead(start, longestSecret), "</"); at >= 0 {
			return start + at
		}
	}
	if s.follows(key.end, "value") && s.follows(key.start, ",") { // the kubelet's print of an EnvVar
		if at := strings.Index(s.ahead(start, longestSecret), ",ValueFrom:"); at >= 0 {
			return start + at
		}
	}
	most := len(s.text)
	if key.level < token {
		most = min(most, start+longestSecret)
	}
	end := start
	for ; end < most && s.text[end] > ' ' && !s.endsBare(end, before); end++ {
	}
	return start + len(trimClosers(s.text[start:end]))
}

// endsBare reports whether the byte at i is past a bare value. before is the byte before the value's key.
func (s *scanner) endsBare(i int, before byte) bool {
	switch c := s.text[i]; c {
	case '\\':
		_, content := s.quoteAt(i)
		return content > 0 && s.endsString(content) || s.lineBreak(i) > 0
	case '"', '\'':
		return s.endsString(i + 1)
	case '&':
		return (before == '?' || before == '&') && s.startsField(i+1+len("amp;")*min(1, s.precedes(i, "&amp;")))
	case ',', ';':
		_, content := s.quoteAt(i + 1)
		return content > 0 || s.startsField(i+1) && (before == c || before == '{' || before == '(' || c == ';')
	}
	return false
}

// trimClosers leaves to the sentence or structure round a value the punctuation that ends it.
func trimClosers(value string) string {
	for range 16 {
		last := len(value) - 1
		if last < 0 {
			break
		}
		pair := strings.IndexByte(")]}", value[last])
		closesOuter := pair >= 0 && strings.Count(value, value[last:]) > strings.Count(value, "([{"[pair:pair+1])
		if !closesOuter && strings.IndexByte(",;.", value[last]) < 0 {
			break
		}
		value = value[:last]
	}
	return value
}

// phraseEnd ends a bare value that may hold spaces: at the end of its line or string, or before the next field.
func (s *scanner) phraseEnd(start int) int {
	end := start
	for ; end < len(s.text) && s.lineBreak(end) == 0; end++ {
		if c := s.text[end]; c == ' ' && s.at(end-1) != ';' && s.startsField(end+1) || c != ',' && c != ';' && s.endsBare(end, 0) {
			break
		}
	}
	return start + len(trimClosers(strings.TrimRight(s.text[start:end], " \t")))
}

// closerOf returns the place of the bracket that closes the one at open, or the end of a search of at most so many bytes.
func (s *scanner) closerOf(open, most int) int {
	depth := 0
	text := s.ahead(open, most)
	for i, c := range []byte(text) {
		if c == '[' || c == '{' {
			depth++
		} else if c == ']' || c == '}' {
			if depth--; depth == 0 {
				return open + i
			}
		}
	}
	return open + len(text)
}
