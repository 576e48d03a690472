package mmap

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestGuardSurvivesAShrunkenFile(t *testing.T) {
	const size = 1 << 20
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, bytes.Repeat([]byte("\n"), size), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	data, err := Map(f, 0, size)
	if f.Close(); err != nil {
		t.Fatal(err)
	}
	defer Unmap(data)
	var lines int
	count := func() { lines = bytes.Count(data, []byte("\n")) }
	if err := Guard(count); err != nil || lines != size {
		t.Fatalf("%d lines, %v", lines, err)
	}
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	if err := Guard(count); err != ErrFault {
		t.Errorf("got %v, want ErrFault", err)
	}
}

func TestGuardLetsOtherPanicsThrough(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "boom" {
			t.Errorf("recovered %v", cause)
		}
	}()
	Guard(func() { panic("boom") })
}
