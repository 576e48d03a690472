package wrapper

import (
	"bytes"

	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

var streamKey = scan.NewLiteral(`"stream"`)

var docker = Format{Name: "docker", starts: "{", read: readDocker}

// readDocker reads a line of Docker's json-file driver.
func readDocker(w *Wrapper, text []byte) bool {
	if !streamKey.In(text) {
		return false
	}
	found := Parts{Kind: Docker}
	var escaped []byte
	for m := jsonwalk.Members(text); m.Next(); {
		switch string(m.Key) {
		case "log":
			escaped = m.Value
		case "stream":
			found.Stream = m.Value
		case "time":
			found.Outer, _ = stamp.ReadISO(m.Value)
		}
	}
	if escaped == nil || found.Stream == nil || found.Outer.Kind == stamp.None {
		return false
	}
	w.unescaped = jsonwalk.AppendUnescaped(w.unescaped[:0], escaped)
	payload, whole := bytes.CutSuffix(w.unescaped, []byte("\n"))
	found.Payload, found.Partial = bytes.TrimSuffix(payload, []byte("\r")), !whole
	w.Parts = found
	return true
}
