package scan

const (
	// minIDRun is the length of the shortest ID, a static pod's UID.
	minIDRun = 32
	// idBlock is a stride that cannot step over a run of minIDRun without landing a whole block inside it.
	idBlock = minIDRun / 2
)

var isIDByte = func() (table [256]bool) {
	for _, c := range []byte("0123456789abcdef-_") {
		table[c] = true
	}
	return table
}()

// IDRun returns the bounds of the first run of 32 or more lower-case hex digits, dashes and underscores,
// which is where a UID or a container ID can be. start is -1 when there is none.
func IDRun(data []byte) (start, end int) {
	for from := 0; len(data)-from >= minIDRun; from = end {
		i := findIDBlock(data[from:])
		if i < 0 {
			break
		}
		start, end = from+i, from+i+idBlock
		for start > 0 && isIDByte[data[start-1]] {
			start--
		}
		for end < len(data) && isIDByte[data[end]] {
			end++
		}
		if end-start >= minIDRun {
			return start, end
		}
	}
	return -1, -1
}

// findIDBlockPortable returns a place, in or before the first long run, at which idBlock ID bytes stand.
func findIDBlockPortable(data []byte) int {
	for i := 0; i+idBlock <= len(data); i += idBlock {
		n := 0
		for n < idBlock && isIDByte[data[i+n]] {
			n++
		}
		if n == idBlock {
			return i
		}
	}
	return -1
}
