package format

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// closingQuote returns where the string that opens at text[open] closes, or -1.
func closingQuote(text []byte, open int) int {
	for at := open + 1; ; at++ {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		at += i
		backslashes := 0
		for text[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at
		}
	}
}

var simpleEscapes = [256]byte{
	'n': '\n', 't': '\t', 'r': '\r', 'a': '\a', 'b': '\b', 'f': '\f', 'v': '\v', '"': '"', '\\': '\\', '/': '/',
}

// appendUnescaped appends the inside of a Go or JSON string. What is no escape in either stays as it is.
func appendUnescaped(dst, text []byte) []byte {
	for {
		i := bytes.IndexByte(text, '\\')
		if i < 0 {
			return append(dst, text...)
		}
		dst, text = append(dst, text[:i]...), text[i:]
		length := 2
		if c := simpleEscapes[byteAt(text, 1)]; c != 0 {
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

var quotedEscapes = [256]byte{'\n': 'n', '\t': 't', '\r': 'r', '"': '"', '\\': '\\'}

// appendField appends " key=value" to a message, in quotes where the value would not read as one word.
func appendField(message []byte, key, value string) []byte {
	message = append(appendKey(message, key), value...)
	needsQuotes, escapes := value == "", false
	for i := range len(value) {
		needsQuotes = needsQuotes || value[i] == ' '
		if escapes = quotedEscapes[value[i]] != 0; escapes {
			break
		}
	}
	if !needsQuotes && !escapes {
		return message
	}
	message = append(message[:len(message)-len(value)], '"')
	if !escapes {
		return append(append(message, value...), '"')
	}
	for i := range len(value) {
		if c := value[i]; quotedEscapes[c] != 0 {
			message = append(message, '\\', quotedEscapes[c])
		} else {
			message = append(message, c)
		}
	}
	return append(message, '"')
}

func appendKey(message []byte, key string) []byte {
	return append(append(appendSpace(message), key...), '=')
}

func appendSpace(message []byte) []byte {
	if len(message) == 0 {
		return message
	}
	return append(message, ' ')
}
