package shape

import (
	"bytes"
	"regexp/syntax"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func sameShape(a, b string) bool { return bytes.Equal(Blank(nil, []byte(a)), Blank(nil, []byte(b))) }

func TestBlank(t *testing.T) {
	const id, otherID = "0c1d2e3f-1111-4222-8333-444455556666", "9a8b7c6d-5555-4666-8777-88889999aaaa"
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"2024-05-14T10:00:01Z took 12ms for " + id, "2025-01-02T23:59:59Z took 97ms for " + otherID, true},
		{"listing v1.Pod", "listing v2.Pod", false},
		{"a x509 fault", "a x508 fault", false},
		{"pod" + id, "poa" + id, false},
		{"disk full", "disk fail", false},
		{strings.Repeat("-", 40), strings.Repeat("_", 40), false},
	} {
		for pad := range 40 { // in and across vectors
			indent := strings.Repeat(" ", pad)
			if same := sameShape(indent+c.a, indent+c.b); same != c.same {
				t.Errorf("%q and %q after %d spaces: same shape is %t", c.a, c.b, pad, same)
			}
		}
	}
}

func TestSteadyPart(t *testing.T) {
	for text, want := range map[string]string{
		"Failed to add": "Failed to ", "disk failed": "disk failed", "x509: expired": "x509: expired", "exit code 137 seen": "exit code ",
		"10.0.0.1": ".", "deadbeef": "", "crio-": "crio-", `uid="a`: `uid="`, "": "",
	} {
		if got := SteadyPart(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTextsOfOneShapeHoldTheSameSteadyParts(t *testing.T) {
	words := rapid.SampledFrom([]string{"pod", "crio-", " ", "=", "failed", "a", "s", ".scope", "v1", "sha256:", "NUMBER", "ID", "ID"})
	rapid.Check(t, func(t *rapid.T) {
		var a, b string
		for _, word := range rapid.SliceOfN(words, 1, 8).Draw(t, "words") {
			if expr, varies := map[string]string{"NUMBER": ` [0-2]{2}`, "ID": `[0ab]{2}1[0-9a-f]{28}1[0ab]{2}`}[word]; varies {
				a, b = a+rapid.StringMatching(expr).Draw(t, "a"), b+rapid.StringMatching(expr).Draw(t, "b")
			} else {
				a, b = a+word, b+word
			}
		}
		for from := 0; from < len(a) && sameShape(a, b); from++ {
			for to := from; to <= len(a); to++ {
				if part := SteadyPart(a[from:to]); !strings.Contains(b, part) {
					t.Fatalf("%q has %q, and %q has not", a, part, b)
				}
			}
		}
	})
}

func TestIgnoresNumbers(t *testing.T) {
	for expr, want := range map[string]bool{`took (\S+)`: true, `code (\d+)`: true, `[^"]+`: true, `code [1-9]`: false, `a|(b 503)`: false} {
		if re, err := syntax.Parse(expr, syntax.Perl); err != nil || IgnoresNumbers(re) != want {
			t.Errorf("%s: want %t (%v)", expr, want, err)
		}
	}
}
