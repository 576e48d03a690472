package redact

import "strings"

// A key that names a secret hides its value, in whatever syntax. All of them have the same five parts:
//
//	key        closer  joint  opener      value
//	password           =                  x
//	"password  "       :      "           x"
//	Password           :      []string{"  x"}
//	<password          >                  x</password>
//	--password         space              x

// assignment finds the value of the word from start to end, if that is a key that names a secret.
func (s *scanner) assignment(start, end int) (next int) {
	value := s.joint(start, s.skipOrdinal(end))
	if value == 0 {
		return 0
	}
	key := s.text[start:end]
	level := s.secrecyOf(key)
	switch {
	case start < s.secretDataEnd:
		level = password
	case s.follows(end, "value"):
		level = max(level, s.secrecyOfPair(start, value))
	case level == anyKey:
		level = s.secrecyOfPhrase(start, end)
	case s.mayHoldSecret && (strings.EqualFold(key, "data") || strings.EqualFold(key, "stringData")):
		s.enterSecretData(start, value)
	}
	if level == notSecret {
		return 0
	}
	return s.hideValue(field{level, start, end}, value)
}

// skipOrdinal steps over the number of one secret among several, as in "Unseal Key 2:".
func (s *scanner) skipOrdinal(end int) int {
	if s.at(end) == ' ' && s.is(end+1, digit) {
		if number := s.skip(end+1, digit, 2); s.at(number) == ':' && s.at(number+1) == ' ' {
			return number
		}
	}
	return end
}

// secrecyOfPhrase judges the word "key" by the one before it: "API key", "Unseal Key".
func (s *scanner) secrecyOfPhrase(start, end int) secrecy {
	if s.at(start-1) != ' ' {
		return anyKey
	}
	if _, subject, ok := strings.Cut(s.behind(start, longestName), "X.509 cert '"); ok && !strings.ContainsAny(subject, "'\n") {
		return notSecret // the kernel names a certificate by its subject and the ID of its public key
	}
	first := start - 1
	for first > start-longestName && s.is(first-1, letter) {
		first--
	}
	if s.secrecyOf(s.text[first:end]) >= token {
		return related // no more, since an error may follow: "private key: asn1: syntax error"
	}
	return anyKey
}

// joint returns the end of what joins a key to its value, or 0 where the word is no key.
func (s *scanner) joint(start, end int) int {
	const mostPadding = 40 // values are aligned in columns
	if c := s.at(end); c == ' ' && s.is(end+1, wordByte) || c == '/' || c == 0 {
		return 0
	}
	i := s.skipAny(end, `\"']`, 16)
	i = max(i, s.precedes(i, "&quot;", "%22"))
	closed := i > end
	i = s.skipAny(i, " \t", mostPadding)
	switch s.at(i) {
	case '=':
		return max(i+1, s.precedes(i, "=>"))
	case ':':
		if s.at(i+1) == ':' {
			return 0
		}
		return max(i+1, s.precedes(i, ":="))
	case '>':
		if i == end && (s.at(start-1) == '<' || s.at(start-1) == ':') {
			return i + 1
		}
	case '(': // setPassword("x")
		if i == end && s.skipAny(i+1, `\"'`, 1) > i+1 {
			return i + 1
		}
	case ',': // a command's arguments as a list
		if closed && s.text[start] == '-' {
			return s.nextArgument(i + 1)
		}
	case '\n', '\r', 'n': // or as a list in YAML
		if item := s.skipBlank(s.skipAny(end, `"'`, 1)); s.text[start] == '-' && item > end+1 && s.precedes(item, "- ") > 0 {
			return s.nextArgument(item + len("- "))
		}
	case '%':
		return s.precedes(i, "%3d", "%3a")
	case 'u':
		if s.at(i-1) == '\\' {
			return s.precedes(i, "u003d")
		}
	}
	return 0
}

// nextArgument returns the start of the argument at or soon after i, or 0 where that is another flag.
func (s *scanner) nextArgument(i int) int {
	i = s.skipBlank(i)
	if s.precedes(s.skipAny(i, `\"'`, 16), "--") > 0 {
		return 0
	}
	return i
}

// field is a key in the text.
type field struct {
	level      secrecy
	start, end int
}

// hideValue takes the value that starts at or soon after i.
func (s *scanner) hideValue(key field, i int) (next int) {
	start := s.skipOpener(i)
	if s.follows(key.end, "authorization") {
		return s.credential(start)
	}
	if quote, content := s.quoteAt(start); content > 0 {
		if s.at(i-1) == ' ' || start == i || !s.endsString(content) {
			return s.hideQuoted(key.level, content, quote, strings.ContainsAny(s.text[i:start], "[{"))
		}
		return 0 // the quote closes a string that ends in "password: "
	}
	if end := s.blockScalarEnd(key.start, start); end > 0 && key.level >= token {
		start = s.skipBlank(s.skipAny(start, "|>+-", 2))
		return s.hideIf(password, start, max(start, end), false)
	}
	if s.precedes(start, "map[", "[]", "&v1.") > 0 { // a type as Go prints it
		return 0
	}
	if c := s.at(start); c == '[' || c == '{' {
		return s.hideBracketed(key, start)
	}
	spaced := s.at(start-1) == ' ' || s.at(start-1) == '\t'
	if spaced && s.at(i-1) == '=' && s.at(i-2) != ' ' || spaced && s.isNextField(start) {
		return 0 // it is empty, and the next field follows
	}
	end := s.bareEnd(key, start)
	ownLine := s.indentOf(key.start) >= 0
	inProse := spaced && s.at(i-1) == ':' && !(ownLine && s.lineEnd(end) == end)
	if end == start || !key.level.hides(s.text[start:min(end, start+longestName)], inProse) {
		return 0
	}
	if spaced && s.follows(key.end, "cookie") && strings.Contains(s.text[start:end], "=") ||
		spaced && key.level == password && (ownLine || isLetters(s.text[start:end]) && inProse) {
		end = max(end, s.phraseEnd(start))
	}
	return s.add(start, end, key.level.kind(), s.text[start:end])
}

// isNextField tells "Token: TokenFile:x" and "token: expiry: 1h" from "credentials: ann:x".
func (s *scanner) isNextField(i int) bool {
	colon := s.skip(i, wordByte, longestName)
	return s.startsField(i) && s.at(colon) == ':' && (s.is(i, upper) && isWords(s.text[i:colon]) || s.endsString(colon+1))
}

// hideQuoted takes a string, and in a list those after it too.
func (s *scanner) hideQuoted(level secrecy, content int, quote string, inList bool) (next int) {
	for content > 0 {
		end := s.quotedEnd(content, quote)
		next = max(next, s.hideIf(level, content, end, false))
		if end += len(quote); !inList || s.at(end) != ',' {
			break
		}
		quote, content = s.quoteAt(s.skipAny(end+1, " ", 1))
	}
	return next
}

func (s *scanner) hideIf(level secrecy, start, end int, inProse bool) (next int) {
	if end <= start || !level.hides(s.text[start:min(end, start+longestName)], inProse) {
		return 0
	}
	return s.add(start, end, level.kind(), s.text[start:end])
}

// skipOpener steps over space, and over what a language prints before a string: a type, or the start of a list.
func (s *scanner) skipOpener(i int) int {
	i = s.skipAny(i, " \t", longestName)
	if s.precedes(i, "(string) (len=") > 0 { // spew
		i = s.skipAny(i+len("(string) (len="), digits+") ", 16)
	}
	i = max(i, s.precedes(i, "[]byte", "[]uint8"))
	if after := s.precedes(i, "[]string{", "string(", "some(", "[", "(", "b", "u"); after > 0 {
		after = s.skipAny(after, " ", 1)
		if _, content := s.quoteAt(after); content > 0 && (!s.is(i, letter) || !s.endsString(content)) {
			return after
		}
	}
	return i
}

// hideBracketed takes a list, Go's print of bytes, or ODBC's {a;b}. The fields of a structure are left to their own keys.
func (s *scanner) hideBracketed(key field, open int) (next int) {
	end := s.closerOf(open, longestSecret*8)
	content := s.text[open+1 : end]
	if strings.HasPrefix(content, "0x") && strings.Contains(content, ", 0x") { // bytes, not a pointer
		key.level = password
	}
	if key.level < token || isPlaceholder(s.text[open:min(len(s.text), end+1)]) || strings.ContainsAny(content, ":{[") {
		return 0
	}
	if s.is(end+1, alphanumeric) && key.level == password && end > open+1 { // {SSHA}x, or a password that begins with a bracket
		return s.hideIf(password, open, s.bareEnd(key, open), false)
	}
	return s.hideIf(key.level, open+1, end, false)
}

// credential finds the value of an Authorization header, and keeps its scheme.
func (s *scanner) credential(start int) (next int) {
	start = s.skipAny(start, `[\"'`, 16)
	scheme := s.skip(start, alphanumeric|dash, len("AWS4-HMAC-SHA256"))
	switch {
	case s.at(scheme) != ' ' || !s.is(start, letter):
		return s.hideIf(token, start, s.bareEnd(field{level: token}, start), s.at(start-1) == ' ')
	case proseWords[strings.ToLower(s.text[start:scheme])]:
		return 0
	case s.follows(scheme, "digest", "oauth", "sha256", "signature"): // a list of parameters
		return s.hideIf(token, scheme+1, s.lineEnd(scheme), false)
	}
	start = s.skipAny(scheme, " ", longestName)
	return s.hideIf(token, start, s.bareEnd(field{level: token}, start), !s.follows(scheme, "basic", "bearer", "token"))
}
