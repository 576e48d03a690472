package format

import (
	"bytes"

	"braid/index/internal/format/colour"
	"braid/index/internal/format/level"
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// A supervisor logs each line of its children as the message of a line of its own:
//
//	time="2024-05-14 10:00:01" level=info msg="E0514 10:00:01.250000 812 kubelet.go:12] ..." component=kubelet stream=stderr
//
// Its level says only which pipe the line came from, so the child's line takes the place of the payload.

// mayBeSupervised is the quick test, which every logfmt line goes through.
func mayBeSupervised(text []byte) bool {
	if !scan.HasPrefix(text, `time="`) {
		return false
	}
	if scan.HasSuffix(text, " stream=stderr") || scan.HasSuffix(text, " stream=stdout") {
		return true
	}
	const earliest, latest = len(`time="2006-01-02 15:04:05" level=info`), len(`time="2006-01-02T15:04:05.000000000+00:00" level=warning msg="`)
	if len(text) < latest {
		return false
	}
	at := messageKey.Index(text[earliest:latest])
	if at < 0 {
		return false
	}
	message := text[earliest+at+len(` msg="`):]
	return level.Klog[scan.At(message, 0)] != model.Unknown && scan.IsDigit(scan.At(message, 1)) || scan.HasPrefix(message, `time=\"`) || scan.HasPrefix(message, `{\"`)
}

var messageKey = scan.NewLiteral(` msg="`)

// unwrapSupervised replaces a supervisor's payload by its child's line, if it holds one.
func (l *line) unwrapSupervised() {
	const mostOtherKeys = 2 // a line with more has something of its own to say
	var when stamp.Stamp
	var message, component, stream []byte
	otherKeys := 0
	p := logfmt.Pairs{Text: l.Payload}
	for p.Next() {
		switch string(p.Key) {
		case "time":
			when = stamp.OfValue(p.Value)
		case "msg":
			message = p.Value
		case "component":
			component = p.Value
		case "stream":
			stream = p.Value
		case "level":
		default:
			otherKeys++
		}
	}
	if message == nil || otherKeys > mostOtherKeys || p.End < len(scan.TrimEnd(l.Payload)) {
		return
	}
	l.child = jsonwalk.AppendUnescaped(l.child[:0], message)
	child := bytes.TrimRight(l.child, "\r\n")
	if stream == nil || component == nil {
		var h payload.Header
		if h.Read(child, payload.Outer{}); h.Severity == model.Unknown || h.Inner.Kind == stamp.None {
			return
		}
	}
	if l.Kind == wrapper.None {
		l.Kind, l.Outer = wrapper.Envelope, when
	}
	if component != nil {
		l.Program = component
	}
	l.Payload, l.Priority, l.escaped, l.writerKey = child, model.Unknown, true, scan.Hash(l.writerKey, stream)
	if bytes.IndexByte(child, 0x1b) >= 0 {
		l.Payload, l.Encoded = colour.AppendStripped(nil, child), true
	}
}

// cutComponentPrefix reads the name that MicroShift puts before the klog header of each of its components.
func (l *line) cutComponentPrefix() {
	name, rest, _ := bytes.Cut(l.Payload, []byte(" "))
	if level.Klog[scan.At(rest, 0)] == model.Unknown {
		return
	}
	if _, end := stamp.ReadKlog(rest[1:]); end == 0 {
		return
	}
	if l.Payload = rest; string(name) != "???" { // a goroutine that has no name
		l.Program = name
	}
}
