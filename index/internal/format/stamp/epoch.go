package stamp

import (
	"strconv"

	"braid/index/internal/scan"
)

// ReadEpoch reads a Unix time. Its size tells seconds from milli-, micro- and nanoseconds.
func ReadEpoch(text []byte) (Stamp, int) {
	whole := scan.SkipDigits(text, 0)
	if whole == 1 && scan.At(text, 1) == '.' {
		return readScientificEpoch(text)
	}
	const secondDigits = 10
	if whole%3 != 1 || whole < secondDigits || whole > 19 || text[0] == '0' || text[0] == '9' {
		return Stamp{}, 0
	}
	s, end := Stamp{Kind: Absolute}, whole
	if scan.At(text, whole) == '.' && scan.IsDigit(scan.At(text, whole+1)) {
		end = scan.SkipDigits(text, whole+1)
	}
	const nanoDigits = 19
	count := 0
	for _, c := range text[:end] {
		if c != '.' && count < nanoDigits {
			s.Nanos = s.Nanos*10 + int64(c-'0')
			count++
		}
	}
	s.Digits = uint8(count - secondDigits)
	s.Nanos *= s.Unit()
	return s, end
}

// readScientificEpoch reads 1.6e+09, by moving the point rather than through a float that would round it.
func readScientificEpoch(text []byte) (Stamp, int) {
	mantissaEnd := scan.SkipDigits(text, 2)
	if !scan.HasPrefix(text[mantissaEnd:], "e+") {
		return Stamp{}, 0
	}
	end := scan.SkipDigits(text, mantissaEnd+2)
	exponent, err := strconv.Atoi(string(text[mantissaEnd+2 : end]))
	if err != nil || exponent != 9 && exponent != 12 {
		return Stamp{}, 0
	}
	nanos := []byte("0000000000000000000")
	nanos[0] = text[0]
	given := copy(nanos[1:], text[2:mantissaEnd])
	s, n := ReadEpoch(nanos)
	if n == 0 {
		return s, 0
	}
	s.Digits = uint8(max(given-9, 0))
	return s, end
}

// ReadUptime reads "[   12.345678]".
func ReadUptime(text []byte) (Stamp, int) {
	start := scan.SkipSpaces(text, 1)
	whole := scan.SkipDigits(text, start)
	if scan.At(text, 0) != '[' || whole == start || whole-start > 9 {
		return Stamp{}, 0
	}
	seconds := int64(0)
	for _, c := range text[start:whole] {
		seconds = seconds*10 + int64(c-'0')
	}
	s, end := readFraction(text, whole, Stamp{Nanos: seconds * second, Kind: Uptime})
	if s.Digits != 6 || scan.At(text, end) != ']' {
		return Stamp{}, 0
	}
	return s, end + 1
}
