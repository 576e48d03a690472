package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// readPrefixed reads a header that one word stands before: the prefix of Go's log ("raft2006/01/02 15:04:05"),
// Redis's "1:M", or the thread that MySQL puts between a wrapper-like stamp and its level.
func readPrefixed(l *line, text []byte) bool {
	const longestPrefix = 24
	opening := text[:min(len(text), longestPrefix+dateLength)]
	start := bytes.IndexByte(opening, '/') - len("2006")
	if digits := skipDigits(text, 0); digits > 0 && byteAt(text, digits) == ':' && byteAt(text, digits+2) == ' ' {
		start = digits + len(":M ")
	} else if digits > 0 && l.kind == timestampWrapper && scan.HasPrefix(text[digits:], " [") {
		severity, rest := cutLevel(text[digits+1:], false)
		if severity != model.Unknown {
			l.form, l.severity, l.body = textForm, severity, trimIndent(rest)
		}
		return severity != model.Unknown
	}
	if start <= 0 || bytes.IndexByte(text[:start-1], ' ') >= 0 {
		return false
	}
	h := header{form: textForm, indent: l.indent}
	if h.inner, h.body = cutStamp(text[start:]); h.inner.Kind == NoStamp {
		return false
	}
	if h.body = trimIndent(h.cutAfterStamp(h.body, false)); isLetter(text[0]) {
		h.subsystem = bytes.TrimRight(text[:start], ": ")
	}
	l.header = h
	return true
}

// readLevelAndStamp reads a level in lower case, which only the stamp after it sets off:
// Ceph's "debug TIME", and Talos's "kern: warning: [TIME]:".
func readLevelAndStamp(l *line, text []byte) bool {
	for range 2 {
		end := skipClass(text, 0, &isLetterByte)
		word, rest := text[:end], trimDivider(text[end:])
		if severity := levelNamed(word); severity != model.Unknown && len(rest) < len(text)-end {
			stamp, body := cutStamp(rest)
			if stamp.Kind >= Zoneless {
				l.form, l.severity, l.inner, l.body = textForm, severity, stamp, trimDivider(body)
			}
			return stamp.Kind >= Zoneless
		}
		if byteAt(text, end) != ':' {
			break
		}
		text = rest
	}
	return false
}

// readAccessLog reads the time of `10.0.0.1 - user [02/Jan/2006:15:04:05 -0700] "GET ...`.
func readAccessLog(l *line, text []byte) bool {
	const longestOpening = 96
	opening := text[:min(len(text), longestOpening)]
	client := bytes.IndexByte(opening, ' ')
	if client < 0 || !scan.HasPrefix(opening[client:], " - ") {
		return false
	}
	stamp, end := readAccessStamp(text[bytes.IndexByte(opening, '[')+1:])
	if end > 0 {
		l.form, l.inner = textForm, stamp
	}
	return end > 0
}
