package payload

import (
	"bytes"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

var prefixed = Format{Name: "text", Grouping: WithTraces, starts: scan.Digits + scan.Letters, read: readPrefixed}

// readPrefixed reads a header that one word stands before: the prefix of Go's log ("raft2006/01/02 15:04:05"),
// Redis's "1:M", or the thread that MySQL puts between a wrapper-like stamp and its level.
func readPrefixed(h *Header, text []byte) bool {
	const longestPrefix = 24
	opening := text[:min(len(text), longestPrefix+stamp.DateLength)]
	start := bytes.IndexByte(opening, '/') - len("2006")
	if digits := scan.SkipDigits(text, 0); digits > 0 && scan.At(text, digits) == ':' && scan.At(text, digits+2) == ' ' {
		start = digits + len(":M ")
	} else if digits > 0 && h.outer.OnlyStamp && scan.HasPrefix(text[digits:], " [") {
		severity, rest := cutLevel(text[digits+1:], false)
		if severity != model.Unknown {
			h.Severity, h.Body = severity, scan.TrimIndent(rest)
		}
		return severity != model.Unknown
	}
	if start <= 0 || bytes.IndexByte(text[:start-1], ' ') >= 0 {
		return false
	}
	when, rest := cutStamp(text[start:])
	if when.Kind == stamp.None {
		return false
	}
	if h.Inner, h.Body = when, scan.TrimIndent(h.cutAfterStamp(rest, false)); scan.IsLetter(text[0]) {
		h.Subsystem = bytes.TrimRight(text[:start], ": ")
	}
	return true
}

var levelAndStamp = Format{Name: "text", Grouping: WithTraces, starts: scan.Letters, read: readLevelAndStamp}

// readLevelAndStamp reads a level in lower case, which only the stamp after it sets off:
// Ceph's "debug TIME", and Talos's "kern: warning: [TIME]:".
func readLevelAndStamp(h *Header, text []byte) bool {
	for range 2 {
		end := scan.SkipLetters(text, 0)
		word, rest := text[:end], trimDivider(text[end:])
		if severity := level.Named(word); severity != model.Unknown && len(rest) < len(text)-end {
			when, body := cutStamp(rest)
			if when.Kind >= stamp.Zoneless {
				h.Severity, h.Inner, h.Body = severity, when, trimDivider(body)
			}
			return when.Kind >= stamp.Zoneless
		}
		if scan.At(text, end) != ':' {
			break
		}
		text = rest
	}
	return false
}

var accessLog = Format{Name: "access log", Grouping: WithTraces, starts: scan.Digits + scan.Letters + ":", read: readAccessLog}

// readAccessLog reads the time of `10.0.0.1 - user [02/Jan/2006:15:04:05 -0700] "GET ...`.
func readAccessLog(h *Header, text []byte) bool {
	const longestOpening = 96
	opening := text[:min(len(text), longestOpening)]
	client := bytes.IndexByte(opening, ' ')
	if client < 0 || !scan.HasPrefix(opening[client:], " - ") {
		return false
	}
	when, end := stamp.ReadAccess(text[bytes.IndexByte(opening, '[')+1:])
	if end > 0 {
		h.Inner = when
	}
	return end > 0
}
