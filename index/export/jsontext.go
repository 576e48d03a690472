package export

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// Escaping is most of what a JSONL export does after reading, so it works on eight bytes at a time.

const eachByte = 0x0101010101010101

// appendJSONText appends the inside of a JSON string. It copies a word, and takes back the bytes
// from the first that needs a closer look.
func appendJSONText(dst []byte, s string) []byte {
	for i := 0; i < len(s); {
		var w uint64
		if i+8 <= len(s) {
			w = wordOf(s[i : i+8])
		} else if len(s) >= 8 {
			w = wordOf(s[len(s)-8:]) >> (8 * (i + 8 - len(s)) & 63)
		} else {
			for j := len(s) - 1; j >= i; j-- {
				w = w<<8 | uint64(s[j])
			}
		}
		dst = binary.LittleEndian.AppendUint64(dst, w)
		special := specialBytes(w)
		if special == 0 {
			i += 8
			continue
		}
		// The zeros that fill the last word are special too, and so end the text.
		plain := bits.TrailingZeros64(special) / 8
		if dst, i = dst[:len(dst)-8+plain], i+plain; i >= len(s) {
			break
		}
		if c := s[i]; c == '"' || c == '\\' {
			dst, i = append(dst, '\\', c), i+1
		} else {
			r, size := utf8.DecodeRuneInString(s[i:])
			dst, i = appendJSONRune(dst, r), i+size
		}
	}
	return dst
}

func wordOf(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// specialBytes sets the high bit of the first byte that is a quote, a backslash or not printable ASCII.
// The bits after that one mean nothing.
func specialBytes(w uint64) uint64 {
	controlOrQuote := (w ^ 0x02*eachByte) - 0x21*eachByte // the XOR swaps the quote and the space
	backslash := (w ^ '\\'*eachByte) - eachByte
	fromDelete := w + eachByte // 0xff wraps, but has its bit in the others
	return (controlOrQuote | backslash | fromDelete) & (0x80 * eachByte)
}

// appendJSONRune escapes more than JSON asks for: all that could steer a terminal.
func appendJSONRune(dst []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	switch {
	case r == '\n':
		return append(dst, `\n`...)
	case r == '\t':
		return append(dst, `\t`...)
	case r == '\r':
		return append(dst, `\r`...)
	case r <= 0xffff && isUnprintable(r):
		return append(dst, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
	}
	return utf8.AppendRune(dst, r)
}
