// Package termtext makes log text safe to show on a terminal, and measures it in cells.
//
// Nothing is dropped: a control character becomes its picture (␛ for ESC), so the rest of a
// control sequence is plain text, and whatever else could mislead a terminal becomes U+FFFD.
package termtext

import "unicode/utf8"

const (
	controlPictures = 0x2400 // U+2400 + c pictures the control character c
	deletePicture   = '␡'
	newlinePicture  = '↵'
	tabIndent       = "    "
)

// Clean returns s as one line with no control character, bidi override or invalid UTF-8.
// A tab becomes a space and a newline "↵".
func Clean(s string) string {
	if plainPrefix(s) == len(s) {
		return s
	}
	return string(Append(nil, s))
}

// CleanLines is Clean, but keeps "\n" (also for "\r\n") and writes a tab as four spaces.
func CleanLines(s string) string {
	if plainPrefix(s) == len(s) {
		return s
	}
	return string(AppendLines(nil, s))
}

// Append appends Clean(s) to dst. It allocates only to grow dst.
func Append(dst []byte, s string) []byte { return appendClean(dst, s, string(newlinePicture), " ") }

// AppendLines appends CleanLines(s) to dst. It allocates only to grow dst.
func AppendLines(dst []byte, s string) []byte { return appendClean(dst, s, "\n", tabIndent) }

func appendClean(dst []byte, s, newline, tab string) []byte {
	for {
		n := plainPrefix(s)
		dst, s = append(dst, s[:n]...), s[n:]
		if s == "" {
			return dst
		}
		r, size := utf8.DecodeRuneInString(s)
		s = s[size:]
		switch {
		case r == '\n':
			dst = append(dst, newline...)
		case r == '\t':
			dst = append(dst, tab...)
		case r == '\r' && s != "" && s[0] == '\n':
		default:
			dst = utf8.AppendRune(dst, visible(r))
		}
	}
}

func visible(r rune) rune {
	switch {
	case r < ' ':
		return controlPictures + r
	case r == 0x7f:
		return deletePicture
	case r < 0xa0, // C1 controls
		r == 0x061c, r == 0x200e, r == 0x200f, // bidi marks
		r >= 0x2028 && r <= 0x202e, // line and paragraph separators, bidi embeddings and overrides
		r >= 0x2066 && r <= 0x2069: // bidi isolates
		return utf8.RuneError
	}
	return r
}

// plainPrefix returns how many bytes at the start of s are printable ASCII. It tests eight at a time.
func plainPrefix(s string) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// A byte under 0x20 borrows into its high bit, and 0x7f carries into it.
		if (w|(w-' '*ones)|(w+ones))&highBits != 0 {
			break
		}
	}
	for i < len(s) && s[i] >= ' ' && s[i] < 0x7f {
		i++
	}
	return i
}
