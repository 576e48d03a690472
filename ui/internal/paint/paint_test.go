package paint

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"braid/model/termtext"
)

var sgr = regexp.MustCompile(`\x1b\[[0-9;]*m`)

var awkwardText = rapid.StringOf(rapid.SampledFrom([]rune("ab 日本\u0301\u200d😀\x1b[m\n\t\u202e\u009b")))

func TestSelectedLineIsExactlyItsWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(0, 30).Draw(t, "width")
		line := Row(width, true).
			Cell(Bold, awkwardText.Draw(t, "cell"), rapid.IntRange(-1, 12).Draw(t, "cell width")).
			Text(NewText(Key, awkwardText.Draw(t, "text")).Skip(rapid.IntRange(0, 5).Draw(t, "skip"))).String()
		if plain := sgr.ReplaceAllString(line, ""); ansi.StringWidth(line) != width || strings.ContainsFunc(plain, unicode.IsControl) {
			t.Fatalf("%q is not %d clean cells", line, width)
		}
	})
}

func TestWrapKeepsEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := awkwardText.Draw(t, "text"), rapid.IntRange(2, 20).Draw(t, "width")
		lines := Wrap(text, width)
		if strings.Join(lines, "") != strings.ReplaceAll(termtext.CleanLines(text), "\n", "") ||
			slices.ContainsFunc(lines, func(line string) bool { return termtext.Width(line) > width }) {
			t.Fatalf("%q", lines)
		}
	})
}

func TestHighlights(t *testing.T) {
	const uid = "0a1b2c3d-1111-2222-3333-444455556666"
	text := NewText(Plain, "libpod-"+uid+"-config face exit=1")
	text.HighlightIDs()
	text.Highlight(regexp.MustCompile(`exit=\d`).FindAllStringIndex(text.chars, -1))
	styled := map[Style]string{}
	for i, style := range text.styles {
		styled[style] += text.chars[i : i+1]
	}
	if styled[ID] != uid || styled[Hit] != "exit=1" {
		t.Errorf("IDs %q, hits %q", styled[ID], styled[Hit])
	}
}
