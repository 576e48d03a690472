package termtext

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestClean(t *testing.T) {
	for _, c := range []struct{ in, line, lines string }{
		{"plain text, long enough for words", "plain text, long enough for words", "plain text, long enough for words"},
		{"a\tb\r\nc\rd", "a b↵c␍d", "a    b\nc␍d"},
		{"title \x1b]0;x\a\x7f", "title ␛]0;x␇␡", "title ␛]0;x␇␡"},
		{"\u009b2J \u202egnp \xff", "�2J �gnp �", "�2J �gnp �"},
		{"日本語 e\u0301", "日本語 e\u0301", "日本語 e\u0301"},
	} {
		if got := Clean(c.in); got != c.line {
			t.Errorf("Clean(%q) = %q, want %q", c.in, got, c.line)
		}
		if got := CleanLines(c.in); got != c.lines {
			t.Errorf("CleanLines(%q) = %q, want %q", c.in, got, c.lines)
		}
	}
}

func TestNoControlSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := strings.Repeat("x", rapid.IntRange(0, 20).Draw(t, "lead")) + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		got := Clean(in + "and a plain tail")
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
			t.Fatalf("Clean(%q) = %q", in, got)
		}
	})
}

func TestCutting(t *testing.T) {
	for _, c := range []struct {
		in          string
		width       int
		right, left string
	}{
		{"abc", 5, "abc", "abc"},
		{"abcdef", 4, "abc…", "…def"},
		{"日本語", 4, "日…", "…語"},
		{"abe\u0301", 3, "abe\u0301", "abe\u0301"},
		{"abe\u0301de", 4, "abe\u0301…", "…e\u0301de"},
		{"abc", 0, "", ""},
		{"abc", -2, "", ""},
	} {
		right, left := Truncate(c.in, c.width), TruncateLeft(c.in, c.width)
		if right != c.right || left != c.left {
			t.Errorf("%q in %d: %q, %q; want %q, %q", c.in, c.width, right, left, c.right, c.left)
		}
	}
}

func TestAppendDoesNotAllocate(t *testing.T) {
	buf := make([]byte, 0, 256)
	if n := testing.AllocsPerRun(10, func() { AppendLines(Append(buf, "a\x1b[0m é\n"), "b\t\xff\n") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkAppend(b *testing.B) {
	line := strings.Repeat("an ordinary line of a log ", 10)
	buf := make([]byte, 0, len(line))
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		Append(buf, line)
	}
}
