package scan

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func textOf(alphabet string, least, most int) *rapid.Generator[[]byte] {
	return rapid.SliceOfN(rapid.SampledFrom([]byte(alphabet)), least, most)
}

func TestLiteralAgreesWithBytesIndex(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const alphabet = "aAbB@`\x00"
		needle := textOf(alphabet, 1, 5).Draw(t, "needle")
		data := append(bytes.Repeat([]byte("x"), rapid.IntRange(0, 100).Draw(t, "lead")), textOf(alphabet, 0, 100).Draw(t, "data")...)
		if got, want := NewLiteral(string(needle)).Index(data), bytes.Index(data, needle); got != want {
			t.Fatalf("exact: got %d, want %d", got, want)
		}
		folded := NewFoldedLiteral(string(needle))
		if got, want := folded.Index(data), bytes.Index(bytes.ToLower(data), bytes.ToLower(needle)); got != want {
			t.Fatalf("folded: got %d, want %d", got, want)
		}
		places := len(data) - len(needle) + 1
		if native, portable := folded.find(data, places), folded.findPortable(data, places); native != portable {
			t.Fatalf("the native kernel gives %d, the portable one %d", native, portable)
		}
	})
}

func TestIDRunAgreesWithRegexp(t *testing.T) {
	longRun := regexp.MustCompile(`[0-9a-f_-]{32,}`)
	rapid.Check(t, func(t *rapid.T) {
		var data []byte
		for range rapid.IntRange(0, 6).Draw(t, "runs") {
			data = append(data, bytes.Repeat(textOf("09af-_", 1, 1).Draw(t, "byte"), rapid.IntRange(0, 70).Draw(t, "length"))...)
			data = append(data, rapid.Byte().Draw(t, "between"))
		}
		data = data[:max(0, len(data)-rapid.IntRange(0, 1).Draw(t, "cut"))]
		want := append(longRun.FindIndex(data), -1, -1)
		if start, end := IDRun(data); start != want[0] || end != want[1] {
			t.Fatalf("got %d to %d, want %v", start, end, want[:2])
		}
		if start, end := idRunPortable(data); start != want[0] || end != want[1] {
			t.Fatalf("the portable kernel gives %d to %d, want %v", start, end, want[:2])
		}
		run := textOf("0123456789abcdef0123456789abcdef-_", 0, 80).Draw(t, "run")
		if got, want := GroupLength(run), bytes.IndexAny(append(run, '-'), "-_"); got != want {
			t.Fatalf("GroupLength is %d, want %d", got, want)
		}
	})
}

func TestOddAgreesWithRegexp(t *testing.T) {
	oddPlace := regexp.MustCompile(`\x00|\x1b|\[..?m|$`)
	rapid.Check(t, func(t *rapid.T) {
		data := append(bytes.Repeat([]byte("[xxxm"), rapid.IntRange(0, 30).Draw(t, "lead")), textOf("xxxxxx[m\x00\x1b", 0, 70).Draw(t, "data")...)
		if want := oddPlace.FindIndex(data)[0]; Odd(data) != want || oddPortable(data) != want {
			t.Fatalf("native %d, portable %d, want %d", Odd(data), oddPortable(data), want)
		}
	})
}

func TestHashDependsOnEveryByteAndTheLength(t *testing.T) {
	seen := map[uint64]bool{}
	for length := range 80 {
		for at := range length + 1 {
			text := make([]byte, length+1)
			text[at] = 1
			if sum := Hash(0, text[:length]); seen[sum] {
				t.Fatalf("length %d, byte %d collides", length, at)
			} else {
				seen[sum] = true
			}
		}
	}
}

var sample = []byte(strings.Repeat(`I0514 10:00:01.000000 1 sync.go:41] "Updated the widget" widget="shop/left" attempt=3`+"\n", 1000))

func BenchmarkLiteral(b *testing.B) {
	l := NewFoldedLiteral("update lease")
	b.SetBytes(int64(len(sample)))
	for b.Loop() {
		l.Index(sample)
	}
}

func BenchmarkIDRun(b *testing.B) {
	b.SetBytes(int64(len(sample)))
	for b.Loop() {
		IDRun(sample)
	}
}
