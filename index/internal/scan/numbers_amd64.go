package scan

// blankNumbersTogether does the end of the text a vector at a time, and returns how much of its start is left.
func blankNumbersTogether(dst, text []byte) (left int) {
	if !hasAVX2 || len(text) < numberReach+vectorSize {
		return len(text)
	}
	blankNumbersAVX2(&dst[:len(text)][numberReach], &text[numberReach], len(text)-numberReach)
	return numberReach
}

// blankNumbersAVX2 also reads the numberReach bytes before text.
//
//go:noescape
func blankNumbersAVX2(dst, text *byte, length int)
