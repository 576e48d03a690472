package scan

// The ASCII classes, as Class takes them.
const (
	Digits   = "0123456789"
	Capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	Letters  = "abcdefghijklmnopqrstuvwxyz" + Capitals
)

var isLetter, isCapital = Class(Letters), Class(Capitals)

// At is text[i], or 0 outside it.
func At(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// SkipClass returns the first place from i on whose byte is not in class.
func SkipClass(text []byte, i int, class *[256]bool) int {
	for i < len(text) && class[text[i]] {
		i++
	}
	return i
}

// SkipSpaces is SkipClass for spaces and tabs.
func SkipSpaces(text []byte, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\t') {
		i++
	}
	return i
}

// SkipDigits is SkipClass for digits.
func SkipDigits(text []byte, i int) int {
	for i < len(text) && IsDigit(text[i]) {
		i++
	}
	return i
}

// SkipLetters is SkipClass for ASCII letters.
func SkipLetters(text []byte, i int) int { return SkipClass(text, i, &isLetter) }

// SkipCapitals is SkipClass for ASCII capitals.
func SkipCapitals(text []byte, i int) int { return SkipClass(text, i, &isCapital) }

// NoBreakSpace is what web pages make of a space, and what go-cmp indents its diffs with.
const NoBreakSpace = "\u00a0"

// TrimIndent removes leading spaces, tabs, carriage returns and no-break spaces.
func TrimIndent(text []byte) []byte {
	for len(text) > 0 {
		switch c := text[0]; {
		case c == ' ' || c == '\t' || c == '\r':
			text = text[1:]
		case c == NoBreakSpace[0] && HasPrefix(text, NoBreakSpace):
			text = text[len(NoBreakSpace):]
		default:
			return text
		}
	}
	return text
}

// TrimEnd removes trailing spaces and tabs.
func TrimEnd(text []byte) []byte {
	for len(text) > 0 && (text[len(text)-1] == ' ' || text[len(text)-1] == '\t') {
		text = text[:len(text)-1]
	}
	return text
}

var isHostByte = Class(Digits + Letters + "-._")

// HostLength returns the length of the host's or logger's name that text starts with.
func HostLength(text []byte) int { return SkipClass(text, 0, &isHostByte) }
