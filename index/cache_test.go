package index

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"braid/index/demo"
)

// withOwnCache gives the test a cache folder of its own.
func withOwnCache(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", filepath.Join(home, ".cache"))
}

// everything prints all that an index can be asked for.
func everything(t *testing.T, ix *Index) string {
	var all strings.Builder
	fmt.Fprintln(&all, ix.Nodes(), ix.Pods(), ix.Sources(), ix.Warnings(), ix.Partial(), ix.Fingerprint(), ix.All().Groups(ByPod))
	for i, r := range recordsOf(t, ix.All()) {
		fmt.Fprintln(&all, r, ix.Anchor(Row(i)))
	}
	state := ix.table().Cluster
	fmt.Fprintln(&all, state.CollectedAt.UTC(), state.Version, len(state.OfKind("Event")), query(t, ix, "lease").Len())
	for _, o := range state.All() {
		fmt.Fprintln(&all, o.Kind, o.FullName(), o.Health, string(o.Text), state.ByUID(o.UID) == o)
	}
	return all.String()
}

// openCached opens with the cache, and reports whether it had the bundle.
func openCached(t *testing.T, opts Options, paths ...string) (ix *Index, hit bool) {
	t.Helper()
	opts.Cache, opts.SpoolDir = true, t.TempDir()
	o, _ := newOpening(opts)
	t.Cleanup(func() { o.mappings.Close() })
	ix, err := o.run(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	return ix, o.loader.Progress().Records == 0
}

func packed(t *testing.T, dir string) string {
	f, err := os.Create(filepath.Join(t.TempDir(), "bundle.tar.gz"))
	if err != nil {
		t.Fatal(err)
	}
	compressor, _ := gzip.NewWriterLevel(f, gzip.BestSpeed)
	archive := tar.NewWriter(compressor)
	if err := errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), compressor.Close(), f.Close()); err != nil {
		t.Fatal(err)
	}
	return f.Name()
}

func TestCachedAndUncachedGiveTheSameBytes(t *testing.T) {
	withOwnCache(t)
	dirs := []string{t.TempDir()}
	if _, err := demo.Write(t.Context(), dirs[0], demo.Options{Size: 1}); err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(2) {
		dirs = append(dirs, randomBundle(rand.New(rand.NewPCG(seed, 9))).write(t))
	}
	oslo, _ := time.LoadLocation("Europe/Oslo")
	own := Format{Name: "own", Files: []string{"*1*.log"}, Regexp: `^(?P<level>.)(?P<message>.*)`, Levels: map[string][]string{"info": {"a"}, "error": {"b"}}}
	options := []Options{{}, {Year: 2021}, {Zone: oslo}, {Zone: time.FixedZone("", 7200)}, {Formats: []Format{own}}}
	for n, dir := range dirs {
		for _, path := range []string{dir, packed(t, dir)} {
			for _, opts := range options[:1+min(n, 1)*(len(options)-1)] { // each has an entry beside the others'
				want := everything(t, openPaths(t, opts, path))
				for _, wantHit := range []bool{false, true} {
					if ix, hit := openCached(t, opts, path); hit != wantHit || everything(t, ix) != want {
						t.Fatalf("bundle %d as %s with %+v: hit is %v, not %v, or the records differ", n, filepath.Base(path), opts, hit, wantHit)
					}
				}
			}
		}
	}
}

func TestTheCacheNeverGivesAStaleAnswer(t *testing.T) {
	withOwnCache(t)
	start := strings.Repeat("2024-05-14T10:00:01Z INFO same\n", 100)
	dir := files{"a.log": start + "2024-05-14T10:00:02Z INFO old\n"}.write(t)
	log := filepath.Join(dir, "a.log")
	info, _ := os.Stat(log)
	for what, change := range map[string]func() error{
		"rewritten with its size and time": func() error {
			return errors.Join(os.WriteFile(log, []byte(start+"2024-05-14T10:00:02Z WARN new\n"), 0o644), os.Chtimes(log, time.Time{}, info.ModTime()))
		},
		"added": func() error { return os.WriteFile(filepath.Join(dir, "b.log"), []byte(start), 0o644) },
	} {
		openCached(t, Options{}, dir)
		if err := change(); err != nil {
			t.Fatal(err)
		}
		if ix, hit := openCached(t, Options{}, dir); hit || everything(t, ix) != everything(t, openPaths(t, Options{}, dir)) {
			t.Errorf("a file was %s, and the cache did not notice", what)
		}
	}
}

func TestADamagedEntryCostsOnlyTime(t *testing.T) {
	withOwnCache(t)
	path := packed(t, files{"a.log": strings.Repeat("2024-05-14T10:00:01Z INFO a lease\n", 300)}.write(t))
	first, _ := openCached(t, Options{}, path)
	want := everything(t, first)
	dir, _, _ := ListCache()
	entries, _ := filepath.Glob(filepath.Join(dir, "*"))
	whole, _ := os.ReadFile(entries[0])
	for _, at := range []int{0, len(whole) / 2, len(whole) - 2000, len(whole) - 100, len(whole) - 1} {
		flipped := slices.Clone(whole)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			if err := os.WriteFile(entries[0], damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if ix, hit := openCached(t, Options{}, path); hit || everything(t, ix) != want {
				t.Errorf("damage at byte %d of %d went unnoticed", at, len(whole))
			}
		}
	}
}

func TestTheCacheIsPrivateBoundedAndShared(t *testing.T) {
	withOwnCache(t)
	var bundles []string
	for range 3 {
		bundles = append(bundles, files{"a.log": lines("2024-05-14T10:00:01Z INFO a")}.write(t))
	}
	openPaths(t, Options{}, bundles[0])
	dir, _, _ := ListCache()
	if _, err := os.Stat(dir); err == nil {
		t.Fatal("something was kept without being asked for")
	}
	var atOnce sync.WaitGroup
	for range 4 {
		atOnce.Go(func() { openPaths(t, Options{Cache: true}, bundles[0]) })
	}
	atOnce.Wait()
	_, entries, _ := ListCache()
	if info, _ := os.Stat(dir); len(entries) != 1 || info.Mode().Perm() != 0o700 {
		t.Fatalf("%v in a folder of mode %v", entries, info.Mode())
	}

	roomForTwo := Options{Max: []string{fmt.Sprint("cache-size=", entries[0].Bytes*5/2)}}
	for _, n := range []int{1, 0, 2} {
		openCached(t, roomForTwo, bundles[n])
	}
	_, entries, err := ClearCache()
	if err != nil || len(entries) != 2 || entries[0].Paths[0] != bundles[2] || entries[1].Paths[0] != bundles[0] {
		t.Errorf("kept %v, %v", entries, err)
	}
	if _, entries, _ = ListCache(); len(entries) != 0 {
		t.Errorf("%v is left", entries)
	}
}

func TestACacheThatCannotBeWrittenCostsOnlyTime(t *testing.T) {
	dir := files{"a.log": lines("2024-05-14T10:00:01Z INFO a")}.write(t)
	t.Setenv("HOME", filepath.Join(dir, "a.log"))
	t.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "a.log"))
	ix, _ := openCached(t, Options{}, dir)
	expect(t, ix.All(), tag, "a")
}
