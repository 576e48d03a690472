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
		Marks:   []Mark{{Place{kubelet, math.MaxUint64, 120}, "the stall starts"}, {Place{"etcd.log", 7, 0}, ""}},
		Queries: []string{"sev>=error", "node:master-2 severity>=error"}, Searches: []string{"lease"},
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
		`{"braid_state": 2, "marks": "moved"}`: "newer",
	} {
		s := storeWith(t, []byte(content))
		if _, err := s.Update(func(st *State) { st.Annotate(Place{}, "", "new") }); err != nil {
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
			if _, err := s.Update(func(st *State) { st.Annotate(Place{Offset: int64(i)}, "", fmt.Sprint(i)) }); err != nil {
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
	var p Place
	for _, c := range []struct {
		name string
		edit func(*State)
		want []Mark
	}{
		{"changing the note that was seen", func(s *State) { s.Annotate(p, "theirs", "mine") }, []Mark{{p, "mine"}}},
		{"clearing it", func(s *State) { s.Annotate(p, "theirs", "") }, []Mark{{p, ""}}},
		{"removing it", func(s *State) { s.Unmark(p, "theirs") }, []Mark{}},
		{"writing over an unseen note", func(s *State) { s.Annotate(p, "", "mine") }, []Mark{{p, "theirs | mine"}}},
		{"marking over it", func(s *State) { s.Annotate(p, "", "") }, []Mark{{p, "theirs"}}},
		{"unmarking over it", func(s *State) { s.Unmark(p, "") }, []Mark{{p, "theirs"}}},
	} {
		st := State{Marks: []Mark{{p, "theirs"}}}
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
