package ingest_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"braid/index/internal/bundle"
	"braid/index/internal/columns"
	"braid/index/internal/ingest"
	"braid/index/internal/match"
	"braid/index/internal/resolve"
	"braid/model"
)

func parse(t *testing.T, data []byte, from int) *ingest.Parsed {
	l := ingest.NewLoader(ingest.Options{RecordLength: 1 << 20})
	l.AddFrom(&bundle.Source{Path: "a.log", Data: data}, from)
	err := l.Run(t.Context(), func(context.Context, func(*bundle.Source)) error { return nil }, func(<-chan struct{}) {})
	if err != nil {
		t.Fatal(err)
	}
	return l.Parsed()
}

func resolved(t *testing.T, parsed *ingest.Parsed, year int) *columns.Table {
	facts := bundle.Facts{Files: make([]model.Source, 1), Identities: make([]bundle.Identity, 1)}
	table, err := resolve.Table(t.Context(), parsed, facts, &columns.Mappings{}, resolve.Options{Year: year})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// A sparse file would do, but reading its hole fills 4 GiB of the page cache. This parses only the
// end of a mapping of that size.
func TestOffsetsPastFourGiB(t *testing.T) {
	const near, far = "2024-05-14T10:00:01Z INFO near the limit\n", "2024-05-14T10:00:02Z WARN far\n"
	const start = 1<<32 - 10
	data, err := unix.Mmap(-1, 0, start+len(near+far), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE|unix.MAP_NORESERVE)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Munmap(data)
	copy(data[start:], near+far)

	table := resolved(t, parse(t, data, start), 0)
	sel, err := match.Select(t.Context(), table.All(), model.Text("limit", "far"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for row := range sel.Rows() {
		r, _ := table.NewReader().Read(row)
		got = append(got, fmt.Sprint(r.Message, " ", r.Offset))
	}
	if want := []string{fmt.Sprint("near the limit ", start), fmt.Sprint("far ", start+len(near))}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestResolvingLeavesThePiecesAsTheyWere(t *testing.T) {
	data := []byte(strings.Repeat("[    1.000000] no boot time\n"+`I0514 10:00:00.000000 1 a.go:1] "m" pod="s/p"`+"\n", 20_000))
	parsed, untouched := parse(t, data, 0), parse(t, data, 0)
	for _, year := range []int{2020, 2024} {
		if first, _ := resolved(t, parsed, year).All().Span(); first.Year() != year {
			t.Errorf("resolved for %d, it starts in %d", year, first.Year())
		}
	}
	if !reflect.DeepEqual(parsed.Columns, untouched.Columns) || !reflect.DeepEqual(parsed.Notes, untouched.Notes) {
		t.Error("resolving changed what was parsed")
	}
}
