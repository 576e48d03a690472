package wrapper

import (
	"bytes"

	"braid/index/internal/format/colour"
	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

var journalTimeKey = scan.NewLiteral(`"__REALTIME_TIMESTAMP"`)

var journalJSON = Format{Name: "journal json", starts: "{", read: readJournalJSON}

// readJournalJSON reads a line of journalctl -o json.
func readJournalJSON(w *Wrapper, text []byte) bool {
	if !journalTimeKey.In(text) {
		return false
	}
	found := Parts{Kind: JournalJSON}
	var command, unit, syslogPID []byte
	for m := jsonwalk.Members(text); m.Next(); {
		switch string(m.Key) {
		case "__REALTIME_TIMESTAMP":
			found.Outer, _ = stamp.ReadEpoch(m.Value)
		case "_HOSTNAME":
			found.Host = firstValue(&m)
		case "SYSLOG_IDENTIFIER":
			found.Program = firstValue(&m)
		case "_COMM":
			command = firstValue(&m)
		case "_SYSTEMD_UNIT":
			unit = firstValue(&m)
		case "_PID":
			found.Stream = firstValue(&m)
		case "SYSLOG_PID":
			syslogPID = firstValue(&m)
		case "PRIORITY":
			found.Priority = level.Syslog(scan.At(firstValue(&m), 0))
		case "MESSAGE":
			w.unescaped = appendJournalMessage(w.unescaped[:0], &m)
			w.Encoded = w.Encoded || !m.IsString
			found.Payload = bytes.TrimRight(w.unescaped, "\r\n")
		}
	}
	if found.Outer.Kind == stamp.None {
		return false
	}
	for _, name := range [...][]byte{command, unit} {
		if found.Program == nil {
			found.Program = name
		}
	}
	if found.Stream == nil {
		found.Stream = syslogPID
	}
	w.Parts = found
	if colour.MayBeIn(w.Payload) {
		w.Payload = colour.AppendStripped(nil, w.Payload)
	}
	return true
}

// firstValue reads a string, or the first of a field that the entry has several times.
func firstValue(m *jsonwalk.Walker) []byte {
	if m.IsString {
		return m.Value
	}
	if open := bytes.IndexByte(m.Value, '"'); open >= 0 {
		return m.Value[open+1 : max(open+1, jsonwalk.ClosingQuote(m.Value, open))]
	}
	return nil
}

func appendJournalMessage(dst []byte, m *jsonwalk.Walker) []byte {
	if m.IsString {
		return jsonwalk.AppendUnescaped(dst, m.Value)
	}
	for at := 0; at < len(m.Value); at++ { // an array of bytes, or of several messages
		if m.Value[at] == '"' {
			end := max(at+1, jsonwalk.ClosingQuote(m.Value, at))
			dst, at = append(jsonwalk.AppendUnescaped(dst, m.Value[at+1:end]), '\n'), end
		} else if end := scan.SkipDigits(m.Value, at); end > at {
			b := byte(0)
			for ; at < end; at++ {
				b = b*10 + m.Value[at] - '0'
			}
			dst = append(dst, b)
		}
	}
	return dst
}
