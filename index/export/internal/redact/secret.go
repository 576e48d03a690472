package redact

import "strings"

const (
	// longestSecret bounds a search for the end of a password that may fail, so that no text is quadratic.
	longestSecret = 1024
	// longestName does the same for a key, or for the part of a value by which it is judged.
	longestName = 200
)

// secret finds what a word begins, is or announces: a key block, a token or a password.
func (s *scanner) secret(start, end int, has class) (next int) {
	switch word := s.text[start:end]; {
	case has&dash != 0 && strings.HasSuffix(word, keyMarker+"BEGIN"):
		next = s.keyBlock(end - len(keyMarker+"BEGIN"))
	case has&dot != 0 && strings.Contains(word, "eyJ"):
		next = s.jwt(start, end)
	case has&(dot|dash|underscore) == 0 && s.is(start+keyLineLength-1, base64Byte) && !s.is(start-1, dot|dash):
		next = s.keyLine(start)
	}
	if next == 0 {
		next = s.shapedToken(start, end, has)
	}
	if next == 0 && has&upper != 0 {
		next = s.encoded(start)
	}
	if next > 0 || has&letter == 0 {
		return next
	}
	switch s.at(end) {
	case ' ', '\t':
		if next = s.afterSpace(start, end); next > 0 {
			return next
		}
	case ':':
		if strings.HasPrefix(s.text[end:], "://") {
			return s.urlPassword(end + len("://"))
		}
	}
	return s.assignment(start, end)
}
