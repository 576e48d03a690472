package export_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"braid/index"
	"braid/index/casefile"
	"braid/index/demo"
	"braid/index/export"
	"braid/model"
)

func openAll(t *testing.T, paths ...string) *index.Index {
	t.Helper()
	ix, err := index.Open(t.Context(), paths, index.Options{SpoolDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

// sliceOf saves the records that a query selects as JSONL, and returns the file's path.
func sliceOf(t *testing.T, ix *index.Index, query string, opts export.Options) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "slice.jsonl")
	if _, err := export.Save(t.Context(), path, selection(t, ix, query), opts); err != nil {
		t.Fatal(err)
	}
	return path
}

func selection(t *testing.T, ix *index.Index, query string) *index.Selection {
	t.Helper()
	q, err := model.ParseQuery(query)
	if err != nil {
		t.Fatal(err)
	}
	sel, err := ix.Select(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return sel
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "edited.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// The fixture is frozen: every later release must read it, and version 2 must be written just so.
func TestVersion2Slice(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	const path = "testdata/slice-v2.jsonl"
	ix := openAll(t, path)
	var work casefile.Case
	if _, err := work.Load(ix, nil); err != nil {
		t.Fatal(err)
	}
	var opts export.Options
	work.AddTo(&opts, ix)
	if want := []export.Mark{{Row: 0, Note: "the first sign"}, {Row: 1}}; !slices.Equal(opts.Marks, want) || opts.Summary != "The disk stalled.\nReplace it." {
		t.Errorf("marks %v, summary %q", opts.Marks, opts.Summary)
	}
	for query, want := range map[string]int{"uid:0a1b2c3d-0000-4000-8000-000000000001": 1, "is:log": 2, "is:audit": 1} {
		if got := selection(t, ix, query).Len(); got != want {
			t.Errorf("%s selects %d records, want %d", query, got, want)
		}
	}
	if again := contents(t, sliceOf(t, ix, "", opts)); again != contents(t, path) {
		t.Errorf("written again as\n%s", again)
	}
}

func TestSlicesAreWhole(t *testing.T) {
	dir := t.TempDir()
	if _, err := demo.Write(t.Context(), dir, demo.Options{Size: 1}); err != nil {
		t.Fatal(err)
	}
	bundle := openAll(t, dir)
	const early, late = "since:09:40 until:09:42", "since:09:41 until:09:43"
	first, second := sliceOf(t, bundle, early, export.Options{}), sliceOf(t, bundle, late, export.Options{})
	union := selection(t, bundle, "since:09:40 until:09:43").Len()

	t.Run("each record shows once", func(t *testing.T) {
		for name, c := range map[string]struct {
			paths []string
			want  int
		}{
			"two slices":            {[]string{first, second}, union},
			"two slices in a file":  {[]string{fileWith(t, contents(t, first)+contents(t, second))}, union},
			"a bundle and a slice":  {[]string{dir, first}, bundle.Len()},
			"and a redacted one":    {[]string{dir, sliceOf(t, bundle, early, export.Options{Redact: true})}, bundle.Len()},
			"a slice by itself too": {[]string{first}, selection(t, bundle, early).Len()},
		} {
			if ix := openAll(t, c.paths...); ix.Len() != c.want || ix.Partial() {
				t.Errorf("%s: %d records, want %d; warnings %q", name, ix.Len(), c.want, ix.Warnings())
			}
		}
	})

	t.Run("kinds and a static pod's other UIDs are kept", func(t *testing.T) {
		reopened, mirrored := openAll(t, first), 0
		for _, query := range []string{"is:log", "is:event", "is:audit", "is:state"} {
			if got, want := selection(t, reopened, query).Len(), selection(t, bundle, early+" "+query).Len(); got != want {
				t.Errorf("%s: %d records, want %d", query, got, want)
			}
		}
		for _, pod := range reopened.Pods() {
			original := bundle.Pods()[slices.IndexFunc(bundle.Pods(), func(p model.Pod) bool { return p.UID == pod.UID })]
			if mirrored += len(pod.Aliases); !slices.Equal(slices.Sorted(slices.Values(pod.Aliases)), slices.Sorted(slices.Values(original.Aliases))) {
				t.Errorf("%s has the aliases %v, want %v", pod.Name, pod.Aliases, original.Aliases)
			}
		}
		if mirrored == 0 {
			t.Error("the slice has no static pod")
		}
	})

	t.Run("one that is cut off is partial", func(t *testing.T) {
		whole := contents(t, first)
		lineEnd := strings.LastIndexByte(whole[:len(whole)/2], '\n') + 1
		for _, text := range []string{whole[:lineEnd], whole[:lineEnd+5], whole[:lineEnd+100], whole[:len(whole)-2], contents(t, "testdata/slice-v1.jsonl")[:500]} {
			if ix := openAll(t, fileWith(t, text)); !ix.Partial() || !strings.Contains(strings.Join(ix.Warnings(), ""), "cut off") {
				t.Errorf("cut at %d of %d bytes: warnings %q", len(text), len(whole), ix.Warnings())
			}
		}
	})
}
