package index

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"braid/index/internal/mmap"
	"braid/model"
)

func TestCloseWaitsForReadersAndRefusesLaterOnes(t *testing.T) {
	ix := files{"a.log": strings.Repeat("2024-05-14T10:00:01Z INFO a needle\n", 20_000)}.open(t)
	var started, readers sync.WaitGroup
	for _, read := range []func() (bool, error){
		func() (bool, error) {
			r, err := ix.Record(19_999)
			return r.Message == "a needle", err
		},
		func() (bool, error) {
			sel, err := ix.Select(t.Context(), model.Text("needle"))
			return err == nil && sel.Len() == 20_000, err
		},
	} {
		started.Add(1)
		readers.Go(func() {
			right, err := read()
			started.Done()
			for right && err == nil {
				right, err = read()
			}
			if !errors.Is(err, mmap.ErrClosed) {
				t.Errorf("a read went wrong with %v", err)
			}
		})
	}
	started.Wait()
	ix.Close()
	readers.Wait()
	if ix.Partial() {
		t.Errorf("closing damaged a file: %q", ix.Warnings())
	}
}

func TestACloneOutlivesTheNextReadOfASlice(t *testing.T) {
	slice, err := os.ReadFile("export/testdata/slice-v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	ix := files{"slice.jsonl": string(slice)}.open(t)
	reader := ix.NewReader()
	var clones []model.Record
	for range 2 { // the second time, the reader's buffers no longer grow
		for row := range ix.All().Rows() {
			r, _ := reader.Read(row)
			clones = append(clones, r.Clone())
		}
	}
	for i, want := range recordsOf(t, ix.All()) {
		got := clones[ix.Len()+i]
		got.Fields, want.Fields = append([]model.Field{}, got.Fields...), append([]model.Field{}, want.Fields...)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("\n got: %+v\nwant: %+v", got, want)
		}
	}
}

func TestSnapshotsGoOnPastHalfAMillionRecords(t *testing.T) {
	const many = 600_000
	dir := files{"a.log": strings.Repeat("2024-05-14T10:00:01Z a\n", many)}.write(t)
	input, feed := io.Pipe() // keeps Open waiting until a snapshot has every record
	openPaths(t, Options{Stdin: input, OnSnapshot: func(ix *Index) {
		if ix.Len() == many {
			feed.Close()
		}
	}}, filepath.Join(dir, "a.log"), "-")
}
