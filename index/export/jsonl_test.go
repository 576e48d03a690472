package export

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"braid/index"
	"braid/model"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1") // -rapid.seed=0 tries others
	flag.Set("rapid.nofailfile", "true")
	m.Run()
}

// records are as a slice keeps them: without Text and Fields, and with a message that is UTF-8.
func records(t testing.TB, ix *index.Index) (all []model.Record) {
	for row := range ix.All().Rows() {
		r, err := ix.Record(row)
		check(t, err)
		r.Text, r.Fields = "", nil
		for _, s := range []*string{&r.Message, &r.Caller, &r.Subsystem} {
			*s = string([]rune(*s))
		}
		all = append(all, r)
	}
	return all
}

func reopensTheSame(t testing.TB, ix *index.Index) error {
	slice := written(t, ix.All(), Options{Format: "jsonl"})
	reopened, _ := open(t, "slice.jsonl", slice)
	got, want := records(t, reopened), records(t, ix)
	if len(got) != len(want) {
		return fmt.Errorf("%d records reopen as %d", len(want), len(got))
	}
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			return fmt.Errorf("record %d\n got %#v\nwant %#v", i, got[i], want[i])
		}
	}
	if again := written(t, reopened.All(), Options{Format: "jsonl"}); again != slice {
		return fmt.Errorf("a slice of the slice differs:\n%s\n%s", slice, again)
	}
	return nil
}

func TestDemoReopensAsTheSameRecords(t *testing.T) { check(t, reopensTheSame(t, openDemo(t))) }

func TestAnyLogReopensAsTheSameRecords(t *testing.T) {
	shapes := []string{
		"Mar 17 09:00:0%[1]d.000001 node-%[1]d kubelet[7]: E0317 09:00:0%[1]d.000001 7 a.go:1] %[2]q pod=\"ns/p\" podUID=\"0000000%[1]d-0000-4000-8000-000000000000\"",
		"Mar 17 09:00:0%d node-a crio[9]: %s",
		"W0317 09:00:0%d.123456 1 b.go:2] %s",
		`{"level":"warn","ts":"2026-03-17T09:00:0%d.123456789Z","logger":"raft","msg":%q}`,
		"2026-03-17T09:00:0%d.000000001+02:00 stderr P %s",
		"2026-03-17T09:00:0%d.000000002+02:00 stderr F %s",
		`time="2026-03-17T09:00:0%dZ" level=info msg=%q`,
		"\tindented %d %s",
		"prose %d %s",
	}
	pieces := []string{"word", " ", `"`, `\`, "é", "日本", "\xff", "\x1b[31m", "\x1b", "\u009b", "\u2028", "\t", "k=v", `{"braid":1}`}
	rapid.Check(t, func(rt *rapid.T) {
		var files []string
		for i := range rapid.IntRange(1, 3).Draw(rt, "files") {
			text := "a first line, so that the file is known for a log however short it is\n"
			for range rapid.IntRange(1, 12).Draw(rt, "lines") {
				message := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5).Draw(rt, "message"), "")
				text += fmt.Sprintf(rapid.SampledFrom(shapes).Draw(rt, "shape"), rapid.IntRange(0, 3).Draw(rt, "second"), message) + "\n"
			}
			files = append(files, fmt.Sprintf("%d.log", i), text)
		}
		ix, _ := open(t, files...)
		if err := reopensTheSame(t, ix); err != nil {
			rt.Fatal(err)
		}
	})
}

// The fixture is frozen: every later release must read it, and write it again with only additions.
func TestVersion1Slice(t *testing.T) {
	const path = "testdata/slice-v1.jsonl"
	frozen, err := os.ReadFile(path)
	check(t, err)
	ix := openPath(t, path)
	want := model.Record{
		Time: time.Date(2026, 3, 17, 9, 0, 1, 123456789, time.UTC), Node: "master-0", Namespace: "shop", Pod: "cart-0",
		PodUID: "0a1b2c3d-0000-4000-8000-000000000001", Container: "app", Component: "kubelet", Subsystem: "prober",
		Severity: model.Error, Caller: "prober.go:7", Message: "Probe failed\nsecond \"line\"", Source: "logs/kubelet.log",
		Line: 12, Offset: 5000000000, Raw: "the raw\nlines",
	}
	got := records(t, ix)
	if len(got) != 3 || !reflect.DeepEqual(got[0], want) || !got[1].TimeInferred || got[1].Raw != "caf\xe9\x1b" || !got[2].Time.IsZero() {
		t.Errorf("got %#v", got)
	}
	if again := written(t, ix.All(), Options{Format: "jsonl"}); strings.Replace(again, `,"slice_version":2,"slice_records":3`, "", 1) != string(frozen) {
		t.Errorf("written again as\n%s", again)
	}
}

func TestStampIsTheModelsLayout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		when := time.Unix(0, rapid.Int64().Draw(t, "nanoseconds")).UTC()
		if got, want := string(appendStamp(nil, when, 9)), when.Format(model.TimeLayout); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
