package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"braid/index"
	"braid/index/demo"
	"braid/model"
)

// open writes the files, each a name and its text, to a new folder and opens that.
func open(t testing.TB, files ...string) (ix *index.Index, dir string) {
	t.Helper()
	dir = t.TempDir()
	for file := range slices.Chunk(files, 2) {
		check(t, os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600))
	}
	return openPath(t, dir), dir
}

func openPath(t testing.TB, path string) *index.Index {
	t.Helper()
	ix, err := index.Open(t.Context(), []string{path}, index.Options{Year: 2026, SpoolDir: t.TempDir()})
	check(t, err)
	t.Cleanup(func() { ix.Close() })
	return ix
}

func openDemo(t testing.TB) *index.Index {
	dir := t.TempDir()
	_, err := demo.Write(t.Context(), dir, demo.Options{Size: 1})
	check(t, err)
	return openPath(t, dir)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t testing.TB, sel *index.Selection, opts Options) string {
	t.Helper()
	var out strings.Builder
	_, err := Write(t.Context(), &out, sel, opts)
	check(t, err)
	return out.String()
}

func selected(t testing.TB, ix *index.Index, query string) *index.Selection {
	t.Helper()
	q, err := model.ParseQuery(query)
	check(t, err)
	sel, err := ix.Select(t.Context(), q)
	check(t, err)
	return sel
}

// numbered is a log of records n0, n1, ... a millisecond apart, from first and in steps.
func numbered(first, step, count int) string {
	var text strings.Builder
	for i := range count {
		n := first + i*step
		fmt.Fprintf(&text, "2026-03-17T09:00:%02d.%03dZ n%d.\n", n/1000, n%1000, n)
	}
	return text.String()
}

func TestTextIsAlignedAndIndented(t *testing.T) {
	ix, _ := open(t, "journal.log", `Mar 17 09:00:01.000001 east-a kubelet[7]: I0317 09:00:01.000001 7 prober.go:10] "Probe" out=<
Mar 17 09:00:01.000001 east-a kubelet[7]: 	second line
Mar 17 09:00:01.000001 east-a kubelet[7]:  >
Mar 17 09:00:02.500000 westward crio[9]: level=error msg=gone
`)
	lines := strings.Split(written(t, ix.All(), Options{}), "\n")
	if first, last := lines[0], lines[len(lines)-2]; !strings.HasPrefix(first, "2026-03-17T09:00:01.000001Z east-a   info    kubelet/prober  Probe") ||
		last != "2026-03-17T09:00:02.500000Z westward error   crio            gone" || !strings.HasPrefix(lines[1], indent) {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}

func TestLimitAndContext(t *testing.T) {
	ix, _ := open(t, "even.log", numbered(0, 2, 6), "odd.log", numbered(1, 2, 6))
	for _, c := range []struct {
		opts Options
		want string
	}{
		{Options{}, "n4. n10."},
		{Options{Before: 1, After: 2}, "n3. n4. n5. n6. n9. n10. n11."},
		{Options{Before: 99, Limit: 1}, "n0. n1. n2. n3. n4."},
		{Options{Before: 1, After: 1, ContextInSource: true}, "n2. n4. n6. n8. n10."},
		{Options{MarkedOnly: true, Marks: []Mark{{Row: 10}, {Row: 3}}, After: 1}, "n10. n11."},
	} {
		c.opts.Format = "raw"
		got := slices.DeleteFunc(strings.Fields(written(t, selected(t, ix, "n4.,n10."), c.opts)), func(word string) bool { return word[0] != 'n' })
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v gives %s, want %s", c.opts, got, c.want)
		}
	}
}

func TestNotesGoWithMarkedRecords(t *testing.T) {
	ix, _ := open(t, "a.log", numbered(0, 1, 3))
	for format, want := range map[string]string{"text": "\n    note: see this\n", "jsonl": `,"note":"see this"`, "csv": `,"see this"`, "markdown": "Note: see this"} {
		if got := written(t, ix.All(), Options{Format: format, MarkedOnly: true, Marks: []Mark{{1, "see this"}}}); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", format, want, got)
		}
	}
}

const hostile = "2026-03-17T09:00:00Z title \x1b]0;owned\x07 \u009b2J \x7f \u202e \xff ``` <b>\n" +
	`{"level":"error","ts":"2026-03-17T09:00:01Z","msg":"=1+1\n` + "````" + `\n# heading \u001b]52;c;eA==\u0007"}` + "\n" +
	`{"level":"info","ts":"2026-03-17T09:00:02Z","msg":"@SUM(1);-2 \"quoted\", \"\"twice\"\"\ttab"}` + "\n"

func TestNoControlCharacterGetsOut(t *testing.T) {
	ix, _ := open(t, "-a\x1b[2Jb.log", hostile)
	for _, format := range []string{"text", "raw", "jsonl", "csv", "markdown"} {
		got := written(t, ix.All(), Options{Format: format, Terminal: true, Marks: []Mark{{0, "\x1b[1m"}, {1, ""}}})
		if i := strings.IndexFunc(got, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }); i >= 0 || !strings.Contains(got, "title") {
			t.Errorf("%s: at %d in %q", format, i, got)
		}
	}
	if got := written(t, ix.All(), Options{Format: "raw"}); got != hostile {
		t.Errorf("raw is not the original: %q", got)
	}
}

func TestCSVCellsAreNeverFormulas(t *testing.T) {
	ix, _ := open(t, "+name.log", hostile)
	rows, err := csv.NewReader(strings.NewReader(written(t, ix.All(), Options{Format: "csv"}))).ReadAll()
	check(t, err)
	for _, cell := range slices.Concat(rows...) {
		if cell != "" && strings.Contains("=+-@\t\r", cell[:1]) {
			t.Errorf("%q could run", cell)
		}
	}
	if got, want := rows[3][slices.Index(rows[0], "message")], "'@SUM(1);-2 \"quoted\", \"\"twice\"\"\ttab"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMessageCannotLeaveItsBlock(t *testing.T) {
	ix, _ := open(t, "a.log", hostile)
	notes := written(t, ix.All(), Options{Format: "markdown", Marks: []Mark{{1, "<img src=x>\n```"}}, View: View{Paths: []string{"[a](b)"}}})
	fence := ""
	for line := range strings.SplitSeq(notes, "\n") {
		ticks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
		line = strings.ReplaceAll(line, `\# heading`, "") // a finding quotes its cause in a sentence, escaped
		switch {
		case fence == "" && len(ticks) >= 3:
			fence = ticks
		case fence != "" && strings.HasPrefix(strings.TrimSpace(line), fence):
			fence = ""
		case fence == "" && (strings.Contains(line, "heading") || strings.Contains(line, "<") || strings.Contains(line, "[a]")):
			t.Errorf("%q stands outside a block", line)
		}
	}
	if fence != "" || !strings.Contains(notes, "(a.log:2)") {
		t.Errorf("got\n%s", notes)
	}
}

func TestNotesGroupThousands(t *testing.T) {
	ix, _ := open(t, "a.log", numbered(0, 1, 1500))
	if notes := written(t, ix.All(), Options{Format: "markdown"}); !strings.Contains(notes, "| 1,500 | 0 | 0 |") {
		t.Errorf("got\n%s", notes)
	}
}

func TestBytesDoNotDependOnCores(t *testing.T) {
	var log strings.Builder
	for i := range 5 * batchRows {
		fmt.Fprintf(&log, "2026-03-17T09:00:00Z from 10.0.%d.%d to 10.1.0.%d\n", i/256, i%256, i%7)
	}
	ix, _ := open(t, "a.log", log.String())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, format := range []string{"text", "jsonl", "parquet"} {
		runtime.GOMAXPROCS(1)
		want := written(t, ix.All(), Options{Format: format, Redact: true})
		runtime.GOMAXPROCS(8)
		if got := written(t, ix.All(), Options{Format: format, Redact: true}); got != want {
			t.Errorf("%s differs", format)
		}
	}
}

func TestRedactionReachesEveryKey(t *testing.T) {
	const node = "ip-10-0-1-23.corp.example.com"
	ix, dir := open(t, node+".log", "Mar 17 09:00:01.000001 "+node+` kubelet[7]: E0317 09:00:01.000001 7 a.go:1] "Failed" pod="shop/etcd-`+node+`" ip="10.0.1.23"`+"\n")
	opts := Options{Redact: true, Marks: []Mark{{0, "on " + node}}, MarkedOnly: true,
		View: View{Paths: []string{filepath.Join(dir, node+".log")}, Query: model.Term(model.KeyNode, node)}}
	for _, opts.Format = range []string{"text", "raw", "jsonl", "csv", "markdown"} {
		got := written(t, ix.All(), opts)
		if strings.Contains(got, "example") || strings.Contains(got, "1-23") || strings.Contains(got, "1.23") ||
			!strings.Contains(got, "etcd-ip-redacted-ip-1.redacted-domain-1") {
			t.Errorf("%s:\n%s", opts.Format, got)
		}
	}
	reopened, _ := open(t, "slice.jsonl", written(t, ix.All(), Options{Format: "jsonl", Redact: true}))
	if got := reopened.Nodes(); !slices.Equal(got, []string{"ip-redacted-ip-1.redacted-domain-1"}) {
		t.Errorf("the slice reopens with the nodes %q", got)
	}
}

func TestCompression(t *testing.T) {
	ix, _ := open(t, "a.log", numbered(0, 1, 2000))
	for name, unpack := range map[string]func(io.Reader) (io.Reader, error){
		"s.JSONL.gz":  func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		"s.jsonl.zst": func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
	} {
		path := filepath.Join(t.TempDir(), name)
		_, err := Save(t.Context(), path, ix.All(), Options{})
		check(t, err)
		packed, err := os.ReadFile(path)
		check(t, err)
		r, err := unpack(bytes.NewReader(packed))
		check(t, err)
		if got, err := io.ReadAll(r); err != nil || string(got) != written(t, ix.All(), Options{Format: "jsonl"}) {
			t.Errorf("%s does not unpack to the export: %v", name, err)
		}
	}
}

func TestExportSaysWhatItLost(t *testing.T) {
	for _, format := range []string{"raw", "jsonl", "parquet"} {
		ix, dir := open(t, "kept.log", numbered(0, 2, 4000), "shrinks.log", numbered(1, 2, 4000))
		check(t, os.Truncate(filepath.Join(dir, "shrinks.log"), 0))
		result, err := Write(t.Context(), io.Discard, ix.All(), Options{Format: format})
		check(t, err)
		if result.Records != 4000 || !slices.Equal(result.Warnings, []string{"shrinks.log changed after it was opened: the export lost 4,000 of its records"}) {
			t.Errorf("%s: %+v", format, result)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	ix := openDemo(b)
	for _, opts := range []Options{{Format: "raw"}, {Format: "text"}, {Format: "jsonl"}, {Format: "csv"}, {Format: "parquet"}, {Format: "jsonl", Redact: true}} {
		b.Run(fmt.Sprintf("%s,redact=%t", opts.Format, opts.Redact), func(b *testing.B) {
			for b.Loop() {
				_, err := Write(b.Context(), io.Discard, ix.All(), opts)
				check(b, err)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*ix.Len()), "ns/record")
		})
	}
}
