package ui

import (
	"fmt"
	"strings"
	"testing"
)

// rolesBundle has two masters and two workers. Each says that it is up; master-1 also loses its lease forty times.
func rolesBundle(t *testing.T) string {
	var log string
	for i, node := range []string{"master-0", "master-1", "worker-a", "worker-b"} {
		log += kubelet(fmt.Sprintf("10:00:0%d", i), node, 'I', `"Up"`) + kubelet("10:09:00", node, 'I', `"Still up"`)
	}
	for i := range 40 {
		log += kubelet(fmt.Sprintf("10:01:%02d", 10+i*12/39), "master-1", 'E', fmt.Sprintf(
			`"Failed to update lease" err="Put \"https://api.lab:6443/apis/leases/master-1?timeout=10s\": dial tcp 192.0.2.%d:6443: connect: connection refused"`, i))
	}
	return writeBundle(t, map[string]string{"n.log": log + kubelet("10:02:00", "worker-b", 'E', `"Disk is full"`)})
}

func TestColumnsAreOfOneRole(t *testing.T) {
	d := open(t, rolesBundle(t)).keys("jj", "v").sees("worker ×2", "│worker-a").lacks("│master-0")
	d.keys("e").on("Disk is full").keys("R").sees("all roles", "│master-0").keys("R").sees("master ×2").lacks("│worker-a")
	d.filter("node:master-0,worker-a").sees("│master-0", "│worker-a")
	d.keys("U", "D").sees("Among 2 master nodes", "Among 2 worker nodes", "only on worker-b").keys("R").sees("Among 4 nodes")
}

func TestANarrowColumnShowsTheCause(t *testing.T) {
	d := open(t, rolesBundle(t)).resize(80, 24).keys("v", "e").on("Failed to update lease")
	d.inColumn(2, "connect: connection refused").resize(60, 24).inColumn(2, "  connection refused")
}

func TestRepeatsFold(t *testing.T) {
	d := open(t, rolesBundle(t)).keys("Z").sees("×40 in 12s Failed to update", "49 records · folded to 10")
	d.keys("e").on("×40").keys("e").on("Disk is full")
	d.keys("/", "192.0.2.17:", "Enter").on("10:01:15").keys("Esc", "g")
	d.keys("v").inColumn(2, "×40").sees("master-1 40 E").lacks("gap").keys("Z").lacks("×40", "folded")
}

func TestABurstOfRepeatsGivesNoLength(t *testing.T) {
	burst := kubelet("10:00:00", "n", 'I', "again")
	open(t, writeBundle(t, map[string]string{"n.log": burst + strings.ReplaceAll(burst, ".000000", ".000200")})).keys("Z").on("×2 again")
}

func TestWhatEveryColumnSaysIsDimmed(t *testing.T) {
	d := open(t, rolesBundle(t)).keys("Z", "v")
	styleOf := func(text string) string {
		before, _, _ := strings.Cut(d.View(), text)
		return before[strings.LastIndex(before, "\x1b["):]
	}
	const faint = "\x1b[0;2m"
	if strings.HasPrefix(styleOf("Still up"), faint) {
		t.Fatal("it is dim from the start")
	}
	if d.keys("d"); !strings.HasPrefix(styleOf("Still up"), faint) || strings.HasPrefix(styleOf("Failed to update"), faint) {
		t.Errorf("wrongly dimmed:\n%s", d.View())
	}
}

func TestSkewIsOfferedAndShifted(t *testing.T) {
	log := kubelet("10:00:10", "master-0", 'I', `"Cause"`) + kubelet("10:00:05", "master-1", 'I', `"Effect"`)
	for _, clock := range []string{"10:01:00", "10:01:30"} {
		log += kubelet(clock, "master-0", 'W', `"prober found high clock drift" remote-peer-id="b2" clock-drift="8s" rtt="1ms"`)
	}
	d := open(t, writeBundle(t, map[string]string{"n.log": log})).keys("m", "v").sees("~ shifts: master-0's clock is 8s ahead")
	d.keys("~").sees("shift master-0=-8s").keys("Enter").sees("shifted master-0=-8s").lacks("~ shifts").on("Effect")
	if d.keys("k").on("10:00:02.000").on("Cause").keys("Y"); !strings.Contains(d.copied, "--shift=master-0=-8s") {
		t.Errorf("Y copied %s", d.copied)
	}
	d.keys("'").on("Effect").keys("~", "C-u", "nobody=1s", "Enter").sees("no node has that name")
	d.keys("~", "C-u", "Enter").lacks("shifted").keys("g").on("Effect")
}
