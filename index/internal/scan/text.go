package scan

import "unsafe"

// View returns bytes as a string without copying them. It holds only while they do not change.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// BytesOf returns a string's own bytes, which must not be changed.
func BytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// HasPrefix is bytes.HasPrefix for a constant, which the compiler turns into a comparison of words.
func HasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// HasSuffix is the same for the end of text.
func HasSuffix(text []byte, suffix string) bool {
	return len(text) >= len(suffix) && string(text[len(text)-len(suffix):]) == suffix
}

// Class returns a table of the bytes in members.
func Class(members string) (table [256]bool) {
	for _, c := range []byte(members) {
		table[c] = true
	}
	return table
}
