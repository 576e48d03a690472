package wrapper

import (
	"bytes"
	"time"

	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
)

var cri = Format{Name: "cri"}

var timestamped = Format{Name: "timestamps", starts: scan.Digits, read: readTimestamped}

// readTimestamped reads an RFC 3339 stamp and a space, as the API's --timestamps writes them,
// and after them the stream and tags of a CRI runtime's own file.
func readTimestamped(w *Wrapper, text []byte) bool {
	if scan.At(text, stamp.DateLength) != 'T' {
		return false
	}
	when, end := stamp.ReadISO(text)
	if end == 0 && scan.HasPrefix(text, "0001-01-01T00:00:00") { // Go's zero time, which a runtime writes where it has none
		end = bytes.IndexByte(text[:min(len(text), len(time.RFC3339Nano))], 'Z') + 1
	} else if when.Kind != stamp.Absolute {
		return false
	}
	if end == 0 || end < len(text) && text[end] != ' ' {
		return false
	}
	payload := text[min(end+1, len(text)):]
	if when.Digits != 9 && readJournalFields(w, when, payload, true) {
		w.Format = &journal
		return true
	}
	if when.Digits != 9 && !scan.HasPrefix(payload, "std") && readRFC5424Fields(w, when, payload) {
		w.Format = &syslog
		return true
	}
	w.Kind, w.Outer, w.Payload = Timestamp, when, payload
	const tagsAt = len("stdout ")
	if scan.HasPrefix(payload, "stdout ") || scan.HasPrefix(payload, "stderr ") {
		tags, rest, _ := bytes.Cut(payload[tagsAt:], []byte(" "))
		if first := scan.At(tags, 0); (first == 'F' || first == 'P') && (len(tags) == 1 || tags[1] == ':') {
			w.Format, w.Stream, w.Partial, w.Payload = &cri, payload[:tagsAt-1], first == 'P', rest
		}
	}
	return true
}
