// Package colour removes terminal colours and other control sequences from log text.
package colour

import (
	"bytes"

	"braid/index/internal/scan"
)

const escape = 0x1b

// Text that was copied from a web page or through syslog has colour codes with no ESC byte.
// They are told from text like rate(x[5m]) by a reset on the same line, or by starting the line.
var colourResets = [...]*scan.Literal{scan.NewLiteral("[0m"), scan.NewLiteral("[39m")}

// escapeStandIns are how other programs write an ESC byte.
var escapeStandIns = [...]string{`\u001b`, `\u001B`, `\x1b`, `\033`, "#033", "^[", "\ufffd", "␛"}

// MayBeIn reports whether text holds an ESC byte or a colour reset.
func MayBeIn(text []byte) bool {
	text = text[scan.Odd(text):]
	return len(text) > 0 && (bytes.IndexByte(text, escape) >= 0 || colourResets[0].In(text) || colourResets[1].In(text))
}

// Starts reports whether text starts with a colour code that has lost its ESC.
func Starts(text []byte) bool { return scan.At(text, 0) == '[' && bareColourLength(text) > 0 }

var isColourParameter = scan.Class(scan.Digits + ";")

// bareColourLength returns the length of the ESC-less colour code that text starts with, or 0.
func bareColourLength(text []byte) int {
	end := scan.SkipClass(text, 1, &isColourParameter)
	if end == 1 || scan.At(text, end) != 'm' {
		return 0
	}
	// [5m], [5m:1m] and [1m30s] are durations.
	after := scan.SkipDigits(text, end+1)
	isDuration := scan.At(text, end+1) == ']' || scan.At(text, end+1) == ':' || after > end+1 && scan.At(text, after) == 's'
	if isDuration && string(text[:end]) != "[0" && bytes.IndexByte(text[:end], ';') < 0 {
		return 0
	}
	return end + 1
}

// AppendStripped appends text less its terminal control sequences.
func AppendStripped(dst, text []byte) []byte {
	for {
		i := bytes.IndexAny(text, "\x1b[")
		if i < 0 {
			return append(dst, text...)
		}
		before, length := text[:i], 0
		if text[i] == escape {
			length = controlLength(text[i:])
		} else if length = bareColourLength(text[i:]); length > 0 {
			dst, before = trimStandIn(append(dst, before...)), nil
		} else {
			before, length = text[:i+1], 1
		}
		dst, text = append(dst, before...), text[i+length:]
	}
}

func trimStandIn(text []byte) []byte {
	for _, standIn := range escapeStandIns {
		if scan.HasSuffix(text, standIn) {
			return text[:len(text)-len(standIn)]
		}
	}
	return text
}

// controlLength returns the length of the control sequence that text starts with, finished or not.
func controlLength(text []byte) int {
	const bell = 7
	end := 2
	switch kind := scan.At(text, 1); kind {
	case '[':
		for end < len(text) && ' ' <= text[end] && text[end] < '@' {
			end++
		}
		if c := scan.At(text, end); '@' <= c && c <= '~' {
			end++
		}
	case ']', 'P', 'X', '^', '_':
		// An unfinished string would take the rest of the message with it, so only its opening goes.
		if i := bytes.IndexAny(text[end:], "\a\x1b"); i >= 0 && text[end+i] == bell {
			end += i + 1
		} else if i >= 0 && scan.At(text, end+i+1) == '\\' {
			end += i + 2
		}
	case '(', ')':
		end = min(3, len(text))
	default:
		if kind <= ' ' || kind > '~' {
			end = 1
		}
	}
	return end
}
