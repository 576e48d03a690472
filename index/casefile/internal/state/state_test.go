package state

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"
)

func storeWith(t *testing.T, content []byte) Store {
	t.Helper()
	s := Store{filepath.Join(t.TempDir(), "bundle")}
	if content != nil {
		if err := os.WriteFile(s.base+".json", content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestVersion1StaysReadable(t *testing.T) {
	frozen, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	got, warnings, err := storeWith(t, frozen).Load()
	const kubelet = "nodes/master-2/kubelet.log"
	want := State{
		Version: 1, Query: "node:master-2 severity>=error", Position: &Place{kubelet, math.MaxUint64, 5 << 30},
		Marks:   []Mark{{Place: Place{kubelet, math.MaxUint64, 120}, Note: "the stall starts"}, {Place: Place{"etcd.log", 7, 0}}},
		Queries: []string{"sev>=error", "node:master-2 severity>=error"}, Searches: []string{"lease"},
	}
	if err != nil || warnings != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v, %v", got, warnings, err)
	}
}

func TestVersion2StaysReadable(t *testing.T) {
	frozen, err := os.ReadFile("testdata/version2.json")
	if err != nil {
		t.Fatal(err)
	}
	got, warnings, err := storeWith(t, frozen).Load()
	want := State{
		Version: 2,
		Marks: []Mark{{Place{"nodes/master-2/kubelet.log", 7, 120}, "the stall starts",
			Record{time.Date(2026, 3, 17, 9, 41, 7, 123456789, time.UTC), "master-2", "etcd-master-2", 3, Digest("slow fdatasync")}}},
		Summary: "The disk of master-2 stalled.\n\nReplace it.", Superseded: []string{Digest("an old summary")}, Sources: SourcesOf([]uint64{7, 1}),
		Pinned: []Finding{{"a1b2c3", "etcd-slow-disk", "The disk was slow"}}, Dismissed: []Finding{{"d4e5f6", "crash-loop", "price-sync crashes"}},
	}
	if err != nil || warnings != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v, %v", got, warnings, err)
	}
}

func TestFileThatIsNotUnderstoodIsKept(t *testing.T) {
	for content, warning := range map[string]string{
		`{"braid_state": 1, "marks": [{"sou`:   "damaged",
		``:                                     "damaged",
		`{"marks": []}`:                        "damaged",
		`{"braid_state": 3, "marks": "moved"}`: "newer",
	} {
		s := storeWith(t, []byte(content))
		if _, err := s.Update(func(st *State) { st.Annotate(Mark{}, "new") }); err != nil {
			t.Fatal(err)
		}
		st, warnings, err := s.Load()
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], warning) || !strings.Contains(warnings[0], s.base+".json") {
			t.Errorf("%q: warnings %q, error %v", content, warnings, err)
		}
		if kept, _ := os.ReadFile(s.base + ".json"); string(kept) != content || len(st.Marks) != 1 {
			t.Errorf("%q: the file is now %q, and the marks are %v", content, kept, st.Marks)
		}
	}
}

func TestWritersLoseNothing(t *testing.T) {
	const writers = 6
	s := storeWith(t, nil)
	var all sync.WaitGroup
	for i := range writers {
		all.Go(func() {
			if _, err := s.Update(func(st *State) { st.Annotate(Mark{Place: Place{Offset: int64(i)}}, fmt.Sprint(i)) }); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if st, _, _ := s.Load(); len(st.Marks) != writers {
		t.Errorf("marks: %v", st.Marks)
	}
}

func TestEditsOfOneNoteMerge(t *testing.T) {
	for _, c := range []struct {
		name string
		edit func(*State)
		want []Mark
	}{
		{"changing the note that was seen", func(s *State) { s.Annotate(Mark{Note: "theirs"}, "mine") }, []Mark{{Note: "mine"}}},
		{"clearing it", func(s *State) { s.Annotate(Mark{Note: "theirs"}, "") }, []Mark{{Note: ""}}},
		{"removing it", func(s *State) { s.Unmark(Mark{Note: "theirs"}) }, []Mark{}},
		{"writing over an unseen note", func(s *State) { s.Annotate(Mark{Note: ""}, "mine") }, []Mark{{Note: "theirs | mine"}}},
		{"marking over it", func(s *State) { s.Annotate(Mark{Note: ""}, "") }, []Mark{{Note: "theirs"}}},
		{"unmarking over it", func(s *State) { s.Unmark(Mark{Note: ""}) }, []Mark{{Note: "theirs"}}},
	} {
		st := State{Marks: []Mark{{Note: "theirs"}}}
		if c.edit(&st); !reflect.DeepEqual(st.Marks, c.want) {
			t.Errorf("%s: %v, want %v", c.name, st.Marks, c.want)
		}
	}
}

func TestStateIsNeverInsideTheBundle(t *testing.T) {
	bundle := t.TempDir()
	t.Setenv("XDG_STATE_HOME", filepath.Join(bundle, "state"))
	if _, err := Open("x", []string{"-", bundle}); err == nil {
		t.Error("a state folder inside the bundle was accepted")
	}
	if _, err := Open("x", []string{t.TempDir()}); err != nil {
		t.Error(err)
	}
}
