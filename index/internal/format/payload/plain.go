package payload

import (
	"bytes"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

var plain = Format{Name: "text", Grouping: WithTraces, starts: scan.Digits + scan.Letters + "[<", read: readPlain}

// readPlain reads text that starts with a date, a level, or both in either order: Go's and Python's
// standard logs, capnslog, zap's console, CoreDNS, NetworkManager, the e2e framework, access logs and their like.
func readPlain(h *Header, text []byte) bool {
	when, rest := cutStamp(text)
	if when.Kind == stamp.None {
		if h.Severity, rest = cutLevel(text, false); h.Severity == model.Unknown {
			return false
		}
		rest = h.cutAfterLevel(text[:len(text)-len(rest)], rest)
	} else {
		h.Inner = when
		if scan.At(rest, 0) == '\t' && h.readConsole(rest[1:]) {
			return true
		}
		rest = h.cutAfterStamp(rest, text[0] == '[' && text[len(text)-len(rest)-1] != ']')
	}
	if h.Body = scan.TrimIndent(rest); len(h.Body) == 0 {
		h.Body = text
	}
	return true
}

// cutStamp removes a leading stamp, and its brackets if it has them.
func cutStamp(text []byte) (stamp.Stamp, []byte) {
	start := 0
	if scan.At(text, 0) == '[' {
		start = 1
	}
	when, end := stamp.ReadAny(text[start:])
	if end == 0 {
		// A bare number is a time only where its setting says so: zap's tab, or NetworkManager's brackets.
		when, end = stamp.ReadEpoch(text[start:])
		if after := scan.At(text, start+end); end == 0 || after != '\t' && (start == 0 || after != ']') {
			return stamp.Stamp{}, text
		}
	}
	if end += start; start == 1 && scan.At(text, end) == ']' {
		end++
	}
	return when, text[end:]
}

// cutLevel removes a leading level. A word is one only when it is set off as one: in capitals, in brackets,
// or before a colon where a stamp comes first. "error opening file" declares nothing.
func cutLevel(text []byte, afterStamp bool) (model.Severity, []byte) {
	start, closer := 0, byte(0)
	switch scan.At(text, 0) {
	case '[':
		start, closer = scan.SkipSpaces(text, 1), ']'
	case '<':
		start, closer = 1, '>'
	}
	end := scan.SkipLetters(text, start)
	word := text[start:end]
	severity := level.Named(word)
	if afterStamp && string(word) == "FAIL" {
		severity = model.Error
	}
	if severity == model.Unknown {
		return severity, text
	}
	if closer != 0 {
		if end = scan.SkipSpaces(text, end); scan.At(text, end) != closer {
			return model.Unknown, text
		}
		return severity, bytes.TrimPrefix(text[end+1:], []byte(":"))
	}
	after, inCapitals := scan.At(text, end), scan.SkipCapitals(word, 0) == len(word)
	switch {
	case after == ':' && (inCapitals || afterStamp):
		return severity, text[end+1:]
	case inCapitals && (end == len(text) || jsonwalk.SkipSpace(text, end) > end || after == '[' || after == ']' || after == '|'):
		return severity, text[end:]
	}
	return model.Unknown, text
}

// cutAfterLevel reads what can follow a leading level: a stamp, logrus's "[0012]", or Python's "logger:".
func (h *Header) cutAfterLevel(word, rest []byte) []byte {
	isLogrus := len(word) == len("INFO") && scan.At(rest, 0) == '['
	if when, after := cutStamp(scan.TrimIndent(rest)); when.Kind != stamp.None {
		h.Inner, rest = when, after
	} else if when, after := cutStamp(scan.TrimIndent(skipBrackets(scan.TrimIndent(rest)))); when.Kind != stamp.None { // after a thread
		h.Inner, rest = when, after
	} else if end := scan.SkipDigits(rest, 1); isLogrus && scan.At(rest, end) == ']' {
		rest = rest[end+1:]
	} else if end := scan.HostLength(rest); end > 0 && scan.At(rest, end) == ':' {
		h.Subsystem, rest = rest[:end], rest[end+1:]
	}
	if isLogrus {
		h.Format = &logrusTerminal
	}
	return trimDivider(rest)
}

var capnslogLevels = [256]model.Severity{
	'T': model.Debug, 'D': model.Debug, 'I': model.Info, 'N': model.Info, 'W': model.Warning, 'E': model.Error, 'C': model.Fatal,
}

// cutAfterStamp reads the level that follows a stamp, directly or after a logger's or thread's name.
func (h *Header) cutAfterStamp(rest []byte, insideBrackets bool) []byte {
	rest = trimDivider(rest)
	if len(rest) > 3 && string(rest[1:4]) == " | " && capnslogLevels[rest[0]] != model.Unknown {
		h.Severity = capnslogLevels[rest[0]]
		return h.cutLogger(rest[4:], ": ")
	}
	severity, after := cutLevel(rest, true)
	if severity == model.Unknown && scan.At(skipBrackets(rest), 0) == '[' { // Envoy's [thread][level]
		severity, after = cutLevel(skipBrackets(rest), false)
	}
	if severity == model.Unknown {
		name, tail, _ := bytes.Cut(rest, []byte(" "))
		switch {
		case isCaller(bytes.TrimSuffix(name, []byte(":"))):
			h.Caller, rest = bytes.TrimSuffix(name, []byte(":")), tail
			h.Severity, rest = cutLevel(rest, false)
			return rest
		case scan.HasPrefix(tail, "- "):
			if severity, after = cutLevel(tail[2:], false); severity != model.Unknown {
				h.Subsystem = name
			}
		case scan.HasPrefix(name, "[") && scan.HasSuffix(name, "]"), scan.SkipDigits(name, 0) == len(name):
			severity, after = cutLevel(scan.TrimIndent(tail), false)
		}
	}
	if severity == model.Unknown {
		return rest
	}
	h.Severity, after = severity, trimDivider(after)
	if insideBrackets { // Rust's "[time LEVEL module] "
		return bytes.TrimPrefix(h.cutLogger(after, "] "), []byte("]"))
	}
	return after
}

// skipBrackets removes a leading "[...]".
func skipBrackets(text []byte) []byte {
	if scan.At(text, 0) != '[' {
		return text
	}
	return text[bytes.IndexByte(text[:min(len(text), LongestHeader)], ']')+1:]
}

var isLoggerByte = scan.Class(scan.Digits + scan.Letters + "._-/:")

func (h *Header) cutLogger(text []byte, ending string) []byte {
	end := scan.SkipClass(text, 0, &isLoggerByte)
	if ending[0] == ':' && scan.HasSuffix(text[:end], ":") {
		end--
	}
	if !scan.HasPrefix(text[end:], ending) {
		return text
	}
	h.Subsystem = text[:end]
	return text[end+len(ending):]
}

// trimDivider removes the spaces, and the one mark among them, that programs put between a header's parts.
func trimDivider(text []byte) []byte {
	text = scan.TrimIndent(text)
	if c := scan.At(text, 0); (c == ':' || c == '-' || c == '|') && scan.At(text, 1) == ' ' {
		return scan.TrimIndent(text[1:])
	}
	return text
}

func isCaller(word []byte) bool {
	file, number, _ := bytes.Cut(word, []byte(".go:"))
	return len(number) > 0 && scan.SkipDigits(number, 0) == len(number) && bytes.IndexByte(file, ' ') < 0
}
