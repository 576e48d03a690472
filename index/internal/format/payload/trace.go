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
	NotTrace       TracePart = iota
	TraceName                // a bare name, which is an exception only at the end of a Python traceback
	TraceFrame               // a function, which is part of a trace only after a warning or a heading
	TraceException           // the same for an exception, whose message may go on
	TraceHeading             // a line that only a trace has
	TracePython              // the heading of a Python traceback
)

var traceHeadings = [...]string{
	"created by ", "[signal ", "runtime stack:", "...additional frames elided",
	"During handling of the above exception", "The above exception was the direct",
	"Caused by: ",
}

var isQualifiedNameByte = scan.Class(scan.Digits + scan.Letters + "._/-$%*[]@")

// TracePartOf classifies an unindented line that has no header.
func TracePartOf(payload []byte) TracePart {
	if payload = scan.TrimEnd(payload); scan.HasPrefix(payload, "goroutine ") && scan.HasSuffix(payload, "]:") {
		return TraceHeading
	}
	if scan.HasPrefix(payload, "Traceback (most recent call last):") {
		return TracePython
	}
	for _, heading := range traceHeadings[:] {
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
	case len(rest) > 0 && rest[0] != ':' || !scan.IsLetter(scan.At(name, 0)):
	case len(name) > len("Error") && (scan.HasSuffix(name, "Error") || scan.HasSuffix(name, "Exception")):
		return TraceException
	case qualified && len(rest) == 0:
		return TraceFrame
	case qualified && isJavaClass(name) && scan.HasPrefix(rest, ": "):
		return TraceException
	default:
		return TraceName
	}
	return NotTrace
}

// isJavaClass reports whether name is like com.example.Lost.
func isJavaClass(name []byte) bool {
	class := name[bytes.LastIndexByte(name, '.')+1:]
	return name[0] >= 'a' && scan.SkipCapitals(class, 0) > 0 && !bytes.ContainsAny(name, "/[-")
}

// IsExceptionDetail reports whether a line is shaped like a further line of an exception's message, where no stamp can tell:
// "Reason: Forbidden", "HTTP response body: ...", "[SQL: ...]", "(Background on this error ...)".
func IsExceptionDetail(payload []byte) bool {
	const longestLabel, mostWords = 32, 3
	label, _, found := bytes.Cut(payload[:min(len(payload), longestLabel)], []byte(": "))
	return scan.At(payload, 0) == '(' || found && bytes.Count(label, []byte(" ")) < mostWords
}
