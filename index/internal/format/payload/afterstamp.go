package payload

import (
	"bytes"
	"cmp"

	"braid/index/internal/format/level"
	"braid/index/internal/scan"
	"braid/model"
)

var capnslogLevels = [256]model.Severity{
	'T': model.Debug, 'D': model.Debug, 'I': model.Info, 'N': model.Info, 'W': model.Warning, 'E': model.Error, 'C': model.Fatal,
}

// cutAfterStamp reads the rest of a header whose stamp has been read, and returns the body.
func (h *Header) cutAfterStamp(rest []byte, insideBrackets bool) []byte {
	switch scan.At(rest, 0) {
	case '\t':
		if h.readConsole(rest[1:]) {
			return h.Body
		}
	case ',':
		if body, ok := h.cutPostgresCSV(rest); ok {
			return body
		}
	}
	fields := rest
	rest = trimDivider(rest)
	if len(rest) > 3 && string(rest[1:4]) == " | " && capnslogLevels[rest[0]] != model.Unknown {
		h.Severity = capnslogLevels[rest[0]]
		return h.cutLogger(rest[4:], ": ")
	}
	if !h.outer.MidLine && h.readSecondHeader(rest) {
		return h.Body
	}
	severity, after := cutLevel(rest, true)
	if severity == model.Unknown {
		name, tail, _ := bytes.Cut(rest, []byte(" "))
		if caller := bytes.TrimSuffix(name, []byte(":")); isCaller(caller) {
			h.Caller = caller
			h.Severity, rest = cutLevel(tail, false)
			return rest
		}
		if body, ok := h.cutCeph(rest); ok {
			return body
		}
		if severity, after = findLevel(fields, h.Inner); severity == model.Unknown || h.outer.MidLine && !scan.HasPrefix(tail, "- ") && rest[0] != '[' {
			h.UnknownLevel = unknownLevel(fields)
			return rest
		}
		if scan.HasPrefix(tail, "- ") && len(after) < len(tail) && scan.IsLetter(name[0]) { // Python's "logger - LEVEL - "
			h.Subsystem = name
		}
	}
	h.Severity, after = severity, trimDivider(bytes.TrimPrefix(after, []byte(" -- "))) // Ruby
	if insideBrackets {                                                                // Rust's "[time LEVEL module] "
		return bytes.TrimPrefix(h.cutLogger(after, "] "), []byte("]"))
	}
	return after
}

// readSecondHeader reads a header with a level where a script or a console has put its own stamp before it. That stamp stays the record's.
func (h *Header) readSecondHeader(text []byte) bool {
	var f *Format
	switch c := scan.At(text, 0); {
	case level.Klog[c] != model.Unknown && scan.IsDigit(scan.At(text, 1)):
		f = &Klog
	case c == '{':
		f = &jsonObject
	case scan.HasPrefix(text, "level=") || scan.HasPrefix(text, "time=") || scan.HasPrefix(text, "ts="):
		f = &Logfmt
	case scan.At(text, len("info")) == ':':
		f = &dotNet
	default:
		return false
	}
	second := Header{Indent: h.Indent, outer: h.outer}
	if !f.read(&second, text) || second.Severity == model.Unknown {
		return false
	}
	second.Format, second.Inner = cmp.Or(second.Format, f), h.Inner.RefinedBy(second.Inner)
	*h = second
	return true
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
