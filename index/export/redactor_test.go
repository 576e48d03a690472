package export

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"braid/index/analyze"
)

// planted are secrets in their usual surroundings. No four bytes in a row of what is between « and » may be written.
var planted = []string{
	"postgres://app:«Zq7xKw9vJm3pQz5r»@db:5432/shop",
	"password=«Zq7&Kw9,Jm3;Qz5r»",
	`{"token": "«Zq7x Kw9v: Jm3p Qz5r»"}`,
	"password: «Zq7xKw9vJm3p» was refused by the server at once",
	"--token «zqxjkw.vjmqzxkwvjqzxkw7»",
	"EnvVar{Name:DB_PASSWORD,Value:«Zq7xKw9vJm3p»,ValueFrom:nil,}",
	"AKIA«ZQXJKWVJMQZXKWVJ»",
	"«zqxj.kwvj@qzxk-wvjm».com",
	"«zqxj.kwvjqzxk».pl",
	"«198.251.177.233»",
	"«fd7b:9c4e:77af:d3b9::e9c7»",
	"«fa:ce:b7:9d:e7:c9»",
}

func unmarked(text string) string { return strings.NewReplacer("«", "", "»", "").Replace(text) }

func checkNoPartShows(t *testing.T, out string) {
	t.Helper()
	for _, text := range planted {
		_, secret, _ := strings.Cut(text, "«")
		secret, _, _ = strings.Cut(secret, "»")
		for i := range len(secret) - 3 {
			if at := strings.Index(out, secret[i:i+4]); at >= 0 {
				t.Fatalf("part of %q shows: %s", text, out[max(0, at-80):min(len(out), at+80)])
			}
		}
	}
}

// Whoever makes a title may start at any word of a message, and cut it at any byte.
func TestNoPartOfASecretShowsWhereverItIsCut(t *testing.T) {
	ix, _ := open(t, "a.log", unmarked(strings.Join(planted, "\n")))
	r, err := NewRedactor(t.Context(), Options{Redact: true}, ix)
	check(t, err)
	for _, text := range planted {
		text = "saw " + unmarked(text) + " again"
		if r.Text(text) == text {
			t.Errorf("%q is unchanged", text)
		}
		for start := range len(text) {
			lead := "…"
			if start == 0 || text[start-1] == ' ' {
				lead = ""
			}
			for end := start + 1; end <= len(text); end++ {
				checkNoPartShows(t, r.Text(lead+text[start:end]+"…"))
			}
		}
	}
}

// A title keeps the start of a message, and an excerpt its first and last 250 bytes.
func TestNoPartOfASecretIsWrittenAtAnyOffset(t *testing.T) {
	const furthest, perBundle = 300, 10 // so many findings are written in full
	filler := strings.Repeat("the store could not be opened and ", 10)
	for from := 0; from < furthest; from += perBundle {
		var files []string
		for n := range perBundle {
			words := filler[:from+n]
			files = append(files, fmt.Sprintf("app-%c.log", 'a'+n),
				fmt.Sprintf("F0317 10:%02d:00.000000 1 main.go:1] %s %s %s\n", 5*n, words, unmarked(planted[(from+n)%len(planted)]), words))
		}
		ix, _ := open(t, files...)
		for _, format := range []string{"markdown", "text", "raw", "jsonl", "csv"} {
			out := written(t, ix.All(), Options{Format: format, Redact: true, Rules: builtInRules(t)})
			checkNoPartShows(t, out)
			if !strings.Contains(out, "app-a") && format != "raw" {
				t.Fatalf("%s lacks the records:\n%s", format, out)
			}
		}
	}
}

func TestExportsThatShareAMapAgree(t *testing.T) {
	ix, _ := open(t, "a.log", "I0317 10:00:00.000000 1 a.go:1] from 10.1.1.1 password=first-s3cret\n"+
		"F0317 10:00:01.000000 1 a.go:2] lost 10.2.2.2 password=second-s3cret\n")
	path := filepath.Join(t.TempDir(), "map.jsonl")
	const second = "lost redacted-ip-1 password=redacted-password-1"
	for _, c := range []struct{ query, format, want string }{
		{"lost", "raw", second},
		{"", "raw", "from redacted-ip-2 password=redacted-password-2"},
		{"", "jsonl", second},
		{"", "markdown", second},
	} {
		if got := written(t, selected(t, ix, c.query), Options{Format: c.format, RedactMap: path}); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %q:\n%s", c.format, c.want, got)
		}
	}
	info, err := os.Stat(path)
	check(t, err)
	if kept := readFile(t, path); info.Mode().Perm() != 0o600 || !strings.Contains(kept, "10.2.2.2") || strings.Contains(kept, "s3cret") {
		t.Errorf("mode %v:\n%s", info.Mode(), kept)
	}
}

func TestMapVersion1StaysReadable(t *testing.T) {
	ix, _ := open(t, "a.log", "password=hunter2 at 10.9.9.9 and 10.1.1.1\n")
	path := filepath.Join(t.TempDir(), "map")
	check(t, os.WriteFile(path, []byte(readFile(t, "testdata/redact-map-v1.jsonl")), 0o600))
	want := "password=redacted-password-4 at redacted-ip-8 and redacted-ip-7\n"
	if got := written(t, ix.All(), Options{Format: "raw", RedactMap: path}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFileThatIsNoMapIsLeftAlone(t *testing.T) {
	ix, dir := open(t, "a.log", "at 10.1.1.1\n")
	for content, want := range map[string]string{
		"my notes\n":                            "holds something else",
		`{"braid_redact_map":2}`:                "newer",
		"{\"braid_redact_map\":1}\n{\"stand_in": "line 2 is damaged",
	} {
		path := filepath.Join(t.TempDir(), "map")
		check(t, os.WriteFile(path, []byte(content), 0o600))
		var out strings.Builder
		_, err := Write(t.Context(), &out, ix.All(), Options{RedactMap: path})
		if err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 || readFile(t, path) != content {
			t.Errorf("%q: error %v, output %q", content, err, out.String())
		}
	}
	elsewhere := filepath.Join(t.TempDir(), "out")
	for output, path := range map[string]string{"": filepath.Join(dir, "map"), elsewhere: elsewhere} {
		if err := (Options{RedactMap: path, View: View{Paths: []string{dir}}}).Check(output); err == nil {
			t.Errorf("the map %s was accepted beside the output %q", path, output)
		}
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

var loadRules = sync.OnceValues(func() (*analyze.Rules, error) { return analyze.LoadRules() })

func builtInRules(t testing.TB) *analyze.Rules {
	rules, err := loadRules()
	check(t, err)
	return rules
}
