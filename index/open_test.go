package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"braid/index/internal/bundle"
	"braid/model"
)

func TestAnyCuttingAndAnyWorkersGiveOneOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 2))
		dir := randomBundle(r).write(t)
		runtime.GOMAXPROCS(1)
		whole := openPaths(t, Options{}, dir)
		want := recordsOf(t, whole.All())
		if !slices.IsSortedFunc(want, func(a, b model.Record) int {
			return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Offset, b.Offset))
		}) {
			t.Fatalf("seed %d: not in order of time, source and position", seed)
		}
		runtime.GOMAXPROCS(2 + r.IntN(6))
		cut := openPaths(t, Options{pieceSize: 1 + r.IntN(100_000)}, dir)
		if !reflect.DeepEqual(recordsOf(t, cut.All()), want) || !reflect.DeepEqual(cut.Pods(), whole.Pods()) {
			t.Fatalf("seed %d: %d pieces give other records than %d", seed, len(cut.table().Pieces), len(whole.table().Pieces))
		}
		for range 50 {
			row := Row(r.IntN(whole.Len()))
			if found, ok := cut.Find(whole.Anchor(row)); !ok || found != row {
				t.Fatalf("seed %d: the anchor of row %d finds %d, %v", seed, row, found, ok)
			}
		}
	}
}

func TestAnchorsAndFingerprintSurviveAMove(t *testing.T) {
	text := lines("2024-05-14T10:00:01Z a", "2024-05-14T10:00:02Z b")
	before, after := files{"one/a.log": text, "two/a.log": text}.open(t), files{"x/one/a.log": text, "x/two/a.log": text}.open(t)
	if row, ok := after.Find(before.Anchor(3)); !ok || row != 3 {
		t.Errorf("found row %d, %v", row, ok)
	}
	// Saved marks hold both values.
	if got := fmt.Sprintf("%s %x", after.Fingerprint(), after.Anchor(0).Content); got != "71d2f88f7b081d4358cf94860c0ff2fa cac9b4b026d187b1" || before.Fingerprint() != after.Fingerprint() {
		t.Errorf("got %s", got)
	}
}

func TestSnapshotsComeWhileInputIsStillOpen(t *testing.T) {
	input, feed := io.Pipe()
	defer feed.Close()
	ctx, cancel := context.WithCancel(t.Context())
	var snapshot *Index
	paths := []string{files{"a.log": lines("2024-05-14T10:00:01Z a")}.write(t), "-"}
	_, err := Open(ctx, paths, Options{Stdin: input, SpoolDir: t.TempDir(), OnSnapshot: func(ix *Index) {
		snapshot = ix
		cancel()
		feed.Close()
	}})
	if !errors.Is(err, context.Canceled) || !snapshot.Provisional() {
		t.Fatalf("got %v", err)
	}
	defer snapshot.Close()
	expect(t, snapshot.All(), tag, "a")
}

func TestNoLogsIsAnErrorThatSaysWhy(t *testing.T) {
	for want, bundle := range map[string]files{
		"it holds no files": {}, "a.log: empty": {"a.log": ""}, "a.log: it holds no records": {"a.log": "2024-05-14T10:00:01.000000000Z \n"},
	} {
		if _, err := Open(t.Context(), []string{bundle.write(t)}, Options{SpoolDir: t.TempDir()}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARecordPastTheLimitIsRefusedByName(t *testing.T) {
	dir := files{"a.log": lines("INFO a", "INFO "+strings.Repeat("b", 2000), "INFO c")}.write(t)
	ix := openPaths(t, Options{Max: []string{"record-length=1000"}}, dir)
	if expect(t, ix.All(), tag, "a", "c"); !ix.Partial() || !strings.Contains(ix.Warnings()[0], "--max record-length") {
		t.Errorf("warnings: %q", ix.Warnings())
	}
}

func TestASliceFromALaterVersionIsReported(t *testing.T) {
	ix := files{"a.jsonl": lines(`{"braid":2,"time":"2024-05-14T10:00:01Z","message":"a"}`)}.open(t)
	if expect(t, ix.All(), tag, "a"); !ix.Partial() || !strings.Contains(ix.Warnings()[0], "needs a newer braid") {
		t.Errorf("warnings: %q", ix.Warnings())
	}
}

// openAltered is Open with a step between the finding of each source and its parsing.
func openAltered(t *testing.T, dir string, alter func(*bundle.Source)) *Index {
	o, _ := newOpening(Options{SpoolDir: t.TempDir()})
	t.Cleanup(func() { o.mappings.Close() })
	walk := func(ctx context.Context, emit func(*bundle.Source)) error {
		return o.bundle.Walk(ctx, []string{dir}, func(s *bundle.Source) {
			alter(s)
			emit(s)
		})
	}
	err := o.loader.Run(t.Context(), walk, func(<-chan struct{}) {})
	table, resolveErr := o.resolve(t.Context())
	if err := errors.Join(err, resolveErr); err != nil {
		t.Fatal(err)
	}
	return indexOf(table)
}

func TestAFileThatShrinksWhileItIsLoaded(t *testing.T) {
	dir := files{"big.log": strings.Repeat("2024-05-14T10:00:01Z INFO lost\n", 50_000), "kept.log": lines("2024-05-14T10:00:02Z INFO kept")}.write(t)
	ix := openAltered(t, dir, func(s *bundle.Source) {
		if s.Path == "big.log" {
			if err := os.Truncate(filepath.Join(dir, s.Path), 0); err != nil {
				t.Error(err)
			}
		}
	})
	if expect(t, ix.All(), tag, "kept"); !ix.Partial() || !strings.HasPrefix(ix.Warnings()[0], "big.log: ") {
		t.Errorf("warnings: %q", ix.Warnings())
	}
}

func TestAFileThatShrinksIsNamedAndTheRestWorks(t *testing.T) {
	big := strings.Repeat("2024-05-14T10:00:01Z INFO a needle in a big file\n", 50_000)
	dir := files{"big.log": big, "gone.log": big, "kept.log": lines("2024-05-14T10:00:02Z INFO needle")}.write(t)
	ix := openPaths(t, Options{}, dir)
	if err := errors.Join(os.Truncate(filepath.Join(dir, "big.log"), 60), os.Remove(filepath.Join(dir, "gone.log"))); err != nil {
		t.Fatal(err)
	}
	if _, err := ix.Record(0); err != nil {
		t.Errorf("the record that is left: %v", err)
	}
	for _, row := range []Row{1, 40_000} { // in the last page, and past it
		if r, err := ix.Record(row); !strings.Contains(fmt.Sprint(err), "big.log") || r.Severity != model.Info {
			t.Errorf("row %d: %+v, %v", row, r, err)
		}
	}
	if n := query(t, ix, "needle").Len(); n != 1+50_000+1 {
		t.Errorf("%d hits", n)
	}
	if warnings := ix.Warnings(); len(warnings) != 1 || !strings.HasPrefix(warnings[0], "big.log: ") || !ix.Partial() {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestMoreThan65535PodsAndSources(t *testing.T) {
	const many = 66_000
	var dump strings.Builder
	for i := range many {
		fmt.Fprintf(&dump, "==== START logs for container c of pod s/p%d ====\n", i)
		fmt.Fprintf(&dump, "2024-05-14T10:00:01Z INFO r%d podUID=\"%08x%s\"\n==== END logs for container c of pod s/p%d ====\n", i, i, uidA[8:], i)
	}
	ix := files{"logs.txt": dump.String()}.open(t)
	if len(ix.table().Sources) != many || len(ix.Pods()) != 2*many {
		t.Fatalf("%d sources and %d pods", len(ix.table().Sources), len(ix.Pods()))
	}
	expect(t, query(t, ix, fmt.Sprintf("pod:p65999 uid:%08x", 65999)), tag, "r65999")
}

// There is no clock here: quadratic time shows as a test that hangs.
func TestHugeRecordsTakeLinearTime(t *testing.T) {
	for _, repeated := range []string{"a=[ ", `pods=[ {"x 10:00:01 `, "pod=x \"", "\x1b]"} {
		ix := files{"a.log": klogOn("0514", `"m" `) + strings.Repeat(repeated, 4<<20/len(repeated)) + ` pod="s/p"`}.open(t)
		expect(t, ix.All(), tagAndPod, "m s/p ")
	}
}
