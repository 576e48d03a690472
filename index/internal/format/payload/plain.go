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
// standard logs, capnslog, zap's console, CoreDNS, NetworkManager, the e2e framework and their like.
func readPlain(h *Header, text []byte) bool {
	when, rest := h.cutStamp(text)
	if when.Kind == stamp.None {
		if h.Severity, rest = cutLevel(text, false); h.Severity == model.Unknown {
			return false
		}
		rest = h.cutAfterLevel(text[:len(text)-len(rest)], rest)
	} else {
		h.Inner = when
		rest = h.cutAfterStamp(rest, text[0] == '[' && text[len(text)-len(rest)-1] != ']')
	}
	h.setBody(text, rest)
	return true
}

// setBody makes rest the body, unless that would leave a line with no message.
func (h *Header) setBody(line, rest []byte) {
	if h.Body = scan.TrimIndent(rest); len(h.Body) == 0 && h.Format == nil {
		h.Body = line
	}
}

// cutStamp removes a leading stamp, and its brackets if it has them.
func (h *Header) cutStamp(text []byte) (stamp.Stamp, []byte) {
	start := 0
	if scan.At(text, 0) == '[' {
		start = 1
	}
	when, end := stamp.ReadAny(text[start:], h.outer.DateOrder)
	if end == 0 {
		when, end = stamp.ReadEpoch(text[start:])
		if end == 0 || !isEpochHeader(when, text[start+end:], start == 1) {
			return stamp.Stamp{}, text
		}
	}
	if end += start; start == 1 && scan.At(text, end) == ']' {
		end++
	}
	return when, text[end:]
}

// isEpochHeader reports whether a leading number is a time: it is set off by a tab or brackets,
// or it is of these decades and has a level or a colon after it, or a fraction.
func isEpochHeader(when stamp.Stamp, rest []byte, bracketed bool) bool {
	if after := scan.At(rest, 0); after == '\t' || bracketed && after == ']' {
		return true
	}
	const year2010, year2050 = 1262304000e9, 2524608000e9
	if when.Nanos < year2010 || when.Nanos > year2050 || !isFieldDivider[scan.At(rest, 0)] {
		return false
	}
	severity, _ := findLevel(rest, when)
	return severity != model.Unknown || when.Digits > 0 && rest[0] == ' ' || scan.HasPrefix(rest, ": ")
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
	if when, after := h.cutStamp(scan.TrimIndent(rest)); when.Kind != stamp.None {
		h.Inner, rest = when, after
	} else if when, after := h.cutStamp(scan.TrimIndent(skipBrackets(scan.TrimIndent(rest)))); when.Kind != stamp.None { // after a thread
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

// skipBrackets removes a leading "[...]".
func skipBrackets(text []byte) []byte {
	if scan.At(text, 0) != '[' {
		return text
	}
	return text[bytes.IndexByte(text[:min(len(text), LongestHeader)], ']')+1:]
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
