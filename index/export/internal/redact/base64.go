package redact

import (
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	shortestEncoded = 12 // "user:pass"
	// shortestRandom keeps the short hashes by which operators tell one revision from another.
	shortestRandom = 32
	deepestEncoded = 3 // a key in a kubeconfig in a Secret
)

var toStandardAlphabet = strings.NewReplacer("-", "+", "_", "/")

// encoded finds base64 that starts with the word at start. It is hidden whole where it decodes to
// text that holds anything to hide, or to so many random bytes that they can only be a key.
func (s *scanner) encoded(start int) (next int) {
	if start >= s.encodedEnd {
		s.encodedEnd = s.skipRun(start, alphanumeric|dash|underscore, '+')
		for s.at(s.encodedEnd) == '/' {
			s.encodedEnd = s.skipRun(s.encodedEnd+1, alphanumeric|dash|underscore, '+')
		}
		if next = s.encodedRun(s.runStart(start), s.encodedEnd); next > 0 {
			return next
		}
	}
	// It may be one part of a path.
	if end := s.skip(start, alphanumeric|dash|underscore, len(s.text)); end < s.encodedEnd || s.at(start-1) == '/' {
		return s.encodedRun(start, end)
	}
	return 0
}

// runStart steps back over the few bytes without a capital that base64 may have before its first word with one.
func (s *scanner) runStart(word int) int {
	start := word
	for start > word-8 && s.is(start-1, base64Byte) && s.text[start-1] != '=' {
		start--
	}
	if s.is(start-1, wordByte) || s.at(start-1) == '\\' || s.at(start-1) == '%' {
		return word
	}
	return start
}

func (s *scanner) encodedRun(start, end int) (next int) {
	run := s.text[start:end]
	if len(run) < shortestEncoded-2 || isWords(run) {
		return 0
	}
	end = s.skipAny(end, "=", (4-len(run)%4)%4)
	if text, ok := decodeText(run); ok {
		if k, found := s.secretIn(text); found {
			return s.add(start, end, k, s.text[start:end])
		}
	} else if len(run) >= shortestRandom && looksRandom(run) && !s.isDigest(start, len(run)) {
		return s.add(start, end, kindKey, s.text[start:end])
	}
	return 0
}

// isDigest reports whether what stands before a random run says that it is a hash, or the ID of a public key.
// A bare "hash" does not, since links to reset a password have one.
func (s *scanner) isDigest(start, length int) bool {
	const longestDigest = 86 // SHA-512
	label := s.labelEnd(start)
	isLabelled := s.follows(label, "-hash", "-checksum", " kid", `"kid`, " kids", `"kids`)
	return s.follows(start, "sha256:", "sha256-", "sha512-", "h1:") || isLabelled && label < start && length <= longestDigest
}

// decodeText decodes either alphabet, padded or cut off, and fails unless the result is text.
func decodeText(run string) (string, bool) {
	// Three bytes turn most words away.
	var first [3]byte
	n, _ := base64.RawStdEncoding.Decode(first[:], []byte(run[:4]))
	if n == 3 && (first[0] >= utf8.RuneSelf || first[1] >= utf8.RuneSelf || first[2] >= utf8.RuneSelf) {
		return "", false
	}
	if len(run)%4 == 1 {
		run = run[:len(run)-1]
	}
	decoded, err := base64.RawStdEncoding.DecodeString(toStandardAlphabet.Replace(run))
	text := string(decoded)
	return text, err == nil && !strings.ContainsFunc(text, func(r rune) bool {
		return r == utf8.RuneError || !unicode.IsPrint(r) && !unicode.IsSpace(r)
	})
}

// secretIn reports whether decoded text holds something to hide, or is a user and password as Basic and pull secrets have them.
func (s *scanner) secretIn(text string) (kind, bool) {
	if strings.HasPrefix(text, keyMarker+"BEGIN") {
		return kindKey, true
	}
	user, secret, _ := strings.Cut(strings.TrimSpace(text), ":")
	if len(user) > 1 && len(secret) > 1 && !strings.ContainsAny(user, " \n\"{") && !strings.ContainsAny(secret, " \n") {
		return kindToken, true
	}
	if s.depth == deepestEncoded {
		return kindToken, true
	}
	if s.decoded == nil {
		s.decoded = &scanner{nodes: s.nodes, patterns: s.patterns, depth: s.depth + 1}
	}
	return kindToken, len(s.decoded.scan(text)) > 0 || len(text) >= shortestShaped && isOpaque(text)
}
