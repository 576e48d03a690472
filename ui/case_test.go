package ui

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"braid/index/demo"
)

func healthyDemo(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "healthy")
	if _, err := demo.Write(t.Context(), dir, demo.Options{Size: 1, Healthy: true}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestChoicesOnFindingsOrderTheListAndComeBack(t *testing.T) {
	bundle := demoBundle(t, 1)
	d := open(t, bundle).resize(200, 60)
	first := d.s.Diagnosis.Alarms[0].Title[:20]
	d.sees(first).keys("2", "d").sees("[dismissed] " + first)
	if verdict := verdictLine.FindString(d.keys("1").text()); verdict == "" || strings.Contains(verdict, first) {
		t.Errorf("after %q is dismissed, the verdict is %q", first, verdict)
	}
	d.keys("2", "/", "sales-report", "Enter", "m", "Esc").stop()

	d = reopen(t, bundle).keys("2")
	if !regexp.MustCompile(`(?s)what happened[^\n]*\n[^\n]*pinned\] .*dismissed\] ` + regexp.QuoteMeta(first)).MatchString(d.resize(200, 60).text()) {
		t.Errorf("the pinned finding is not first, or the dismissed one not after it:\n%s", d.text())
	}
	d.keys("g", "m").lacks("[pinned]").keys("G", "d").lacks("[dismissed]")
}

func TestSummaryEditor(t *testing.T) {
	d := open(t, smallBundle(t)).resize(40, 12).keys("I", "The disk stalled.")
	d.Update(tea.KeyMsg{Type: tea.KeyCtrlO})
	d.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("Replace it.\r\nSoon."), Paste: true})
	d.keys("Enter")
	const want = "The disk stalled.\nReplace it.\nSoon."
	d.keys("I", strings.Repeat(" and then", 60)+" the end").sees("the end").lacks("The disk")
	if d.keys("Esc").sees("Throw away").keys("y"); d.s.Case.Summary() != want {
		t.Errorf("the summary is %q", d.s.Case.Summary())
	}
}

func TestASliceCanLeaveTheNotesOut(t *testing.T) {
	t.Chdir(t.TempDir())
	d := open(t, smallBundle(t)).keys("a", "private", "Enter", "0", "M").on("private").keys("1")
	d.keys("S", "with.jsonl", "Enter").sees("with your notes on 1").keys("S", "without.jsonl", "Up", "Up", "Right", "Enter")
	if !strings.Contains(read(t, "with.jsonl"), "private") || strings.Contains(read(t, "without.jsonl"), "private") {
		t.Errorf("with:\n%s\nwithout:\n%s", read(t, "with.jsonl"), read(t, "without.jsonl"))
	}
}

func TestBaselineScreens(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	healthy, incident := healthyDemo(t), demoBundle(t, 1)
	d := start(t, Config{Paths: []string{incident}, Baseline: healthy}).settle().resize(200, 50)
	d.keys("0").sees("Against healthy", "new or worse").keys("2").sees("[new] etcd on master-2").keys("3").sees("[new] ")
	d.keys("7").sees("Against healthy: findings ", "Deployment shop/price-sync  absent → ReplicasUnavailable")
	for _, size := range [][2]int{{1, 1}, {17, 7}, {80, 24}} {
		d.resize(size[0], size[1]).fits([]string{"7"})
	}
	d.keys("1").filter("component:etcd severity>=warning").keys("G", "B").sees("new pattern ")
	if record, _ := d.s.View.Index.Record(d.s.NewPatterns.Rows().Row(0)); !strings.Contains(record.Message, "slow fdatasync") {
		t.Errorf("etcd's first new warning is %q", record.Message)
	}

	d = start(t, Config{Paths: []string{healthy}, Baseline: incident}).settle().resize(200, 50)
	d.keys("7").sees("resolved").keys("/", "slow disk", "Enter", "Enter").sees("Its records are in the baseline")
}

func TestABaselineThatCannotBeReadIsReported(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	d := start(t, Config{Paths: []string{smallBundle(t)}, Baseline: t.TempDir()}).settle()
	d.sees("--baseline: no logs").keys("7").sees("--baseline: no logs")
	open(t, smallBundle(t)).keys("b").sees("start braid with --baseline")
}

func TestJourneyFromNotesToAColleague(t *testing.T) {
	p := inTmux(t, 80, 24, demoBundle(t, 1))
	p.tmux("send-keys", "/", "slow fdatasync took", "Enter")
	p.sees(`hit 1 of`).tmux("send-keys", "a", "first sign", "Enter", "I", "The disk stalled.", "Enter", "2")
	p.sees(`The disk stalled\.`, `1 of \d+ findings`).press("m").sees(`pinned`).tmux("send-keys", "S", "case.md", "Enter")
	p.sees(`Saved case notes`).tmux("send-keys", "S", "slice.jsonl", "Enter")
	p.sees(`with your notes on 1`).quit(1)
	if notes := read(t, filepath.Join(p.dir, "case.md")); !regexp.MustCompile(`(?s)^.{0,80}The disk stalled.{0,120}Note: first sign`).MatchString(notes) {
		t.Errorf("the notes begin %.400s", notes)
	}

	colleague := inTmux(t, 80, 24, filepath.Join(p.dir, "slice.jsonl"))
	colleague.press("M").sees(`first sign`, `1 of 1 mark`).press("Escape").sees(`records · `).press("0").sees(`Your summary`, `The disk stalled\.`).quit(3)
}

func TestJourneyFromABaselineToWhatIsNew(t *testing.T) {
	p := inTmux(t, 80, 24, demoBundle(t, 1), "--baseline", healthyDemo(t))
	p.press("b").sees(`new pattern \d+ of`).press("7").sees(`Against healthy`, `new +finding`).press("Enter").sees(`Evidence: `).quit(3)
}
