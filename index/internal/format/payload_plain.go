package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// readPlain reads text that starts with a date, a level, or both in either order: Go's and Python's
// standard logs, capnslog, zap's console, CoreDNS, NetworkManager, the e2e framework, access logs and their like.
func readPlain(l *line, text []byte) bool {
	h := header{form: textForm, indent: l.indent}
	rest, bracketed := text, text[0] == '['
	if h.inner, rest = cutStamp(text); h.inner.Kind == NoStamp {
		if h.severity, rest = cutLevel(text, false); h.severity == model.Unknown {
			return false
		}
		rest = h.cutAfterLevel(text[:len(text)-len(rest)], rest)
	} else if byteAt(rest, 0) == '\t' && h.readConsole(rest[1:]) {
		l.header = h
		return true
	} else {
		rest = h.cutAfterStamp(rest, bracketed && text[len(text)-len(rest)-1] != ']')
	}
	if h.body = trimIndent(rest); len(h.body) == 0 {
		h.body = text
	}
	l.header = h
	return true
}

// cutStamp removes a leading stamp, and its brackets if it has them.
func cutStamp(text []byte) (Stamp, []byte) {
	start := 0
	if byteAt(text, 0) == '[' {
		start = 1
	}
	stamp, end := readAnyStamp(text[start:])
	if end == 0 {
		// A bare number is a time only where its setting says so: zap's tab, or NetworkManager's brackets.
		stamp, end = readEpoch(text[start:])
		if after := byteAt(text, start+end); end == 0 || after != '\t' && (start == 0 || after != ']') {
			return Stamp{}, text
		}
	}
	if end += start; start == 1 && byteAt(text, end) == ']' {
		end++
	}
	return stamp, text[end:]
}

// cutLevel removes a leading level. A word is one only when it is set off as one: in capitals, in brackets,
// or before a colon where a stamp comes first. "error opening file" declares nothing.
func cutLevel(text []byte, afterStamp bool) (model.Severity, []byte) {
	start, closer := 0, byte(0)
	switch byteAt(text, 0) {
	case '[':
		start, closer = skipSpaces(text, 1), ']'
	case '<':
		start, closer = 1, '>'
	}
	end := skipClass(text, start, &isLetterByte)
	word := text[start:end]
	severity := levelNamed(word)
	if afterStamp && string(word) == "FAIL" {
		severity = model.Error
	}
	if severity == model.Unknown {
		return severity, text
	}
	if closer != 0 {
		if end = skipSpaces(text, end); byteAt(text, end) != closer {
			return model.Unknown, text
		}
		return severity, bytes.TrimPrefix(text[end+1:], []byte(":"))
	}
	after, inCapitals := byteAt(text, end), skipClass(word, 0, &isCapital) == len(word)
	switch {
	case after == ':' && (inCapitals || afterStamp):
		return severity, text[end+1:]
	case inCapitals && (end == len(text) || isJSONSpace[after] || after == '[' || after == ']' || after == '|'):
		return severity, text[end:]
	}
	return model.Unknown, text
}

// cutAfterLevel reads what can follow a leading level: a stamp, logrus's "[0012]", or Python's "logger:".
func (h *header) cutAfterLevel(level, rest []byte) []byte {
	isLogrus := len(level) == len("INFO") && byteAt(rest, 0) == '['
	if stamp, after := cutStamp(trimIndent(rest)); stamp.Kind != NoStamp {
		h.inner, rest = stamp, after
	} else if stamp, after := cutStamp(trimIndent(skipBrackets(trimIndent(rest)))); stamp.Kind != NoStamp { // after a thread
		h.inner, rest = stamp, after
	} else if end := skipDigits(rest, 1); isLogrus && byteAt(rest, end) == ']' {
		rest = rest[end+1:]
	} else if end := hostLength(rest); end > 0 && byteAt(rest, end) == ':' {
		h.subsystem, rest = rest[:end], rest[end+1:]
	}
	if isLogrus {
		h.form = pairsForm
	}
	return trimDivider(rest)
}

var capnslogLevels = [256]model.Severity{
	'T': model.Debug, 'D': model.Debug, 'I': model.Info, 'N': model.Info, 'W': model.Warning, 'E': model.Error, 'C': model.Fatal,
}

// cutAfterStamp reads the level that follows a stamp, directly or after a logger's or thread's name.
func (h *header) cutAfterStamp(rest []byte, insideBrackets bool) []byte {
	rest = trimDivider(rest)
	if len(rest) > 3 && string(rest[1:4]) == " | " && capnslogLevels[rest[0]] != model.Unknown {
		h.severity = capnslogLevels[rest[0]]
		return h.cutLogger(rest[4:], ": ")
	}
	severity, after := cutLevel(rest, true)
	if severity == model.Unknown && byteAt(skipBrackets(rest), 0) == '[' { // Envoy's [thread][level]
		severity, after = cutLevel(skipBrackets(rest), false)
	}
	if severity == model.Unknown {
		name, tail, _ := bytes.Cut(rest, []byte(" "))
		switch {
		case isCaller(bytes.TrimSuffix(name, []byte(":"))):
			h.caller, rest = bytes.TrimSuffix(name, []byte(":")), tail
			h.severity, rest = cutLevel(rest, false)
			return rest
		case scan.HasPrefix(tail, "- "):
			if severity, after = cutLevel(tail[2:], false); severity != model.Unknown {
				h.subsystem = name
			}
		case scan.HasPrefix(name, "[") && scan.HasSuffix(name, "]"), skipDigits(name, 0) == len(name):
			severity, after = cutLevel(trimIndent(tail), false)
		}
	}
	if severity == model.Unknown {
		return rest
	}
	h.severity, after = severity, trimDivider(after)
	if insideBrackets { // Rust's "[time LEVEL module] "
		return bytes.TrimPrefix(h.cutLogger(after, "] "), []byte("]"))
	}
	return after
}

// skipBrackets removes a leading "[...]".
func skipBrackets(text []byte) []byte {
	if byteAt(text, 0) != '[' {
		return text
	}
	return text[bytes.IndexByte(text[:min(len(text), longestHeader)], ']')+1:]
}

var isLoggerByte = scan.Class(digits + letters + "._-/:")

func (h *header) cutLogger(text []byte, ending string) []byte {
	end := skipClass(text, 0, &isLoggerByte)
	if ending[0] == ':' && scan.HasSuffix(text[:end], ":") {
		end--
	}
	if !scan.HasPrefix(text[end:], ending) {
		return text
	}
	h.subsystem = text[:end]
	return text[end+len(ending):]
}

// trimDivider removes the spaces, and the one mark among them, that programs put between a header's parts.
func trimDivider(text []byte) []byte {
	text = trimIndent(text)
	if c := byteAt(text, 0); (c == ':' || c == '-' || c == '|') && byteAt(text, 1) == ' ' {
		return trimIndent(text[1:])
	}
	return text
}

func isCaller(word []byte) bool {
	file, number, _ := bytes.Cut(word, []byte(".go:"))
	return len(number) > 0 && skipDigits(number, 0) == len(number) && bytes.IndexByte(file, ' ') < 0
}
