package redact

import "strings"

// Kubernetes keeps secrets under keys that do not name them: as the value beside a name, and in a Secret's data.

// secrecyOfPair judges the key "value", which starts at key, by the name before or after it in the same item.
//
//	{Name:DB_PASSWORD,Value:x}     {"value": "x", "name": "DB_PASSWORD"}     - name: DB_PASSWORD ⏎ value: x
func (s *scanner) secrecyOfPair(key, value int) secrecy {
	const between = " \t\r\n\\\"',;"
	name := key
	outer := s.labelEnd(key) - len("{")
	isNested := s.at(outer) == '{' && s.labelEnd(outer) < outer // "password": {"value": "x"}
	if isNested {
		name = s.labelEnd(outer)
	}
	for name > 0 && name > key-longestName && strings.IndexByte(between, s.text[name-1]) >= 0 {
		if name--; s.follows(name, `\n`) {
			name--
		}
	}
	nameEnd := name
	for name > nameEnd-longestName && s.is(name-1, wordByte) {
		name--
	}
	if level := s.secrecyOf(s.text[name:nameEnd]); level > notSecret && (isNested || s.follows(s.labelEnd(name), "name", "key")) {
		return level
	}
	var end int
	if quote, content := s.quoteAt(s.skipAny(value, " ", 1)); content > 0 {
		end = s.quotedEnd(content, quote)
	} else if length := strings.IndexByte(s.ahead(value, longestName), '\n'); length >= 0 && s.follows(key, "- ") { // YAML
		end = value + length
	} else {
		return notSecret
	}
	label := s.precedes(s.skipAny(end, between, longestName), "name", "key")
	if label == 0 {
		return notSecret
	}
	name = s.skipAny(label, ` \"':=`, 16)
	return s.secrecyOf(s.text[name:s.skip(name, wordByte, longestName)])
}

// enterSecretData makes a secret of every value under the key "data", where the object is a Secret.
func (s *scanner) enterSecretData(key, value int) {
	const mostMetadata = 64 << 10
	value = s.skipAny(value, " ", 1)
	value = max(value, s.precedes(value, "map[string][]byte", "map[string][]uint8", "map[string]string", "map"))
	end := s.blockEnd(key, value)
	if c := s.at(value); c == '{' || c == '[' {
		end = s.closerOf(value, mostMetadata)
	}
	if end > 0 && (namesSecretKind(s.behind(key, longestSecret*4)) || namesSecretKind(s.ahead(end, longestName))) {
		s.secretDataEnd = end
	}
}

func namesSecretKind(text string) bool {
	s := scanner{text: text}
	for i := 0; ; {
		at := strings.Index(text[i:], "Secret")
		if at < 0 {
			return false
		}
		start := i + at
		if i = start + len("Secret"); s.at(i) == '{' || !s.is(i, alphanumeric) && s.follows(s.labelEnd(start), "kind") {
			return true
		}
	}
}
