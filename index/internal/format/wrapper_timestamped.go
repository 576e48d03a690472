package format

import (
	"bytes"

	"braid/index/internal/scan"
)

// readTimestamped reads an RFC 3339 stamp and a space, as the API's --timestamps writes them,
// and after them the stream and tags of a CRI runtime's own file.
func readTimestamped(l *line, text []byte) bool {
	if byteAt(text, dateLength) != 'T' {
		return false
	}
	stamp, end := readISO(text)
	if stamp.Kind != Absolute || end < len(text) && text[end] != ' ' {
		return false
	}
	payload := text[min(end+1, len(text)):]
	if stamp.Digits != 9 && readJournalFields(l, stamp, payload, true) {
		return true
	}
	l.kind, l.outer, l.payload = timestampWrapper, stamp, payload
	const tagsAt = len("stdout ")
	if scan.HasPrefix(payload, "stdout ") || scan.HasPrefix(payload, "stderr ") {
		tags, rest, _ := bytes.Cut(payload[tagsAt:], []byte(" "))
		if first := byteAt(tags, 0); (first == 'F' || first == 'P') && (len(tags) == 1 || tags[1] == ':') {
			l.stream, l.partial, l.payload = payload[:tagsAt-1], first == 'P', rest
		}
	}
	return true
}
