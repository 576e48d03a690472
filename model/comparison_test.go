package model

import (
	"errors"
	"strings"
	"testing"
)

func TestComparisonsReadAndWriteBack(t *testing.T) {
	for text, want := range map[string]string{
		"field.took>200ms":                    "field.took>200ms",
		"field.took >= 1m30s lease":           "field.took>=1m30s lease",
		`-(field.a.b<1Mi OR field."a b"<=-2)`: `-(field.a.b<1Mi OR field."a b"<=-2)`,
		`"field.took>200ms" took>1`:           `"field.took>200ms" "took>1"`,
		"field.op:>5 field.x y":               "field.op:>5 field.x y",
	} {
		if q, err := ParseQuery(text); err != nil || q.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, q, err, want)
		}
	}
}

func TestAComparisonThatIsNotUnderstoodSaysWhere(t *testing.T) {
	for text, want := range map[string]string{
		"field.took>fast":  `column 12: "fast" is not a number`,
		"a field.took>":    "column 14: write a number",
		"field.took>1s,2s": `column 12: "1s,2s" is not`,
		"field.took<>2":    `column 12: ">2" is not`,
		"field.code=500":   "column 11: write field.code:VALUE",
		"field.code != 5":  "column 12: write field.code:VALUE",
	} {
		_, err := ParseQuery(text)
		if _, ok := errors.AsType[*SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		text    string
		want    Number
		written string
	}{
		{"500", Number{500, NoUnit}, "500"},
		{"-1.5e3", Number{-1500, NoUnit}, "-1500"},
		{".25", Number{0.25, NoUnit}, "0.25"},
		{"530.847042ms", Number{0.530847042, Seconds}, "531ms"},
		{"999.9ms", Number{0.9999, Seconds}, "1s"},
		{"12 µs", Number{12e-6, Seconds}, "12µs"},
		{"1m30s", Number{90, Seconds}, "1m30s"},
		{"0s", Number{0, Seconds}, "0s"},
		{"1Mi", Number{1 << 20, Bytes}, "1.05MB"},
		{"20 kB", Number{20_000, Bytes}, "20kB"},
	} {
		if got, ok := ParseNumber(c.text); !ok || got != c.want || got.String() != c.written {
			t.Errorf("%s: got %#v (%[2]s), %v", c.text, got, ok)
		}
	}
	for _, text := range []string{"", "-", "NaN", "Inf", "0x10", "1_000", "10.0.0.1", "1e999", "1e308P", "5 pods", "3d", "12:30", "2024-10-24"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}
