package scan

import (
	"math/rand/v2"
	"testing"
)

func TestBlankNumbers(t *testing.T) {
	const text, want = "sha256 on eth12 at 2024-05-14T10:07, x12345", "sha256 on eth12 at 0000-00-00T00:00, x12300"
	got := make([]byte, len(text))
	BlankNumbers(got, []byte(text))
	if string(got) != want {
		t.Errorf("got %q", got)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for length := range 2000 {
		const alphabet = "01999/:@AZ[`az{ \xb9\xe1"
		text, fast, portable := make([]byte, length%200), make([]byte, length%200), make([]byte, length%200)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		BlankNumbers(fast, text)
		blankNumbersPortable(portable, text, len(text))
		if string(fast) != string(portable) {
			t.Fatalf("%q gives %q, and portably %q", text, fast, portable)
		}
	}
}
