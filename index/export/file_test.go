package export

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"braid/index"
)

func names(t *testing.T, dir string) (all []string) {
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

func TestReplacesOnlyWithForce(t *testing.T) {
	ix, _ := open(t, "a.log", numbered(0, 1, 3))
	path := filepath.Join(t.TempDir(), "out.log")
	// The file appears while the export runs, after the first check.
	_, err := Save(t.Context(), path, ix.All(), Options{OnProgress: func(int, int) { os.WriteFile(path, []byte("mine"), 0o600) }})
	_, again := Save(t.Context(), path, ix.All(), Options{})
	if text, _ := os.ReadFile(path); !errors.Is(err, fs.ErrExist) || !errors.Is(again, fs.ErrExist) || string(text) != "mine" {
		t.Fatalf("%v, then %v; the file holds %q", err, again, text)
	}
	_, err = Save(t.Context(), path, ix.All(), Options{Force: true})
	check(t, err)
	text, _ := os.ReadFile(path)
	if info, _ := os.Stat(path); string(text) != numbered(0, 1, 3) || info.Mode().Perm() != 0o600 || len(names(t, filepath.Dir(path))) != 1 {
		t.Errorf("%v %q", info.Mode(), text)
	}
}

func TestNeverWritesOverOrInsideAnInput(t *testing.T) {
	ix, dir := open(t, "a.log", numbered(0, 1, 3))
	file, elsewhere := filepath.Join(dir, "a.log"), t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, "sub"), 0o700))
	check(t, os.Symlink(filepath.Join(dir, "sub"), filepath.Join(elsewhere, "folder")))
	check(t, os.Symlink(file, filepath.Join(elsewhere, "soft")))
	check(t, os.Link(file, filepath.Join(elsewhere, "hard")))
	for _, c := range [][2]string{
		{file, file}, {file, elsewhere + "/soft"}, {file, elsewhere + "/hard"},
		{dir, dir + "/new.txt"}, {dir, elsewhere + "/folder/new.txt"}, {dir, elsewhere + "/folder/../new.txt"},
	} {
		_, err := Save(t.Context(), c[1], ix.All(), Options{Force: true, View: View{Paths: c[:1]}})
		if err == nil || !strings.Contains(err.Error(), "never writes") {
			t.Errorf("saving %s to %s: %v", c[0], c[1], err)
		}
	}
}

func TestCancellingLeavesNothing(t *testing.T) {
	ix, _ := open(t, "a.log", numbered(0, 1, 4*batchRows))
	for _, split := range []index.Facet{index.ByNothing, index.ByComponent} {
		dir := t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Save(ctx, filepath.Join(dir, "out"), ix.All(), Options{SplitBy: split, OnProgress: func(int, int) { cancel() }})
		if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "no partial file") || len(names(t, dir)) > 0 {
			t.Errorf("%v, leaving %q", err, names(t, dir))
		}
	}
}

func TestPanicInAWorkerLeavesNothing(t *testing.T) {
	ix, _ := open(t, "a.log", numbered(0, 1, 4*batchRows))
	dir := t.TempDir()
	_, err := Save(t.Context(), filepath.Join(dir, "out"), ix.All(), Options{OnProgress: func(int, int) { panic("broken") }})
	if err == nil || !strings.Contains(err.Error(), "internal error: broken") || len(names(t, dir)) > 0 {
		t.Errorf("%v, leaving %q", err, names(t, dir))
	}
}

func TestSplitNamesAreSafeAndDistinct(t *testing.T) {
	var slice strings.Builder
	for _, node := range []string{"../../up", "a/b", "a_b", "A_B", "", ".hidden", "-rf", `a\u001b`} {
		slice.WriteString(`{"braid":1,"time":"2026-03-17T09:00:00.000000000Z","node":"` + node + `","offset":` + strconv.Itoa(slice.Len()) + `,"severity":"info","message":"m","raw":"m"}` + "\n")
	}
	ix, _ := open(t, "slice.jsonl", slice.String())
	dir := filepath.Join(t.TempDir(), "out")
	opts := Options{SplitBy: index.ByNode, Format: "raw"}
	result, err := Save(t.Context(), dir, ix.All(), opts)
	check(t, err)
	want := []string{"A_B+3.log", "___up.log", "_none.log", "a_.log", "a_b+2.log", "a_b.log", "hidden.log", "rf.log"}
	if got := names(t, dir); !slices.Equal(got, want) || result.Files != 8 || result.Records != 8 {
		t.Errorf("%+v: %q", result, got)
	}
	if _, err := Save(t.Context(), dir, ix.All(), opts); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second export gives %v", err)
	}
	opts.Force = true
	if _, err := Save(t.Context(), dir, ix.All(), opts); err != nil || !slices.Equal(names(t, dir), want) {
		t.Errorf("with Force: %v, %q", err, names(t, dir))
	}
}

func TestSplitSpillsItsListsOfRows(t *testing.T) {
	defer func(usual int) { rowsInMemory = usual }(rowsInMemory)
	rowsInMemory = 70
	logs := map[string]string{"early.log": numbered(0, 3, 10), "rare.log": numbered(1, 600, 3), "steady.log": numbered(2, 3, 700)}
	ix, _ := open(t, "early.log", logs["early.log"], "rare.log", logs["rare.log"], "steady.log", logs["steady.log"])
	dir := filepath.Join(t.TempDir(), "out")
	_, err := Save(t.Context(), dir, ix.All(), Options{SplitBy: index.ByComponent, Format: "raw"})
	check(t, err)
	if got := names(t, dir); len(got) != len(logs) {
		t.Errorf("the folder holds %q", got)
	}
	for name, want := range logs {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
}
