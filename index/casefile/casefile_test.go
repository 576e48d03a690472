package casefile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"braid/index"
	"braid/index/analyze"
	"braid/index/export"
)

// visit is a bundle with its case.
type visit struct {
	*Case
	t  *testing.T
	ix *index.Index
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// logOf is a node's journal with a line for each of so many seconds.
func logOf(node string, seconds int) (text string) {
	for s := range seconds {
		text += fmt.Sprintf("2026-03-17T09:00:%02d.123456+00:00 %s kubelet[7]: step %d\n", s, node, s)
	}
	return text
}

// bundleOf writes files, each a name and its text, to a new folder.
func bundleOf(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		check(t, os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600))
	}
	return dir
}

func open(t *testing.T, opts index.Options, paths ...string) visit {
	t.Helper()
	ix, err := index.Open(t.Context(), paths, opts)
	check(t, err)
	t.Cleanup(func() { ix.Close() })
	v := visit{&Case{}, t, ix}
	warnings, err := v.Load(ix, paths)
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	return v
}

func (v visit) describe(row index.Row) string {
	r, err := v.ix.Record(row)
	check(v.t, err)
	return r.Node + " " + r.Message
}

func (v visit) row(description string) index.Row {
	v.t.Helper()
	for row := range v.ix.All().Rows() {
		if v.describe(row) == description {
			return row
		}
	}
	v.t.Fatalf("there is no record %q", description)
	return 0
}

func (v visit) mark(description, note string) {
	v.Annotator(v.ix, v.row(description))(note)
	check(v.t, v.Close())
}

func (v visit) expect(summary string, marks ...string) {
	v.t.Helper()
	var got []string
	for _, mark := range v.Marks(v.ix) {
		got = append(got, v.describe(mark.Row)+": "+mark.Note)
	}
	if !slices.Equal(got, marks) || v.Summary() != summary {
		v.t.Errorf("got %q and the marks %q\nwant %q and %q", v.Summary(), got, summary, marks)
	}
}

func (v visit) slice(opts export.Options) string {
	v.AddTo(&opts, v.ix)
	path := filepath.Join(v.t.TempDir(), "slice.jsonl")
	_, err := export.Save(v.t.Context(), path, v.ix.All(), opts)
	check(v.t, err)
	return path
}

func newUser(t *testing.T) { t.Setenv("XDG_STATE_HOME", t.TempDir()) }

var (
	plain         = index.Options{}
	north, south  = logOf("north", 5), logOf("south", 5)
	northsSummary = "north stalled"
)

func TestWorkFollowsItsRecords(t *testing.T) {
	newUser(t)
	dir := bundleOf(t, "north.log", north, "south.log", south)
	finding := analyze.Finding{Rule: "stall", Title: "north stalled"}
	first := open(t, plain, dir)
	first.SetSummary(northsSummary)
	first.Choose(finding, export.Pinned)
	first.mark("north step 1", "starts")
	first.mark("south step 3", "spreads")
	both := []string{"north step 1: starts", "south step 3: spreads"}

	excluded := open(t, index.Options{Exclude: []string{"south.log"}}, dir)
	excluded.expect(northsSummary, both[0])
	if excluded.Choices()(finding) != export.Pinned {
		t.Error("the pin is lost after --exclude")
	}
	open(t, plain, bundleOf(t, "north.log", north, "south.log", south, "west.log", logOf("west", 5))).expect(northsSummary, both...)
	open(t, plain, bundleOf(t, "later.log", logOf("north", 9)+logOf("south", 9))).expect(northsSummary, both...)
	open(t, plain, bundleOf(t, "north.log", north, "south.log", south, "all.log", north+south)).expect(northsSummary, both...)
	open(t, plain, bundleOf(t, "west.log", logOf("west", 5))).expect("")
	open(t, plain, bundleOf(t, "north.log", strings.ReplaceAll(north, "step", "stop"))).expect("")

	// What is changed in one copy is changed in all.
	excluded.SetSummary("it was the disk")
	excluded.Choose(finding, export.Dismissed)
	excluded.mark("north step 1", "begins")
	excluded.mark("north step 2", "goes on")
	again := open(t, plain, dir)
	again.expect("it was the disk", "north step 1: begins", "north step 2: goes on", both[1])
	if again.Choices()(finding) != export.Dismissed {
		t.Error("the finding is not dismissed in the whole bundle")
	}
	again.Unmarker(again.ix, again.row("north step 2"))()
	check(t, again.Close())
	open(t, index.Options{Exclude: []string{"south.log"}}, dir).expect("it was the disk", "north step 1: begins")
}

func TestNotesTravelInASlice(t *testing.T) {
	newUser(t)
	dir := bundleOf(t, "north.log", north)
	author := open(t, plain, dir)
	author.SetSummary(northsSummary)
	author.mark("north step 1", "starts")
	author.mark("north step 2", "")
	sent := author.slice(export.Options{})
	open(t, plain, sent).expect(northsSummary, "north step 1: starts", "north step 2: ")
	authorsState := os.Getenv("XDG_STATE_HOME")

	newUser(t)
	open(t, plain, sent, dir).expect(northsSummary, "north step 1: starts", "north step 2: ")
	colleague := open(t, plain, sent)
	colleague.Unmarker(colleague.ix, colleague.row("north step 2"))()
	colleague.SetSummary("it was the disk")
	colleague.mark("north step 1", "a symptom")
	colleague = open(t, plain, sent)
	colleague.expect("it was the disk", "north step 1: a symptom")
	returned := colleague.slice(export.Options{MarkedOnly: true})

	t.Setenv("XDG_STATE_HOME", authorsState)
	open(t, plain, dir, returned).expect(northsSummary+"\n\nit was the disk", "north step 1: starts | a symptom", "north step 2: ")
}

// The first release named its file after the logs that it read, and later ones read more of the same bundle.
func TestVersion1OpensWholeUnderAnotherFingerprint(t *testing.T) {
	newUser(t)
	dir := bundleOf(t, "north.log", north, "south.log", south)
	v := open(t, plain, dir)
	anchor := v.ix.Anchor(v.row("north step 1"))
	place := fmt.Sprintf(`"source": "north.log", "content": "%d", "offset": %d`, anchor.Content, anchor.Offset)
	folder := filepath.Join(os.Getenv("XDG_STATE_HOME"), "braid")
	check(t, os.MkdirAll(folder, 0o700))
	check(t, os.WriteFile(filepath.Join(folder, "0123.json"), []byte(`{"braid_state": 1, "query": "step", "position": {`+place+
		`}, "marks": [{`+place+`, "note": "starts"}], "query_history": ["step"], "search_history": ["lease"]}`), 0o600))

	for range 2 { // before and after the migration is saved
		v = open(t, plain, dir)
		v.expect("", "north step 1: starts")
		queries, searches := v.History()
		if last := v.LastVisit(); last.Query != "step" || *last.Position != anchor || len(queries) != 1 || len(searches) != 1 {
			t.Errorf("the last visit is %+v, with the history %q and %q", last, queries, searches)
		}
		check(t, v.Close())
	}
	open(t, plain, bundleOf(t, "later.log", logOf("north", 9))).expect("", "north step 1: starts")
}

func TestAnOldMarkWithoutARecordIsReported(t *testing.T) {
	newUser(t)
	v := open(t, plain, bundleOf(t, "north.log", north))
	path := filepath.Join(os.Getenv("XDG_STATE_HOME"), "braid", v.ix.Fingerprint()+".json")
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(`{"braid_state": 1, "marks": [{"source": "alerts.json", "content": "1", "note": "fires"}]}`), 0o600))
	warnings, err := new(Case).Load(v.ix, nil)
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "alerts.json") || !strings.Contains(warnings[0], path) {
		t.Errorf("warnings %q, error %v", warnings, err)
	}
}

// The first release read each line of an OTLP export as one record.
func TestAnOldMarkOnAnEnvelopeGoesToItsFirstRecord(t *testing.T) {
	newUser(t)
	dir := bundleOf(t, "otlp.jsonl", `{"resourceLogs":[{"resource":{},"scopeLogs":[{"logRecords":[`+
		`{"timeUnixNano":"1773738000000000000","body":{"stringValue":"one"}},{"timeUnixNano":"1773738001000000000","body":{"stringValue":"two"}}]}]}]}`+"\n")
	v := open(t, plain, dir)
	path := filepath.Join(os.Getenv("XDG_STATE_HOME"), "braid", v.ix.Fingerprint()+".json")
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, fmt.Appendf(nil, `{"braid_state": 1, "marks": [{"content": "%d", "note": "here"}]}`, v.ix.Anchor(0).Content), 0o600))
	open(t, plain, dir).expect("", " one: here")
}
