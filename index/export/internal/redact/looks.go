package redact

import "strings"

// What a value looks like, where its key alone does not settle whether it is a secret.

// shortestSecret is for a value under any key but a password's.
const shortestSecret = 4

var (
	placeholders = set("true false *true *false null nil none <nil> <none> <empty> <set> undefined redacted [redacted] <redacted> [filtered] [hidden] <hidden>")
	settingWords = set("enabled disabled required optional default unknown empty missing invalid expired valid basic bearer token oauth oidc ldap webhook")
	// proseWords begin the rest of an error message, as in "cannot read password: file not found".
	proseWords = set(`a access an authentication bad cannot can't connection context could couldn't dial does empty eof error expired
		failed field file get has illegal inappropriate incorrect invalid is key missing must no not open permission post read
		required rpc secret should the timed timeout too unable unauthorized unexpected unknown user value was wrong yes`)
)

// isPlaceholder reports whether a value only says that there is a secret, or none: ****, $TOKEN, <nil>, a stand-in.
func isPlaceholder(value string) bool {
	if strings.Trim(value, "*") == "" || value == "<*>" || strings.HasPrefix(value, standInPrefix) && isName(value) {
		return true
	}
	if variable, ok := strings.CutPrefix(value, "$"); ok {
		variable = strings.Trim(variable, "{}()")
		return consistsOf(variable, upper|underscore)
	}
	return len(value) <= len("[redacted]") && placeholders[strings.ToLower(value)]
}

// isPath reports whether a value is where a secret is kept: a file, a URL, or a Secret's namespace/name.
func isPath(value string) bool {
	if !strings.Contains(value, "/") {
		return strings.HasSuffix(value, ".pem") || strings.HasSuffix(value, ".key")
	}
	if strings.HasPrefix(value, "https://") || strings.HasPrefix(value, "http://") {
		return true
	}
	for part := range strings.SplitSeq(value, "/") {
		if part != "" && !consistsOf(part, lower|digit|dot|dash|underscore) {
			return false
		}
	}
	return true
}

// isChecksum is for 32 bits in base64, which are too few for a key: operators note so which version of a Secret they have seen.
func isChecksum(value string) bool {
	run, padded := strings.CutSuffix(value, "==")
	if !padded || len(run) != 6 || !consistsOf(run, base64Byte|dash|underscore) {
		return false
	}
	_, isText := decodeText(run)
	return !isText
}

// isWords is for "expired", "Unauthorized" and "NotFound", but not "SECRET" or "xKqPzR".
func isWords(value string) bool {
	const longestWord = 14
	s := scanner{text: value}
	for i := 0; i < len(value); {
		start := s.skip(i, upper, 1)
		end := s.skip(start, lower, longestWord)
		if end-start < 2 || s.is(end, lower) {
			return false
		}
		i = s.skipAny(end, "'", 1)
	}
	return true
}

// isName is for the names of objects, whose random parts are short: builder-token-x7k2p.
func isName(value string) bool {
	const longestRandomPart = 10
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("-._/", r) }) {
		if !consistsOf(part, digit) && !isWords(part) && (len(part) > longestRandomPart || !consistsOf(part, lower|digit) || part == value) {
			return false
		}
	}
	return true
}

// isOpaque is for a key as programs make them, in hex or base64.
func isOpaque(value string) bool {
	return len(value) >= 32 && consistsOf(value, hexDigit) || consistsOf(value, base64Byte|dash|underscore) && looksRandom(value)
}

// looksRandom tells base64 from hex, paths and identifiers. Those lack one of the cases, have few
// capitals and keep to whole words, or are parted by many signs.
func looksRandom(text string) bool {
	var uppers, lowers, signs, changes int
	previous := class(0)
	for _, c := range []byte(text) {
		current := classes[c] & (letter | digit)
		switch {
		case current == upper:
			uppers++
		case current == lower:
			lowers++
		case current == 0 && c != '+' && c != '=':
			signs++
		}
		if current != previous {
			changes++
		}
		previous = current
	}
	n := len(text)
	isMixed := uppers*8 >= n && changes*2 >= n || uppers*4 >= n && changes*5 >= n*2
	return isMixed && lowers*8 >= n && signs*8 <= n && !isWords(text)
}

func consistsOf(text string, c class) bool {
	for _, b := range []byte(text) {
		if classes[b]&c == 0 {
			return false
		}
	}
	return text != ""
}

func isLetters(text string) bool { return consistsOf(text, letter) }
