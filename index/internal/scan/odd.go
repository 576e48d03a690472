package scan

// oddReach is how far past a place the test for a colour code looks.
const oddReach = 3

// Odd returns the first place at which data has a NUL, an ESC, or what could be the colour reset
// "[0m" or "[39m", and len(data) where it has none. Text with none of them needs no cleaning.
func Odd(data []byte) int { return odd(data) }

func oddPortable(data []byte) int {
	for i := 0; i < len(data); {
		for ; i+wordSize <= len(data); i += wordSize {
			if w := word(data[i:]); zeroBytes(w)|zeroBytes(w^everyByte*0x1b)|zeroBytes(w^everyByte*'[') != 0 {
				break
			}
		}
		for end := min(len(data), i+wordSize); i < end; i++ {
			rest := data[i:]
			if c := rest[0]; c == 0 || c == 0x1b || c == '[' && (len(rest) > 2 && rest[2] == 'm' || len(rest) > 3 && rest[3] == 'm') {
				return i
			}
		}
	}
	return len(data)
}
