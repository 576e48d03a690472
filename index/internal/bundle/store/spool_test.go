package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestSpoolKeepsEveryCopy(t *testing.T) {
	s := New(t.TempDir())
	defer s.Close()
	spool := s.NewSpool()
	add := func(r io.Reader, wantErr error) []byte {
		data, err := spool.Append(r, nil)
		if err != wantErr {
			t.Fatalf("got %v, want %v", err, wantErr)
		}
		return data
	}
	first := add(strings.NewReader("first"), nil)
	spool.Drop(add(strings.NewReader("dropped"), nil))
	broken := errors.New("broken")
	partial := add(io.MultiReader(strings.NewReader("partial"), iotest.ErrReader(broken)), broken)
	spool.end = 5<<30 - 3 // as if gigabytes had gone before, and across a page's end
	far := add(strings.NewReader("past 4 GiB"), nil)
	spool.Close()
	if got := string(first) + ", " + string(partial) + ", " + string(far); got != "first, partial, past 4 GiB" {
		t.Errorf("got %q", got)
	}
}

func TestSpoolDoesWithoutACacheFolder(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", notAFolder)
	t.Setenv("XDG_CACHE_HOME", notAFolder)
	s := New("")
	defer s.Close()
	spool := s.NewSpool()
	defer spool.Close()
	if data, err := spool.Append(strings.NewReader("text"), nil); string(data) != "text" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
}
