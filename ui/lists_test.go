package ui

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"braid/index/demo"
)

func demoBundle(t testing.TB, size int64) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "must-gather")
	if _, err := demo.Write(t.Context(), dir, demo.Options{Size: size}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFindingsOpenTheirEvidence(t *testing.T) {
	d := open(t, demoBundle(t, 1)).sees("─!").keys("Tab")
	findings, err := d.s.Rules.Findings(t.Context(), d.s.View.Rows)
	if err != nil {
		t.Fatal(err)
	}
	first := findings[0]
	d.on(first.First.Format(time.TimeOnly)).on(first.Title[:20])
	d.keys("Enter").filteredBy(first.Term().String()).sees("Evidence: " + first.Title[:20])
	if row, _ := d.s.Cursor.Row(); row != first.Evidence[0] {
		t.Errorf("the cursor is on row %d, but the evidence starts at %d", row, first.Evidence[0])
	}
	if d.s.View.Rows.Len() != first.Records {
		t.Errorf("%d records, but the finding has %d", d.s.View.Rows.Len(), first.Records)
	}
	d.keys("Tab").filteredBy("").keys("j", "Enter", "Esc").filteredBy("").sees("─ 2 of ")
	d.keys("/", "api-unreachable", "Enter").on("09:41:").sees("recovered at 09:4").keys("Esc")
	d.resize(80, 24).sees("Tab patterns").keys("Enter", "s", "err", "Enter").lacks("Evidence: ")
}

func TestPatterns(t *testing.T) {
	d := open(t, smallBundle(t)).keys("3").on("Sync broke").sees("master-1 2", "10:01:05–10:01:10")
	d.keys("O").on("Booting").keys("Enter").sees("3 of 14").keys("Esc", "-").sees("11 of 14").lacks("Booting")
	d.keys("/", "clock", "Enter", "=").sees("1 of 14")
}

func TestPodsAndTheirStories(t *testing.T) {
	d := open(t, smallBundle(t)).keys("4").on("shop/db").keys("O").on("shop/web").sees("2 errors", webUID)
	d.keys("Enter").on("added").keys("Enter").filteredBy("uid:" + webUID).on("SyncLoop ADD")
	d.keys("Esc").on("added").keys("q").on("shop/web").keys("1", "e", "L").sees("shop/web on master-1")
}

func TestSources(t *testing.T) {
	dir := smallBundle(t)
	if err := os.WriteFile(filepath.Join(dir, "cut.log.gz"), []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\xff\xff"), 0o644); err != nil {
		t.Fatal(err)
	}
	d := open(t, dir).sees("! 1", "cut.log.gz").keys("5").sees("1 damaged · 4 read").on("cut.log.gz").keys("Enter").sees("no record")
	d.keys("j", "Enter").filteredBy("source:a.log").keys("!").sees("1 warning", "cut.log.gz")
}
