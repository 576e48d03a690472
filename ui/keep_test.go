package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"braid/index/export"
	"braid/model"
)

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestSaveGivesTheBytesOfExport(t *testing.T) {
	d := open(t, smallBundle(t)).filter("sev>=warning")
	t.Chdir(t.TempDir())
	for i, format := range export.Formats() {
		name := "braid-slice" + export.Extension(format)
		d.keys("S", "Down", strings.Repeat("l", i), "Enter").sees("Saved ", name)
		var want bytes.Buffer
		if _, err := export.Write(t.Context(), &want, d.s.View.Rows, export.Options{Format: format, View: d.s.Origin()}); err != nil {
			t.Fatal(err)
		}
		if read(t, name) != want.String() {
			t.Errorf("%s differs from the export", name)
		}
	}
}

func TestSaveAsksBeforeReplacing(t *testing.T) {
	bundle := smallBundle(t)
	d := open(t, bundle)
	t.Chdir(writeBundle(t, map[string]string{"out.log": "precious"}))
	d.keys("S", "out.log").sees("[raw]").keys("Enter").sees("out.log exists. Replace it?").keys("n").sees("Save a slice")
	if read(t, "out.log") != "precious" {
		t.Fatal("the file was replaced without consent")
	}
	d.keys("Enter", "y").sees("Saved 14 records")
	d.keys("S", filepath.Join(bundle, "new.txt"), "Enter").sees("Save a slice").lacks("Saved")
	d.keys("C-u", "no/such/folder.txt", "Enter").sees("no such file").keys("C-u", "slice.xlsx", "Enter").sees("does not write .xlsx")
}

func TestSaveChoices(t *testing.T) {
	d := open(t, smallBundle(t))
	t.Chdir(t.TempDir())
	d.keys("j", "r", "jj").sees("range of 3").keys("S", "range.log", "Enter").sees("Saved 3 records")
	d.keys("a", "seen from 10.1.2.3", "Enter", "S", "marks.txt", "Down", "Down", "Right", "Down", "Right", "Enter").sees("Saved 1 record ")
	if marks := read(t, "marks.txt"); !strings.Contains(marks, "Second is ready") || !strings.Contains(marks, "seen from") || strings.Contains(marks, "10.1.2.3") {
		t.Errorf("marked and redacted: %q", marks)
	}
	if d.keys("S", "notes.md", "Enter"); !strings.Contains(read(t, "notes.md"), "seen from 10.1.2.3") {
		t.Error("the case notes lack the note")
	}
	d.keys("S", "Up", "Right", "Enter").sees("3 files in braid-slice.")
}

func TestMarks(t *testing.T) {
	d := open(t, smallBundle(t)).keys("m", "e", "a", "look here", "Enter").on("◆").sees("└ look here")
	d.keys("G", `"`).on("10:01:05").keys(`"`).on("Booting").keys("m", "'").on("10:01:05")
	d.filter("Goodbye").keys("M").on("look here").sees("1 of 1 mark").keys("Enter").filteredBy("").on("10:01:05")
	d.keys("m", "n").sees("look here").keys("m", "y").lacks("look here", "◆")
}

func TestStateComesBackAfterAMove(t *testing.T) {
	bundle := smallBundle(t)
	d := open(t, bundle).filter("sev>=error").keys("a", "first sign", "Enter", "G")
	if err := d.stop(); err != nil {
		t.Fatal(err)
	}
	moved := filepath.Join(t.TempDir(), "renamed")
	if err := os.Rename(bundle, moved); err != nil {
		t.Fatal(err)
	}
	d = reopen(t, moved).filteredBy("severity>=error").on("Lease lost").sees("first sign", "last visit")
	d.keys("U", "f", "Up").sees("filter sev>=error")
	if marks, _, err := SavedMarks(d.s.View.Index); err != nil || len(marks) != 1 || marks[0].Note != "first sign" {
		t.Errorf("SavedMarks: %v, %v", marks, err)
	}
	if files, _ := os.ReadDir(moved); len(files) != 4 {
		t.Errorf("the bundle now holds %v", files)
	}
	start(t, Config{Paths: []string{moved}, Query: model.Text("Booting")}).settle().filteredBy("Booting")
}

func TestTwoExplorersKeepEachOthersNotes(t *testing.T) {
	bundle := smallBundle(t)
	one := open(t, bundle)
	other := reopen(t, bundle)
	one.keys("a", "from one", "Enter", "j", "a", "only one", "Enter")
	other.keys("a", "from the other", "Enter").stop()
	one.stop()
	reopen(t, bundle).sees("from one | from the other", "only one")
}

func TestStateThatCannotBeKeptIsReported(t *testing.T) {
	bundle := smallBundle(t)
	open(t, bundle).stop()
	files, _ := filepath.Glob(filepath.Join(os.Getenv("XDG_STATE_HOME"), "braid", "*.json"))
	if len(files) != 1 || os.WriteFile(files[0], []byte("{"), 0o600) != nil {
		t.Fatalf("state files: %v", files)
	}
	reopen(t, bundle).sees("damaged saved notes")

	t.Setenv("XDG_STATE_HOME", files[0])
	if err := reopen(t, bundle).sees("will not be kept").keys("m").on("◆").stop(); err == nil {
		t.Error("a mark was lost without a word")
	}
}

func TestCancelledSaveLeavesNothing(t *testing.T) {
	d := open(t, demoBundle(t, 0))
	for _, key := range []string{"Esc", "C-c"} {
		t.Chdir(t.TempDir())
		d.keys("S", "all.jsonl.gz").press(keyMsg("Enter"))
		d.press(keyMsg(key))
		if d.next != nil {
			t.Fatalf("%s quit the explorer", key)
		}
		// The save may have won the race, and must then say so.
		want := 1
		if strings.Contains(d.settle().text(), "cancelled; nothing was written") {
			want = 0
		} else {
			d.sees("Saved ")
		}
		if files, _ := os.ReadDir("."); len(files) != want {
			t.Errorf("after %s there are %v, and the screen says\n%s", key, files, d.text())
		}
	}
}

func TestSaveTakesTheRangeThatIsLitOnTheHistogram(t *testing.T) {
	d := open(t, smallBundle(t))
	t.Chdir(t.TempDir())
	d.keys("t", "10:10", "Enter", "H", "Space", "]").sees("4 records · 1 error")
	d.keys("S").sees("[the range, 4]").keys("Enter").sees("Saved 4 records")
}
