package payload

import (
	"bytes"
	"cmp"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

var prefixed = Format{Name: "text", Grouping: WithTraces, starts: scan.Digits + scan.Letters + "[<(", read: readPrefixed}

// readPrefixed reads a header that does not start with its date or level:
//
//	raft2006/01/02 15:04:05 ...          the prefix of Go's log
//	[worker 1] 2006-01-02 15:04:05 ...   a bracket, or a word, before a stamp
//	15:04:05.000 [main] ERROR ...        a clock with no date, or a thread alone
//	[main] ERROR ...                     after a stamp that was taken for a wrapper's
func readPrefixed(h *Header, text []byte) bool {
	return h.readGoPrefix(text) || !h.outer.MidLine && (h.readBeforeStamp(text) || h.readUndated(text))
}

func (h *Header) readGoPrefix(text []byte) bool {
	const longestPrefix = 24
	start := bytes.IndexByte(text[:min(len(text), longestPrefix+stamp.DateLength)], '/') - len("2006")
	if start <= 0 || !scan.IsDigit(text[start]) || bytes.IndexByte(text[:start-1], ' ') >= 0 {
		return false
	}
	when, end := stamp.ReadISO(text[start:])
	if end == 0 {
		return false
	}
	if h.Inner = when; scan.IsLetter(text[0]) {
		h.Subsystem = bytes.TrimRight(text[:start], ": ")
	}
	h.setBody(text, h.cutAfterStamp(text[start+end:], false))
	return true
}

// readBeforeStamp wants a level too where the first field is a word, since "Started 2006-01-02 15:04:05" is prose.
func (h *Header) readBeforeStamp(text []byte) bool {
	letter := level.Letters[text[0]] // Ruby's "E, [time", Jupyter's "[E time"
	start := scan.HostLength(text)
	if text[0] == '[' && scan.At(text, 2) == ' ' {
		letter, start = level.Letters[text[1]], 2
	} else if text[0] == '[' {
		start = len(text) - len(skipBrackets(text))
		if pid := scan.SkipDigits(text, start+1); pid > start+1 && scan.At(text, pid) == ' ' { // Nest's "[Nest] 7  - time"
			start = pid
		} else if start == len("[E]") {
			letter = level.Letters[text[1]]
		}
	} else if start > 1 {
		letter = model.Unknown
	}
	dated := trimDivider(bytes.TrimPrefix(text[start:], []byte(",")))
	if c := scan.At(dated, 0); start == 0 || !scan.IsDigit(c) && c != '[' {
		return false
	}
	found := *h
	if found.Inner, dated = h.cutStamp(dated); found.Inner.Kind < stamp.Yearless {
		return false
	}
	if start == 2 && text[0] == '[' {
		found.setBody(text, bytes.TrimPrefix(found.cutLogger(scan.TrimIndent(dated), "] "), []byte("]")))
	} else {
		found.setBody(text, found.cutAfterStamp(dated, false))
	}
	if found.Severity = cmp.Or(found.Severity, letter); found.Severity == model.Unknown && text[0] != '[' {
		return false
	}
	*h = found
	return true
}

func (h *Header) readUndated(text []byte) bool {
	fields := bytes.TrimPrefix(text, []byte("["))
	hasClock := len(fields) > stamp.ClockLength && fields[2] == ':' && fields[5] == ':' && scan.IsDigit(fields[0])
	switch {
	case h.outer.OnlyStamp:
		if body, ok := h.cutCeph(text); ok {
			h.Body = body
			return true
		}
		fields = text
	case hasClock:
		fields = bytes.TrimLeft(fields, scan.Digits+":.,]")
	case text[0] == '[':
		if scan.SkipCapitals(scan.TrimIndent(skipBrackets(text)), 0) < len("ERR") {
			return false
		}
		fields = skipBrackets(text)
	default:
		return false
	}
	severity, rest := findLevel(fields, stamp.Stamp{})
	if h.Severity = severity; severity != model.Unknown {
		h.setBody(text, trimDivider(bytes.TrimPrefix(rest, []byte("]"))))
	}
	return severity != model.Unknown
}

var levelAndStamp = Format{Name: "text", Grouping: WithTraces, starts: scan.Letters, read: readLevelAndStamp}

// readLevelAndStamp reads a level in lower case, which only the stamp after it sets off:
// Ceph's "debug TIME", and Talos's "kern: warning: [TIME]:".
func readLevelAndStamp(h *Header, text []byte) bool {
	for range 2 {
		end := scan.SkipLetters(text, 0)
		word, rest := text[:end], trimDivider(text[end:])
		if severity := level.Named(word); severity != model.Unknown && len(rest) < len(text)-end {
			when, body := h.cutStamp(rest)
			if when.Kind >= stamp.Zoneless {
				h.Severity, h.Inner, h.Body = severity, when, trimDivider(body)
				h.Body, _ = h.cutCeph(h.Body)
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
