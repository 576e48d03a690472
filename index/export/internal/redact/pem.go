package redact

import "strings"

const (
	keyMarker = "-----"
	// keyLineLength is the least of the widths at which key blocks are wrapped.
	keyLineLength = 64
)

// keyBlock takes all from -----BEGIN to the end marker or, in a block that was cut off, to the end of its base64.
func (s *scanner) keyBlock(start int) (next int) {
	const longestLabel = 64
	body := s.markerEnd(start, longestLabel)
	if body == 0 {
		return 0
	}
	end := body
	if at := strings.Index(s.text[body:], keyMarker); at >= 0 && strings.HasPrefix(s.text[body+at:], keyMarker+"END") {
		end = max(body+at, s.markerEnd(body+at, longestLabel))
	}
	// The value is the long lines alone, so that it is the same with newlines escaped or journal prefixes between them.
	var lines strings.Builder
	closed := end > body
	for i := body; i < len(s.text) && (!closed || i < end); {
		run := s.skip(i, base64Byte, len(s.text))
		switch {
		case run-i >= keyLineLength/2:
			lines.WriteString(s.text[i:run])
			i, end = run, max(end, run)
		case run > i && !closed && (end > body || s.text[run-1] == '=' || run-i >= 16):
			return s.add(start, run, kindKey, lines.String()+s.text[i:run])
		case !closed && strings.IndexByte(" \t\r\n\\", s.text[i]) < 0:
			i = len(s.text)
		case run > i:
			i = run
		default:
			i += s.separatorLength(i)
		}
	}
	if end == body {
		return 0 // the marker is a record of its own
	}
	if lines.Len() == 0 {
		lines.WriteString(strings.NewReplacer(`\n`, "", `\`, "", "\n", "").Replace(s.text[body:end]))
	}
	return s.add(start, end, kindKey, lines.String())
}

// markerEnd returns the end of the -----BEGIN X----- or -----END X----- at start, or 0.
func (s *scanner) markerEnd(start, longestLabel int) int {
	label := start + len(keyMarker)
	at := strings.Index(s.text[label:min(len(s.text), label+longestLabel)], keyMarker)
	if at < 0 {
		return 0
	}
	return label + at + len(keyMarker)
}

// keyLine finds one line of a key block that was logged a line to a record.
func (s *scanner) keyLine(word int) (next int) {
	start := word
	for start > word-4 && s.is(start-1, base64Sign) && s.text[start-1] != '=' {
		start--
	}
	if s.is(start-1, base64Sign) || start < word && s.is(start-1, wordByte) {
		return 0
	}
	end := s.skip(start, base64Byte, 80)
	if n := end - start; n != keyLineLength && n != 70 && n != 76 || s.is(end, wordByte) || !isKeyMaterial(s.text[start:end]) {
		return 0
	}
	return s.add(start, end, kindKey, s.text[start:end])
}

// isLastKeyLine reports whether a whole message could be the short line that ends such a block.
func isLastKeyLine(message string) bool {
	s := scanner{text: message}
	if n := len(message); n == 0 || n > 76 || n%4 != 0 || s.skip(0, base64Byte, n) != n {
		return false
	}
	body := strings.TrimRight(message, "=")
	padding := len(message) - len(body)
	return !strings.Contains(body, "=") && (padding == 1 || padding == 2 || padding == 0 && len(body) >= 12 && isKeyMaterial(body))
}

// isKeyMaterial is more lenient than looksRandom, for a line whose width already speaks for it.
func isKeyMaterial(line string) bool {
	capitals := 0
	for _, c := range []byte(line) {
		if classes[c]&upper != 0 {
			capitals++
		}
	}
	hasSign := strings.ContainsAny(line, digits+"+=")
	return looksRandom(line) || capitals*5 >= len(line) && line != strings.ToUpper(line) && (hasSign || capitals*3 >= len(line))
}
