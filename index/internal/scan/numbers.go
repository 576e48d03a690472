package scan

// numberReach is how far before a digit BlankNumbers looks.
const numberReach = 4

// BlankNumbers copies text to dst, which must be as long, with a 0 for each digit that is not part of a name.
// Up to three digits after a letter are, unless that letter itself follows a digit, as the T of a date does:
//
//	sha256 on eth12 at 2024-05-14T10:07
//	sha256 on eth12 at 0000-00-00T00:00
func BlankNumbers(dst, text []byte) {
	blankNumbersPortable(dst, text, blankNumbersTogether(dst, text))
}

// blankNumbersPortable does the first n bytes.
func blankNumbersPortable(dst, text []byte, n int) {
	digits, afterName := 0, false
	for i, c := range text[:n] {
		dst[i] = c
		if c-'0' > 9 {
			digits, afterName = 0, (c|0x20)-'a' < 26 && digits == 0
			continue
		}
		digits++
		if !afterName || digits >= numberReach {
			dst[i] = '0'
		}
	}
}
