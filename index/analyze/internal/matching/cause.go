package matching

import (
	"strings"

	"braid/index/internal/pattern"
)

// RootCause cuts a chain of wrapped errors down to its end, which says why.
func RootCause(text string) string {
	const enoughWords = 6
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	if at := strings.LastIndex(text, " desc = "); at >= 0 {
		text = text[at+len(" desc = "):]
	}
	text = strings.TrimRight(text, ` .:\`)
	start := len(text)
	for words := 0; start > 0 && words < enoughWords; {
		end := start
		if start < len(text) {
			end -= len(": ")
		}
		from := lastJoint(text[:end]) + len(": ")
		if from < len(": ") {
			from = 0
		}
		link := text[from:end]
		if words > 1 && (strings.Contains(link, "://") || strings.Count(link, " ") > 2*enoughWords) {
			break // a request or a dump: it says what failed, not why
		}
		start, words = from, words+strings.Count(link, " ")+1
	}
	text = text[start:]
	for _, pair := range [...]string{`""`, "[]", "()", `""`} { // what closes an outer error
		opened, closed := strings.Count(text, pair[:1]), strings.Count(text, pair[1:])
		if closed > opened || pair == `""` && closed%2 == 1 {
			text = strings.TrimRight(strings.TrimSuffix(text, pair[1:]), `\`)
		}
	}
	return text
}

// lastJoint returns where the last ": " outside braces stands, or -1. The one in "taint {role: db}" joins no errors.
func lastJoint(text string) int {
	at := strings.LastIndex(text, ": ")
	for at >= 0 {
		open := strings.LastIndexByte(text[:at], '{')
		if open < 0 || strings.Contains(text[open:at], "}") || !strings.Contains(text[at:], "}") {
			break
		}
		at = strings.LastIndex(text[:open], ": ")
	}
	return at
}

// appendCause appends a cause's template. Where a file is at fault, what was tried on it does not matter.
func appendCause(dst []byte, cause string) []byte {
	end := strings.LastIndex(cause, ": ")
	path := cause[strings.LastIndexByte(cause[:max(end, 0)], ' ')+1 : max(end, 0)]
	if !strings.HasPrefix(path, "/") {
		return pattern.AppendText(dst, cause)
	}
	for name := range strings.SplitSeq(path, "/") {
		dst = append(pattern.AppendText(dst, name), '/')
	}
	return pattern.AppendText(dst, cause[end:])
}
