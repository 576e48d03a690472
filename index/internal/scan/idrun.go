package scan

import "math/bits"

// minIDRun is the length of the shortest ID, a static pod's UID. The assembly relies on its being a vector's.
const minIDRun = 32

var isIDByte = Class("0123456789abcdef-_")

// IDRun returns the bounds of the first run of 32 or more lower-case hex digits, dashes and underscores,
// which is where a UID or a container ID can be. start is -1 when there is none.
func IDRun(data []byte) (start, end int) {
	if len(data) < minIDRun {
		return -1, -1
	}
	return idRun(data)
}

// idRunPortable reads each window from its end, so that most text is passed over 32 bytes at a time.
func idRunPortable(data []byte) (start, end int) {
	for start+minIDRun <= len(data) {
		at := start + minIDRun
		for at > start && isIDByte[data[at-1]] {
			at--
		}
		if at == start {
			for end = start + minIDRun; end < len(data) && isIDByte[data[end]]; {
				end++
			}
			return start, end
		}
		start = at
	}
	return -1, -1
}

// GroupLength returns how many bytes of a run of ID bytes stand before its first dash or underscore.
func GroupLength(run []byte) int {
	i := 0
	for rest := run; len(rest) >= wordSize; rest, i = rest[wordSize:], i+wordSize {
		// Of the ID bytes, only those two have both of the bits 4 and 8.
		if w := word(rest); w&(w<<1)&(everyByte*8) != 0 {
			return i + bits.TrailingZeros64(w&(w<<1)&(everyByte*8))/8
		}
	}
	for i < len(run) && run[i] != '-' && run[i] != '_' {
		i++
	}
	return i
}
