package format

import (
	"bytes"

	"braid/index/internal/scan"
)

var journalTimeKey = scan.NewLiteral(`"__REALTIME_TIMESTAMP"`)

// readJournalJSON reads a line of journalctl -o json.
func readJournalJSON(l *line, text []byte) bool {
	if !journalTimeKey.In(text) {
		return false
	}
	w := wrapper{kind: journalJSONWrapper}
	var command, unit, syslogPID []byte
	for m := membersOf(text); m.next(); {
		switch string(m.key) {
		case "__REALTIME_TIMESTAMP":
			w.outer, _ = readEpoch(m.value)
		case "_HOSTNAME":
			w.host = firstValue(&m)
		case "SYSLOG_IDENTIFIER":
			w.program = firstValue(&m)
		case "_COMM":
			command = firstValue(&m)
		case "_SYSTEMD_UNIT":
			unit = firstValue(&m)
		case "_PID":
			w.stream = firstValue(&m)
		case "SYSLOG_PID":
			syslogPID = firstValue(&m)
		case "PRIORITY":
			w.priority = syslogLevel(byteAt(firstValue(&m), 0))
		case "MESSAGE":
			l.unescaped = appendJournalMessage(l.unescaped[:0], &m)
			l.encoded = l.encoded || !m.isString
			w.payload = bytes.TrimRight(l.unescaped, "\r\n")
		}
	}
	if w.outer.Kind == NoStamp {
		return false
	}
	for _, name := range [...][]byte{command, unit} {
		if w.program == nil {
			w.program = name
		}
	}
	if w.stream == nil {
		w.stream = syslogPID
	}
	l.wrapper = w
	if mayHoldColour(l.payload) {
		l.payload = appendUncoloured(nil, l.payload)
	}
	return true
}

// firstValue reads a string, or the first of a field that the entry has several times.
func firstValue(m *members) []byte {
	if m.isString {
		return m.value
	}
	if open := bytes.IndexByte(m.value, '"'); open >= 0 {
		return m.value[open+1 : max(open+1, closingQuote(m.value, open))]
	}
	return nil
}

func appendJournalMessage(dst []byte, m *members) []byte {
	if m.isString {
		return appendUnescaped(dst, m.value)
	}
	for at := 0; at < len(m.value); at++ { // an array of bytes, or of several messages
		if m.value[at] == '"' {
			end := max(at+1, closingQuote(m.value, at))
			dst, at = append(appendUnescaped(dst, m.value[at+1:end]), '\n'), end
		} else if end := skipDigits(m.value, at); end > at {
			b := byte(0)
			for ; at < end; at++ {
				b = b*10 + m.value[at] - '0'
			}
			dst = append(dst, b)
		}
	}
	return dst
}
