package model

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

var queryCases = [][2]string{
	{"", ""},
	{`NS:a,b sev>=warn pod_uid:1 -"x y"`, `namespace:a,b severity>=warn uid:1 -"x y"`},
	{"a b OR c AND d", "a b OR c d"},
	{"(a OR b) -(c d) -(-e)", "(a OR b) -(c d) e"},
	{`/exit\/[1-9] x/ /var/lib/kubelet --flag`, `/exit\/[1-9] x/ "/var/lib/kubelet" "--flag"`},
	{"(/a(b)/)", "/a(b)/"},
	{"10:36 prober.go:107 a=b", `"10:36" "prober.go:107" "a=b"`},
	{"since:2025-10-11 10:36 until:Oct 11 10:38:01 lease", `since:"2025-10-11 10:36" until:"Oct 11 10:38:01" lease`},
	{`field.err:"a \"b\", (c)" field."odd key":* node:""`, `field.err:"a \"b\", (c)" field."odd key":* node:""`},
	{`or "OR"`, `or "OR"`},
}

func TestQueriesReadAndWriteBack(t *testing.T) {
	for _, c := range queryCases {
		if q, err := ParseQuery(c[0]); err != nil || q.String() != c[1] {
			t.Errorf("%s: got %s, %v; want %s", c[0], q, err, c[1])
		}
	}
}

func TestSyntaxErrorsSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		"a nod:x":     `column 3: "nod" is not a field; to find this text, quote it: "nod:x"`,
		"é (a":        "column 3: this ( is never closed",
		"a)":          "column 2: this ) closes nothing",
		`a "b`:        "column 3: this quote is never closed",
		"a OR":        "column 5: a term is missing here",
		"node: a":     "column 6: a value is missing here",
		"sev:loud":    `column 5: "loud" is not a severity`,
		"sev>error":   "column 4: write severity:LEVEL",
		"since:later": `column 7: "later" is not a time`,
		"/a(/":        "column 1: error parsing regexp",
		"f(x)":        "column 2: a space is missing here",

		strings.Repeat("(", 1000): "nested too deeply",
	} {
		_, err := ParseQuery(text)
		if _, ok := errors.AsType[*SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %.200v, want %s", text, err, want)
		}
	}
}

func TestCaseIsIgnoredWithoutACapital(t *testing.T) {
	for _, c := range []struct {
		q    Query
		want bool
	}{{Text("lease"), true}, {Text("Lease"), false}, {Regexp(`l\S+`), true}, {Regexp(`Le\S+`), false}} {
		if m, err := c.q.Matcher(); err != nil || m.MatchString("LEASE") != c.want {
			t.Errorf("%s: %v, %v", c.q, m, err)
		}
	}
}

func FuzzParseQuery(f *testing.F) {
	for _, c := range queryCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		q, err := ParseQuery(text)
		if err != nil {
			if err.Error() == "" {
				t.Fatal("an error with no text")
			}
			return
		}
		if again, err := ParseQuery(q.String()); err != nil || !reflect.DeepEqual(again, q) {
			t.Fatalf("%q is written as %q, which reads as %#v, %v", text, q.String(), again, err)
		}
	})
}
