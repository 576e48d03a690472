package format

import (
	"bytes"

	"braid/model"
)

// readPanic reads the first line of a Go crash.
func readPanic(l *line, text []byte) bool {
	if l.indent > 0 || !hasPrefix(text, "panic: ") && !hasPrefix(text, "fatal error: ") {
		return false
	}
	l.form, l.severity = panicForm, model.Fatal
	return true
}

// tracePart says what an unindented line could be in a Go, Python or Java stack trace.
type tracePart uint8

const (
	notTrace     tracePart = iota
	traceFrame             // a function or an exception: only its place says that it is one
	traceHeading           // unmistakable
)

var traceHeadings = [...]string{
	"created by ", "[signal ", "runtime stack:", "...additional frames elided",
	"Traceback (most recent call last):", "During handling of the above exception", "The above exception was the direct",
	"Caused by: ",
}

var isQualifiedNameByte = byteClass(digits + letters + "._/-$%*[]@")

func tracePartOf(payload []byte) tracePart {
	if payload = trimEnd(payload); hasPrefix(payload, "goroutine ") && hasSuffix(payload, "]:") {
		return traceHeading
	}
	for _, heading := range traceHeadings {
		if hasPrefix(payload, heading) {
			return traceHeading
		}
	}
	name := payload[:skipClass(payload, 0, &isQualifiedNameByte)]
	rest := payload[len(name):]
	qualified := isLetter(byteAt(name, 0)) && bytes.IndexByte(name, '.') > 0
	switch {
	case hasPrefix(payload, "exit status "):
		return traceFrame
	case byteAt(rest, 0) == '(' && (qualified || string(name) == "panic"):
		if hasSuffix(rest, ")") || bytes.IndexByte(rest, ' ') < 0 {
			return traceFrame
		}
	case len(rest) == 0 && qualified:
		return traceFrame
	case len(rest) == 0 || rest[0] == ':':
		if len(name) > len("Error") && (hasSuffix(name, "Error") || hasSuffix(name, "Exception")) {
			return traceFrame
		}
	}
	return notTrace
}
