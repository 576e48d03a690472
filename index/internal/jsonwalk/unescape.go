package jsonwalk

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"braid/index/internal/scan"
)

var simpleEscapes = [256]byte{
	'n': '\n', 't': '\t', 'r': '\r', 'a': '\a', 'b': '\b', 'f': '\f', 'v': '\v', '"': '"', '\\': '\\', '/': '/',
}

// AppendUnescaped appends the inside of a Go or JSON string. What is no escape in either stays as it is.
func AppendUnescaped(dst, text []byte) []byte {
	for {
		i := bytes.IndexByte(text, '\\')
		if i < 0 {
			return append(dst, text...)
		}
		dst, text = append(dst, text[:i]...), text[i:]
		length := 2
		if c := simpleEscapes[scan.At(text, 1)]; c != 0 {
			dst = append(dst, c)
		} else if b, ok := hexEscape(text, 'x', 2); ok {
			dst, length = append(dst, byte(b)), len(`\x00`)
		} else if r, ok := hexEscape(text, 'U', 8); ok {
			dst, length = utf8.AppendRune(dst, r), len(`\U00000000`)
		} else if r, ok := hexEscape(text, 'u', 4); ok {
			length = len(`\u0000`)
			if low, ok := hexEscape(text[length:], 'u', 4); ok && utf16.IsSurrogate(r) {
				r, length = utf16.DecodeRune(r, low), 2*length
			}
			dst = utf8.AppendRune(dst, r)
		} else {
			dst, length = append(dst, '\\'), 1
		}
		text = text[length:]
	}
}

func hexEscape(text []byte, letter byte, width int) (rune, bool) {
	if len(text) < 2+width || text[0] != '\\' || text[1] != letter {
		return 0, false
	}
	n, err := strconv.ParseUint(string(text[2:2+width]), 16, 31)
	return rune(n), err == nil
}
