package index

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"braid/model"
)

// files is a bundle to write, by path.
type files map[string]string

func (f files) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for path, text := range f {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func openPaths(t testing.TB, opts Options, paths ...string) *Index {
	t.Helper()
	opts.SpoolDir = t.TempDir()
	ix, err := Open(t.Context(), paths, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

func (f files) open(t testing.TB) *Index {
	t.Helper()
	return openPaths(t, Options{}, f.write(t))
}

// lines joins lines into a file, long enough that none is over half of it.
func lines(each ...string) string {
	text := strings.Join(each, "\n") + "\n"
	return text + strings.Repeat("\n", len(text))
}

func query(t testing.TB, ix *Index, text string) *Selection {
	t.Helper()
	q, err := model.ParseQuery(text)
	if err != nil {
		t.Fatal(err)
	}
	sel, err := ix.Select(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return sel
}

func recordsOf(t testing.TB, sel *Selection) (records []model.Record) {
	t.Helper()
	for row := range sel.Rows() {
		r, err := sel.Index().Record(row)
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, r)
	}
	return records
}

// expect compares each record of a selection, as show prints it.
func expect(t *testing.T, sel *Selection, show func(model.Record) string, want ...string) {
	t.Helper()
	var got []string
	for _, r := range recordsOf(t, sel) {
		got = append(got, show(r))
	}
	if !slices.Equal(got, want) {
		t.Errorf("\n got: %q\nwant: %q", got, want)
	}
}

// tag is the first word of a message, by which tests name their records.
func tag(r model.Record) string { return strings.Fields(r.Message)[0] }

func tagAndTime(r model.Record) string {
	return tag(r) + " " + r.Time.Format("2006-01-02 15:04:05.999")
}

// kubelet is a line of a node's kubelet journal, at a second past 10:00.
func kubelet(second int, node, message string) string {
	clock := fmt.Sprintf("10:%02d:%02d.000000", second/60, second%60)
	return fmt.Sprintf("May 14 %s %s kubenswrapper[7]: I0514 %s 7 kubelet.go:1] %s", clock, node, clock, message)
}

const collected = "2024-05-14 12:00:00.1 +0000 UTC m=+0.1\n"
