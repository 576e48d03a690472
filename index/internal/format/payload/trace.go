package payload

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

var goPanic = Format{Name: "go panic", Grouping: WithCrash, starts: "pf", read: readPanic}

// readPanic reads the first line of a Go crash.
func readPanic(h *Header, text []byte) bool {
	if h.Indent > 0 || !scan.HasPrefix(text, "panic: ") && !scan.HasPrefix(text, "fatal error: ") {
		return false
	}
	h.Severity = model.Fatal
	return true
}

// TracePart says what an unindented line could be in a Go, Python or Java stack trace.
type TracePart uint8

// The parts of a trace.
const (
	NotTrace     TracePart = iota
	TraceFrame             // a function or an exception, which is part of a trace only after a warning or a heading
	TraceHeading           // a line that only a trace has
)

var traceHeadings = [...]string{
	"created by ", "[signal ", "runtime stack:", "...additional frames elided",
	"Traceback (most recent call last):", "During handling of the above exception", "The above exception was the direct",
	"Caused by: ",
}

var isQualifiedNameByte = scan.Class(scan.Digits + scan.Letters + "._/-$%*[]@")

// TracePartOf classifies an unindented line that has no header.
func TracePartOf(payload []byte) TracePart {
	if payload = scan.TrimEnd(payload); scan.HasPrefix(payload, "goroutine ") && scan.HasSuffix(payload, "]:") {
		return TraceHeading
	}
	for _, heading := range traceHeadings {
		if scan.HasPrefix(payload, heading) {
			return TraceHeading
		}
	}
	name := payload[:scan.SkipClass(payload, 0, &isQualifiedNameByte)]
	rest := payload[len(name):]
	qualified := scan.IsLetter(scan.At(name, 0)) && bytes.IndexByte(name, '.') > 0
	switch {
	case scan.HasPrefix(payload, "exit status "):
		return TraceFrame
	case scan.At(rest, 0) == '(' && (qualified || string(name) == "panic"):
		if scan.HasSuffix(rest, ")") || bytes.IndexByte(rest, ' ') < 0 {
			return TraceFrame
		}
	case len(rest) == 0 && qualified:
		return TraceFrame
	case len(rest) == 0 || rest[0] == ':':
		if len(name) > len("Error") && (scan.HasSuffix(name, "Error") || scan.HasSuffix(name, "Exception")) {
			return TraceFrame
		}
	}
	return NotTrace
}
