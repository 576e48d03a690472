package redact

import "strings"

const (
	keyMarker = "-----"
	// keyLineLength is the least of the widths at which key blocks are wrapped.
	keyLineLength = 64
	// longestSecret bounds the search for the end of a password, so that no text is quadratic.
	longestSecret = 1024
)

// secret finds what a word begins or announces: a key block, a token or a password.
func (s *scanner) secret(start, end int, has class) (next int) {
	word := s.text[start:end]
	switch {
	case has&dash != 0 && strings.HasSuffix(word, keyMarker+"BEGIN"):
		next = s.keyBlock(end - len(keyMarker+"BEGIN"))
	case has&dot != 0 && strings.Contains(word, "eyJ"):
		next = s.jwt(start, end)
	case strings.HasPrefix(word, "LS0tLS1CRUdJTi"): // a whole key block in base64
		end = s.skip(start, base64Byte, len(s.text))
		return s.add(start, end, kindKey, s.text[start:end])
	case has&^alphanumeric == 0 && s.is(start+keyLineLength-1, base64Byte) && !s.is(start-1, dot|dash):
		next = s.keyLine(start)
	}
	if next > 0 {
		return next
	}
	switch s.at(end) {
	case '~':
		if token := s.skip(end+1, alphanumeric|dash|underscore, len(s.text)); word == "sha256" && token-end > 20 {
			return s.add(start, token, kindToken, s.text[start:token])
		}
	case ' ':
		return s.credential(start, end)
	case ':':
		if strings.HasPrefix(s.text[end:], "://") {
			return s.urlPassword(end + len("://"))
		}
	case '=', '"', '\\':
		return s.assignment(end)
	}
	return 0
}

func (s *scanner) jwt(start, end int) (next int) {
	start += strings.Index(s.text[start:end], "eyJ")
	token := strings.TrimRight(s.text[start:end], ".")
	if len(token) < 20 || !strings.Contains(token, ".") {
		return 0
	}
	return s.add(start, start+len(token), kindToken, token)
}

// credential finds the token after Bearer, or after Authorization: Basic.
func (s *scanner) credential(start, end int) (next int) {
	if n := end - start; n != len("bearer") && n != len("basic") || !s.follows(end, "bearer", "basic", "token") {
		return 0
	}
	inHeader := s.follows(s.labelEnd(start), "authorization")
	if !inHeader && !s.follows(end, "bearer") {
		return 0
	}
	for s.at(end) == ' ' {
		end++
	}
	next = end
	for s.is(next, wordByte|base64Sign) || s.at(next) == '~' {
		next++
	}
	token := strings.TrimRight(s.text[end:next], ".")
	isProse := len(token) < 6 || len(token) < 16 && isLetters(token) && token[1:] == strings.ToLower(token[1:])
	if token == "" || !inHeader && (isProse || s.at(next) == '"' && strings.HasSuffix(token, "=")) {
		return 0
	}
	return s.add(end, end+len(token), kindToken, token)
}

// assignment finds the value in password=x and "token":"x", however deeply the quotes are escaped.
func (s *scanner) assignment(keyEnd int) (next int) {
	k, shortest := kindPassword, 1
	if !s.follows(keyEnd, "password", "passwd", "passphrase") {
		if !s.follows(keyEnd, "token", "apikey", "api_key", "api-key", "client_secret", "client-secret", "clientsecret", "access_key", "accesskey") {
			return 0
		}
		k, shortest = kindToken, 8
	}
	start := keyEnd
	for start < keyEnd+16 && strings.IndexByte(`\"'=:`, s.at(start)) >= 0 || s.at(start) == ' ' && s.at(start-1) == ':' {
		start++
	}
	joint := s.text[keyEnd:start]
	at := strings.IndexAny(joint, "=:")
	if at < 0 || strings.Count(joint[at:], `"`)+strings.Count(joint[at:], "'") > 1 { // no value, or an empty one
		return 0
	}
	stops := " \t\r\n\"'\\&,;)]}"
	if quote := s.text[start-1]; quote == '"' || quote == '\'' {
		stops = "\n" + string(quote)
	}
	end := start
	escapes := strings.Count(joint[at:], `\`)
	for run := 0; end < len(s.text); end++ {
		if c := s.text[end]; strings.IndexByte(stops, c) >= 0 && (c != '"' || run <= escapes) {
			end -= min(run, escapes)
			break
		} else if run++; c != '\\' {
			run = 0
		}
	}
	secret := s.text[start:end]
	if len(secret) < shortest || secret == "true" || secret == "false" || secret == "null" || secret[0] == '{' && len(stops) > 2 {
		return 0
	}
	return s.add(start, end, k, secret)
}

// urlPassword finds the password in user:password@host, or the token in token@host.
func (s *scanner) urlPassword(start int) (next int) {
	rest := s.text[start:min(len(s.text), start+longestSecret)]
	if end := strings.IndexAny(rest, " \t\n\""); end >= 0 {
		rest = rest[:end]
	}
	at := strings.IndexByte(rest, '@')
	if at <= 0 || rest[0] == '[' {
		return 0
	}
	host, _, _ := strings.Cut(rest[at:], "/")
	at += strings.LastIndexByte(host, '@') // people do not escape the @ in a password
	user, password, hasPassword := strings.Cut(rest[:at], ":")
	port, _, hasPath := strings.Cut(password, "/")
	switch {
	case strings.ContainsAny(user, "/?,") || hasPath && strings.Trim(port, "0123456789") == "" || strings.HasPrefix(rest[at:], "@sha256:"):
		return 0
	case hasPassword && password != "":
		if strings.ContainsAny(user, "@%") {
			s.add(start, start+len(user), kindEmail, strings.ToLower(strings.Replace(user, "%40", "@", 1)))
		}
		return s.add(start+len(user)+1, start+at, kindPassword, password)
	case len(user) >= 16:
		return s.add(start, start+len(user), kindToken, user)
	}
	return 0
}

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
	if n := end - start; n != keyLineLength && n != 70 && n != 76 || s.is(end, wordByte) || !looksRandom(s.text[start:end]) {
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
	return !strings.Contains(body, "=") && (padding == 1 || padding == 2 || padding == 0 && len(body) >= 12 && looksRandom(body))
}

// looksRandom tells base64 from hex, paths and long identifiers, which have few capitals or no digit.
func looksRandom(text string) bool {
	var upper, lower, other int
	for _, c := range []byte(text) {
		switch {
		case c >= 'A' && c <= 'Z':
			upper++
		case c >= 'a' && c <= 'z':
			lower++
		case c != '/':
			other++
		}
	}
	return upper*5 >= len(text) && lower > 0 && (other > 0 || upper*3 >= len(text))
}
