package ui

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

func TestTimelineMergesNodesUnderShortNames(t *testing.T) {
	d := open(t, smallBundle(t)).on("10:00:00.000 master-1 I").sees("14 records · 2025-03-04 UTC").lacks("lab-x7")
	d.keys("j").on("10:00:01.000 master-2").keys("jjj", "k").on("Second is ready").keys("G").on("Goodbye").keys("g").on("Booting")
	d.sees(`Sync broke  err=disk "sda" is full  pod=shop/web`)
}

func TestPagingSkipsNoRecord(t *testing.T) {
	d := open(t, writeBundle(t, map[string]string{"n.log": counted(200)}))
	for _, key := range []string{"PgDn", "PgUp"} {
		seen := d.text()
		for range 12 {
			seen += d.keys(key).text()
		}
		for i := range 200 {
			if !strings.Contains(seen, fmt.Sprintf("number %d.", i)) {
				t.Fatalf("%s skipped record %d", key, i)
			}
		}
	}
}

func TestJumps(t *testing.T) {
	d := open(t, smallBundle(t))
	d.keys("e").on("10:01:05").sees("error 1 of 3").keys("ee").on("Lease lost").sees("error 3 of 3")
	d.keys("e").on("Lease lost").sees("no error after this record").keys("E").sees("error 2 of 3")
	d.keys("w").on("Volume is slow").sees("warning 1 of 2").keys("w", "W").on("Volume is slow")
	d.keys("g", "xx").on("Lease lost").sees("kind 2 of 2").keys("X").on("10:01:05")
}

func TestGoToTime(t *testing.T) {
	d := open(t, smallBundle(t))
	d.keys("t", "10:10:01", "Enter").on("Third is ready").keys("t", "-6m", "Enter").on("Volume is slow")
	d.keys("t", "noon", "Enter").sees(`"noon" is not a time`).keys("C-u", "2030-01-01", "Enter").on("Goodbye").sees("No record is at or after")
	d.keys("T", "zone", "Enter", "Asia/Tokyo", "Enter").on("19:20:00").sees("2025-03-04 JST")
	d.keys("t", "19:11", "Enter").on("Lease lost")
	d.keys("T", "zone", "Enter", "Mars", "Enter").sees("not a zone").keys("C-u", "UTC+2", "Enter").on("12:11:00")
	d.keys("T", "rel", "Enter").on("+0:00:00.000").sees("-0:06:00.000", "+0:01:00.000")
}

func TestDayChangeIsVisible(t *testing.T) {
	log := kubelet("23:59:59", "n", 'I', "late") + strings.ReplaceAll(kubelet("00:00:01", "n", 'I', "early"), "03-04", "03-05")
	d := open(t, writeBundle(t, map[string]string{"n.log": log})).sees("─ Wednesday 2025-03-05 ─")
	d.s.Clock.Zone = time.FixedZone("", 3600)
	d.keys("j").lacks("Wednesday")
}

func TestSearch(t *testing.T) {
	d := open(t, smallBundle(t))
	d.keys("/", "is READY", "Enter").sees("No record holds").keys("/", "is ready", "Enter").on("First").sees("hit 1 of 3")
	d.keys("nn").on("Third").keys("n").on("First").sees("from the start").keys("N").on("Third")
	if !strings.Contains(d.View(), "mis ready\x1b[") {
		t.Errorf("the hit is not highlighted in %q", d.View())
	}
	d.filter("node:master-1").sees("1 hit").keys("Esc").lacks("hit")
	d.keys("U", "/", "/lease (l|r)/", "Enter").sees("of 2").keys("/", "/(/", "Enter").sees("missing closing )")
}

func TestLongRows(t *testing.T) {
	long := kubelet("10:00:00", "n", 'I', "alpha "+strings.Repeat("filler ", 60)+"omega") + "  second line\n"
	d := open(t, writeBundle(t, map[string]string{"n.log": long})).on("… +1").lacks("omega")
	d.keys("z").sees("alpha", "omega", "second line").keys("z", strings.Repeat("l", 99)).on(" …").on("omega").lacks("alpha")
	d.keys(strings.Repeat("h", 30), "/", "omega", "Enter").on("alpha").on("omega")
}

func TestHugeRecordCostsAFrameNoMoreThanItsStart(t *testing.T) {
	log := counted(2) + kubelet("10:00:00", "solo", 'E', "vast "+strings.Repeat("word ", 1<<20)+"finis")
	d := open(t, writeBundle(t, map[string]string{"n.log": log})).keys("e").on("vast word").on("+…")
	if allocated := bytesAllocated(func() { d.keys("z", "/", "number", "Enter") }); allocated > 4<<20 {
		t.Errorf("a few frames allocated %d bytes", allocated)
	}
	d.keys("G", "Enter", "G").sees("finis")
}

func TestContext(t *testing.T) {
	d := open(t, smallBundle(t)).filter(`"Lease lost"`).lacks("Clock drifts")
	d.keys("C").on("Lease lost").sees("·10:12:00.000", "context: timeline", "1 of 14")
	d.keys("j", "C").on("Lease lost").sees("Lease regained", "context: its file").lacks("Clock drifts")
	d.keys("j", "C").on("Lease lost").lacks("Lease regained")
}

func TestDetails(t *testing.T) {
	d := open(t, smallBundle(t)).resize(100, 40).keys("e", "Enter")
	d.sees(`disk "sda" is full`, `    "gigabytes": 5`, "lab-x7-master-1", "b.log", "line 4, byte ")
	d.keys("j", "C-y")
	if d.copied != `disk "sda" is full` {
		t.Errorf("copied %q", d.copied)
	}
	d.keys("=").filteredBy(`field.err:"disk \"sda\" is full"`).sees("2 of 14")
	d.keys("u", "Enter", "j", "-").sees("12 of 14").keys("Enter", "J").sees("Volume is slow").keys("Esc").on("Volume is slow")
}

func TestMouse(t *testing.T) {
	d := open(t, writeBundle(t, map[string]string{"n.log": counted(200)}))
	click := func(text string) {
		x, y := d.find(text)
		d.Update(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
		d.settle()
	}
	click("number 7.")
	d.on("number 7.").Update(tea.MouseMsg{Button: tea.MouseButtonWheelDown})
	d.on("number 10.").lacks("number 2.")
	click("╵00:02")
	d.on("00:0").lacks("number 10.")
	click("Sources")
	d.on("n.log")
}

func TestFastKeysAndPastes(t *testing.T) {
	d := open(t, smallBundle(t)).keys("f")
	d.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("G"), Alt: true})
	d.on("Goodbye").Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("g"), Paste: true})
	d.on("Goodbye")
}

func TestCopy(t *testing.T) {
	dir := smallBundle(t)
	d := open(t, dir).filter(`"Lease lost"`).keys("y")
	if want := strings.TrimSpace(kubelet("10:11:00", "lab-x7-master-2", 'E', `"Lease lost" holder="nobody"`)); d.copied != want {
		t.Errorf("y copied %q", d.copied)
	}
	if d.keys("Y"); d.copied != `braid -q '"Lease lost"' `+dir {
		t.Errorf("Y copied %q", d.copied)
	}
}

func bytesAllocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestNarrowStatusKeepsTheDateAndWhatWasJumpedTo(t *testing.T) {
	log := strings.Repeat(kubelet("10:00:00", "n", 'E', "broken"), 1200)
	d := open(t, writeBundle(t, map[string]string{"n.log": log})).resize(80, 24).filter("sev>=error")
	d.keys("X").sees("no new kind").keys("j", "X").sees("severity>=error · 1,200 of 1,200 · kind 1 of 1 · 2025-03-04 UTC")
	d.keys("/", "broken", "Enter", "n").sees("· hit 2 of 1,200 · 2025-03-04 UTC")
	d.keys("E").sees("· error 1 of 1,200 · 2025-03-04 UTC").lacks("kind")
}

func TestContextShowsBothSides(t *testing.T) {
	d := open(t, writeBundle(t, map[string]string{"n.log": counted(200)})).filter("since:00:01:00")
	d.keys("C").on("number 60.").sees("number 51.", "number 69.")
}

func TestLongLoggerNameKeepsItsEnd(t *testing.T) {
	line := `{"time":"2025-03-04T10:00:00Z","level":"info","logger":"controller.machine.drain","msg":"done"}` + "\n"
	open(t, writeBundle(t, map[string]string{"app.log": line})).resize(80, 24).on("…hine.drain")
}
