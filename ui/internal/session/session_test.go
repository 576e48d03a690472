package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"braid/index"
	"braid/index/analyze"
	"braid/index/export"
	"braid/model"
)

// tenRecords is a log whose record n says "step n" at second n. Records 3 and 7 are errors of one
// pattern, and 8 is an error of another.
func tenRecords(t *testing.T) *index.Index {
	var log strings.Builder
	for n := range 10 {
		level, text := "info", "step"
		switch n {
		case 3, 7:
			level, text = "error", "disk is full at step"
		case 8:
			level, text = "error", "lease was lost at step"
		}
		fmt.Fprintf(&log, "time=2025-03-04T10:00:0%dZ level=%s msg=\"%s %[1]d\"\n", n, level, text)
	}
	path := filepath.Join(t.TempDir(), "app.log")
	if err := os.WriteFile(path, []byte(log.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	ix, err := index.Open(t.Context(), []string{path}, index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return ix
}

// user drives a session as the screens do.
type user struct {
	*Session
	t *testing.T
}

func visit(t *testing.T, ix *index.Index) user {
	rules, err := analyze.LoadRules()
	if err != nil {
		t.Fatal(err)
	}
	u := user{New(export.View{}, rules), t}
	u.Offer(ix)
	u.wait()
	return u
}

func (u user) wait() {
	for !u.Jobs.Idle() {
		<-u.Jobs.Wake()
		u.Jobs.Deliver()
	}
}

func (u user) filter(text string) {
	q, err := model.ParseQuery(text)
	if err != nil {
		u.t.Fatal(err)
	}
	u.Filter.Set(q)
}

// is waits for the jobs, and checks the filter, how many records are shown, and the cursor.
func (u user) is(query string, shown int, cursor index.Row) {
	u.t.Helper()
	u.wait()
	row, _ := u.Cursor.Row()
	if got := u.View.Query.String(); got != query || u.Shown().Len() != shown || row != cursor {
		u.t.Fatalf("filter %q shows %d with the cursor on %d; want %q, %d, %d", got, u.Shown().Len(), row, query, shown, cursor)
	}
}

func (u user) told(text string) {
	u.t.Helper()
	if !strings.Contains(u.Notice.Text, text) {
		u.t.Fatalf("the notice is %q, want %q", u.Notice.Text, text)
	}
}

func TestUndoReturnsToTheRecordThatAFilterHid(t *testing.T) {
	u := visit(t, tenRecords(t))
	u.Cursor.MoveTo(4)
	u.filter("severity:error")
	u.is("severity:error", 3, 3)
	u.Filter.Undo()
	u.is("", 10, 4)
	u.Filter.Undo()
	u.told("no filter change")
}

func TestAFailedFilterLeavesNoStepOfUndo(t *testing.T) {
	u := visit(t, tenRecords(t))
	u.filter("severity:error")
	u.wait()
	u.Filter.Set(model.Term(model.KeySince, "never"))
	u.is("severity:error", 3, 3)
	u.told("never")
	u.Filter.Undo()
	u.is("", 10, 0)
}

func TestDrillDownReturnsUnlessTheFilterHasChanged(t *testing.T) {
	u := visit(t, tenRecords(t))
	u.SwitchTab(2)
	u.DrillDownAs("The disk", model.Text("disk"), 7)
	u.is("disk", 2, 7)
	if u.Tab != 0 || u.Caption() != "The disk" {
		t.Fatalf("tab %d, caption %q", u.Tab, u.Caption())
	}
	u.Return()
	u.is("", 10, 7)
	if u.Tab != 2 {
		t.Fatalf("back on tab %d", u.Tab)
	}
	u.DrillDown(model.Text("disk"), 3)
	u.filter("lease")
	if u.InDrillDown() {
		t.Error("a new filter has not ended the drill-down")
	}
}

func TestSearchGoesRoundTheEnd(t *testing.T) {
	u := visit(t, tenRecords(t))
	u.Cursor.MoveTo(5)
	u.Search.Start(model.Text("disk"))
	u.is("", 10, 7)
	u.Search.Jump(1)
	u.is("", 10, 3)
	u.told("from the start")
}

func TestErrorKindsKeepKeysPressedWhileTheyAreFound(t *testing.T) {
	u := visit(t, tenRecords(t))
	u.ErrorKinds.Jump(1)
	u.ErrorKinds.Jump(1)
	u.is("", 10, 8)
}

func TestContextEndsOnItsCentre(t *testing.T) {
	u := visit(t, tenRecords(t))
	u.filter("lease")
	u.wait()
	u.Context.Cycle()
	u.is("lease", 10, 8)
	u.Cursor.MoveTo(1)
	u.Context.Drop()
	u.is("lease", 1, 8)
}

func TestTheNextVisitResumes(t *testing.T) {
	ix := tenRecords(t)
	u := visit(t, ix)
	u.filter("disk")
	u.wait()
	u.Cursor.MoveTo(7)
	u.Marks.Annotator(3)("the first")
	if err := u.Leave(); err != nil {
		t.Fatal(err)
	}
	u = visit(t, ix)
	u.is("disk", 2, 7)
	if note, _ := u.Marks.Note(3); note != "the first" {
		t.Errorf("the note is %q", note)
	}
}

func TestWarningsWaitForTheNoticeBeforeThem(t *testing.T) {
	var n Notices
	n.Say("Copied.")
	n.report([]string{"a is cut", "b is cut"})
	if n.Notice.Text != "Copied." {
		t.Fatalf("the notice is %q", n.Notice.Text)
	}
	n.Notice = Notice{}
	n.report([]string{"a is cut", "b is cut"})
	if want := "a is cut (and 1 more; ! lists them)"; n.Notice.Text != want {
		t.Errorf("the notice is %q, want %q", n.Notice.Text, want)
	}
}
