package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

var stampedLine = regexp.MustCompile(`(?m)^[▶ ][ ◆](\d+:\d\d:\d\d\.\d+) │`)

func (d *driver) stamps() (stamps []string) {
	for _, match := range stampedLine.FindAllStringSubmatch(d.text(), -1) {
		stamps = append(stamps, match[1])
	}
	return stamps
}

// inColumn checks that text stands in the n-th column, from 1.
func (d *driver) inColumn(n int, text string) *driver {
	d.Helper()
	before, _, _ := strings.Cut(d.sees(text).body(), text)
	if got := strings.Count(before[strings.LastIndexByte(before, '\n')+1:], "│"); got != n {
		d.Fatalf("%q is in column %d, not %d, of\n%s", text, got, n, d.text())
	}
	return d
}

func TestSideBySide(t *testing.T) {
	d := open(t, smallBundle(t)).resize(140, 50).keys("v")
	if stamps := d.stamps(); len(stamps) != 14 || !slices.IsSorted(stamps) {
		t.Fatalf("stamps %v on\n%s", stamps, d.text())
	}
	d.inColumn(1, "Third is").inColumn(2, "Second is").inColumn(3, "First is")
	d.inColumn(1, "10:10:00–10:12:00").inColumn(2, "18m50s gap").sees("no logs yet")
	d.keys("eee").on("Lease lost").sees("quiet for 18m50s").keys("<").on("Goodbye").sees("logs ended")
	d.filter("sev>=error").sees("master-0", "master-1 2 E").keys("/", "lease", "Enter").on("Lease lost")
	d.sees("v merge").keys("v").lacks("│").sees("v side by side")
}

func TestRecordsOfNoNodeHaveAPageOfTheirOwn(t *testing.T) {
	d := open(t, smallBundle(t), writeBundle(t, map[string]string{"app.log": "2025-03-04T10:00:02Z INFO homeless\n"}))
	d.resize(200, 50).keys("/", "homeless", "Enter", "v").sees("master ×3").lacks("│(no node)", "homeless")
	d.keys("R").sees("│(no node)").on("homeless").keys("R").sees("master ×3")
	d.keys("n").sees("│(no node)").on("homeless")
}

func TestBarelyMentionedNodeComesLast(t *testing.T) {
	log := counted(4000) + kubelet("00:00:00", "bootstrap", 'I', "fleeting")
	open(t, writeBundle(t, map[string]string{"n.log": log})).keys("v").inColumn(2, "fleeting")
}

func TestAlignOnAnAnchor(t *testing.T) {
	d := open(t, smallBundle(t)).resize(140, 50).keys("v", "A").sees("0 = 10:10:00", "0 = 10:00:00", "0 = 10:00:01")
	d.on("+0:00:00 │I Booting").inColumn(3, "First is ready")
	if bar := cursorLine.FindString(d.text()); strings.Count(bar, "Booting") != 3 {
		t.Fatalf("the boots are not on one line of\n%s", d.text())
	}
	d.keys("<").sees("10:10:00.000 · master-0").keys("j").on("+0:00:01").on("First").keys("j").on("+0:00:02").on("Third")
	x, y := d.keys("g").find("Booting")
	d.Update(tea.MouseMsg{X: x + 100, Y: y, Button: tea.MouseButtonLeft})
	d.sees("10:00:01.000 · master-2").keys("A").on("10:00:01.000")
}

func TestSplitByPod(t *testing.T) {
	d := open(t, smallBundle(t)).keys("V", "pod", "Enter", "shop", "C-a", "Enter")
	d.inColumn(1, "db 22222222").inColumn(1, "Volume is slow").inColumn(2, "web 11111111").inColumn(2, "Sync broke")
}

func manyNodes(t *testing.T) string {
	log := ""
	for i := range 60 {
		log += kubelet(fmt.Sprintf("10:%02d:00", i), fmt.Sprintf("worker-%02d", i), 'I', fmt.Sprintf("hello %d.", i))
	}
	return writeBundle(t, map[string]string{"n.log": log + kubelet("11:00:00", "worker-41", 'E', "trouble") + kubelet("11:00:01", "master-0", 'I', "calm")})
}

func TestColumnsArePaged(t *testing.T) {
	d := open(t, manyNodes(t)).resize(80, 24).sees("worker ×60").keys("v").sees("1–3 of 60")
	d.keys("]").sees("4–6 of 60").on("hello 3.").keys("[", "[").sees("master ×1").on("calm").keys("[").sees("58–60 of 60").on("hello 59.")
	d.keys("e").sees("40–42 of 60").on("trouble")
	d.filter("trouble").keys("]").sees("43–45 of 60").keys("jk", "[").on("trouble")
}

func TestHistogramRange(t *testing.T) {
	d := open(t, smallBundle(t)).sees("master-1", "2 E", "▲")
	d.keys("t", "10:10", "Enter", "H", "Space", "]").sees("4 records · 1 error")
	d.keys("Enter").sees("since:10:09:", "until:10:12:", "4 of 14")
	d.keys("U", "H").sees("· 13s ·").keys("+").sees("· 3s ·").keys("-").sees("· 13s ·").keys("Esc", "m", "G").sees("─◆─")
}

func TestHistogramIgnoresWildStampsAndGivesWay(t *testing.T) {
	wild := strings.Replace(kubelet("00:00:00", "solo", 'I', "wild"), "2025", "1999", 1)
	d := open(t, writeBundle(t, map[string]string{"n.log": wild + counted(3000)})).sees("╵00:30", "◀")
	d.resize(120, 12).lacks("╵00:30").keys("H").sees("▲")
}

func TestHistogramShowsEachNodesReboot(t *testing.T) {
	log := ""
	for node, boot := range map[string]string{"first": "10:10:00", "second": "10:14:00"} {
		log += kubelet("10:00:00", node, 'I', "before") + kubelet("10:20:00", node, 'I', "after") +
			"2025-03-04T" + boot + ".000000+00:00 " + node + " kernel: Linux version 6.1.0\n"
	}
	d := open(t, writeBundle(t, map[string]string{"journal.log": log}))
	tick, _ := d.find("╵10:10")
	if x, _ := d.find("↻"); x != tick || strings.Count(d.text(), "↻") != 2 || strings.Contains(d.text(), "↻↻") {
		t.Errorf("reboots on\n%s", d.text())
	}
}

func TestDifferences(t *testing.T) {
	d := open(t, smallBundle(t)).keys("D").sees("10:10:00–10:12:00").keys("/", "lease lost", "Enter").on("only on master-2")
	d.keys("Enter").on("Lease lost").sees("1 of 14", "│master-0").keys("Esc").filteredBy("").on("only on master-2")
	d.keys("Esc", "W").sees("the whole span", "Sync broke")
	d.filter("node:master-1").sees("fewer than two nodes")
	open(t, writeBundle(t, map[string]string{"n.log": counted(3)})).keys("D").sees("need two nodes").on("number 0.")
}

func TestHistogramSpansTheTimesThatWereAskedFor(t *testing.T) {
	d := open(t, smallBundle(t)).filter("since:10:04 until:10:08").sees("1 of 14", "╵10:04", "╵10:07")
	d.filter("since:10:06 until:10:08").sees("No record matches", "╵10:07").lacks("╵10:04")
}

func TestAlignedBootsStandTogetherThoughOneIsASecondSlower(t *testing.T) {
	boot := func(node, start, flags string) string {
		return kubelet(start, node, 'I', "Booting") + strings.Repeat(kubelet(flags, node, 'I', "Flag"), 100)
	}
	log := boot("quick", "10:00:00", "10:00:00") + boot("slow", "10:10:00", "10:10:01")
	d := open(t, writeBundle(t, map[string]string{"n.log": log})).keys("v", "A", "j")
	if bar := cursorLine.FindString(d.text()); strings.Count(bar, "Flag") != 2 {
		t.Errorf("the boots are not beside each other in\n%s", d.text())
	}
}

func TestRecordThatNamesTwoPodsStandsInOneColumn(t *testing.T) {
	log := kubelet("10:00:00", "n", 'I', `"Synced" `+db) + kubelet("10:00:01", "n", 'I', `"Synced" `+web) +
		kubelet("10:00:02", "n", 'E', `"Evicting" `+web+` path="/var/lib/kubelet/pods/`+dbUID+`/volumes"`)
	d := open(t, writeBundle(t, map[string]string{"n.log": log})).keys("V", "pod", "Enter", "Enter", "G", "<", "G")
	d.inColumn(2, "Evicting").sees("web 11111111 1 E").lacks("db 22222222 1 E")
}
