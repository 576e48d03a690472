package export

import (
	"encoding/json"
	"strings"
	"testing"
)

func checkJSONText(t *testing.T, text string) {
	encoded := append(appendJSONText([]byte{'"'}, text), '"')
	var got string
	if err := json.Unmarshal(encoded, &got); err != nil || got != string([]rune(text)) {
		t.Fatalf("%q became %s: %v", text, encoded, err)
	}
	if strings.ContainsFunc(string(encoded), func(r rune) bool { return r < ' ' || r >= 0x7f && r < 0xa0 }) {
		t.Fatalf("%q holds a control character", encoded)
	}
}

func TestEveryByteAtEveryPlaceInAWord(t *testing.T) {
	for c := range 256 {
		for before := range 17 {
			for after := range 10 {
				checkJSONText(t, strings.Repeat("!", before)+string([]byte{byte(c)})+strings.Repeat(" ", after))
			}
		}
	}
}

func FuzzJSONText(f *testing.F) {
	for _, seed := range []string{"", "plain text, longer than a word", `"a"\b` + "\n\t\r\x00\x7f\u009b\u202e", "12345678\xff\xc3", "日本語 😀 1234567\""} {
		f.Add(seed)
	}
	f.Fuzz(checkJSONText)
}

func BenchmarkJSONText(b *testing.B) {
	const text = `I0317 09:00:01.000001 7 prober.go:107] "Probe failed" probeType="Readiness" pod="shop/cart-7d9f8b6c5d-x2x4z" podUID="0a1b2c3d-0000-4000-8000-000000000001"`
	b.SetBytes(int64(len(text)))
	var dst []byte
	for b.Loop() {
		dst = appendJSONText(dst[:0], text)
	}
}
