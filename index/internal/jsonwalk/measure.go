package jsonwalk

import (
	"bytes"

	"braid/index/internal/scan"
)

var isScalarByte = scan.Class(scan.Digits + scan.Letters + "+-.")

// ValueEnd returns where the value at text[start] ends, and no more than start if it is cut off or is no value.
func ValueEnd(text []byte, start int) int {
	switch scan.At(text, start) {
	case '"':
		return ClosingQuote(text, start) + 1
	case '{', '[':
		if length, _, whole := Measure(text[start:]); whole {
			return start + length
		}
		return start
	}
	return scan.SkipClass(text, start, &isScalarByte)
}

// Measure returns the length and the depth of the object or array that text starts with. One that is cut off takes all of text.
func Measure(text []byte) (length, depth int, whole bool) {
	open := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			if at = ClosingQuote(text, at); at < 0 {
				return len(text), depth, false
			}
		case '{', '[':
			open++
			depth = max(depth, open)
		case '}', ']':
			if open--; open <= 0 {
				return at + 1, depth, true
			}
		}
	}
	return len(text), depth, false
}

// ClosingQuote returns where the string that opens at text[open] closes, or -1.
func ClosingQuote(text []byte, open int) int {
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
