package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// readPanic reads the first line of a Go crash.
func readPanic(l *line, text []byte) bool {
	if l.indent > 0 || !scan.HasPrefix(text, "panic: ") && !scan.HasPrefix(text, "fatal error: ") {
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

var isQualifiedNameByte = scan.Class(digits + letters + "._/-$%*[]@")

func tracePartOf(payload []byte) tracePart {
	if payload = trimEnd(payload); scan.HasPrefix(payload, "goroutine ") && scan.HasSuffix(payload, "]:") {
		return traceHeading
	}
	for _, heading := range traceHeadings {
		if scan.HasPrefix(payload, heading) {
			return traceHeading
		}
	}
	name := payload[:skipClass(payload, 0, &isQualifiedNameByte)]
	rest := payload[len(name):]
	qualified := isLetter(byteAt(name, 0)) && bytes.IndexByte(name, '.') > 0
	switch {
	case scan.HasPrefix(payload, "exit status "):
		return traceFrame
	case byteAt(rest, 0) == '(' && (qualified || string(name) == "panic"):
		if scan.HasSuffix(rest, ")") || bytes.IndexByte(rest, ' ') < 0 {
			return traceFrame
		}
	case len(rest) == 0 && qualified:
		return traceFrame
	case len(rest) == 0 || rest[0] == ':':
		if len(name) > len("Error") && (scan.HasSuffix(name, "Error") || scan.HasSuffix(name, "Exception")) {
			return traceFrame
		}
	}
	return notTrace
}
