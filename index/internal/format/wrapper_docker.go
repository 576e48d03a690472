package format

import (
	"bytes"

	"braid/index/internal/scan"
)

var streamKey = scan.NewLiteral(`"stream"`)

// readDocker reads a line of Docker's json-file driver.
func readDocker(l *line, text []byte) bool {
	if !streamKey.In(text) {
		return false
	}
	w := wrapper{kind: dockerWrapper}
	var escaped []byte
	for m := membersOf(text); m.next(); {
		switch string(m.key) {
		case "log":
			escaped = m.value
		case "stream":
			w.stream = m.value
		case "time":
			w.outer, _ = readISO(m.value)
		}
	}
	if escaped == nil || w.stream == nil || w.outer.Kind == NoStamp {
		return false
	}
	l.unescaped = appendUnescaped(l.unescaped[:0], escaped)
	payload, whole := bytes.CutSuffix(l.unescaped, newline)
	w.payload, w.partial = bytes.TrimSuffix(payload, []byte("\r")), !whole
	l.wrapper = w
	return true
}
