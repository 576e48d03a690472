package needle

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"braid/model"
)

func checkAgainstRegexp(t rapid.TB, expr string, texts ...string) {
	q := model.Regexp(expr)
	want, err := q.Matcher()
	if err != nil {
		return
	}
	n, err := Compile(q)
	if err != nil {
		t.Fatalf("%s: %v", expr, err)
	}
	matches := n.NewMatcher()
	for _, text := range texts {
		if got := matches([]byte(text)); got != want.MatchString(text) {
			t.Fatalf("/%s/ on %q: got %v", expr, text, got)
		}
	}
}

func TestMatchersAgreeWithRegexp(t *testing.T) {
	parts := strings.Fields(`a b ab B é . .* + ? | ( ) [ab] [^a] \b \B ^ $ (?m) (?s) \n \d {2} \x20`)
	expr := rapid.SliceOfN(rapid.SampledFrom(parts), 1, 6)
	text := rapid.StringOfN(rapid.SampledFrom([]rune("aaabbAB1 \néÉ")), 0, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		checkAgainstRegexp(t, strings.Join(expr.Draw(t, "expr"), ""), rapid.SliceOfN(text, 30, 30).Draw(t, "texts")...)
	})
}

func TestARegexpWithTooManyStatesStillMatches(t *testing.T) {
	var text strings.Builder
	for i := range 1 << 12 {
		for bit := range 14 {
			text.WriteByte("ab"[i>>bit&1])
		}
	}
	checkAgainstRegexp(t, `a[ab]{14}[cd]`, text.String(), text.String()+"abbbbbbbbbbbbbbc")
}

func TestAFilterAdmitsEscapedText(t *testing.T) {
	for text, raw := range map[string]string{`said "no"`: `said \"No\"`, "code=1": `"code":1`, "節": `\u7bc0`, "a/b": `a\/b`} {
		if n, _ := Compile(model.Text(text)); !n.Admits([]byte(raw)) || n.Admits([]byte("xyz")) {
			t.Errorf("%s in %s", text, raw)
		}
	}
}

func BenchmarkRegexp(b *testing.B) {
	n, _ := Compile(model.Regexp(`failed.*lease`))
	matches, text := n.NewMatcher(), []byte(strings.Repeat("the release was late, ", 12)+"and Failed")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		matches(text)
	}
}
