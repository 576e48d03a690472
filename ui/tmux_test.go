package ui

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// pane is the real program in a tmux server of its own, started from an interactive shell.
type pane struct {
	t           *testing.T
	socket, dir string
	env         []string
	pressed     int
}

func inTmux(t *testing.T, width, height int, bundle string, flags ...string) *pane {
	t.Helper()
	needProgram(t, "tmux")
	sockets, err := os.MkdirTemp("", "tmux") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	p := &pane{t: t, socket: filepath.Join(sockets, "s"), dir: t.TempDir(), env: append(userEnvironment(t), "BRAID="+binary(t), "BUNDLE="+bundle)}
	p.tmux("new-session", "-d", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height), "-c", p.dir, "/bin/sh -i")
	t.Cleanup(func() {
		p.tmux("kill-server")
		os.RemoveAll(sockets)
	})
	p.tmux("send-keys", `"$BRAID" `+strings.Join(flags, " ")+` "$BUNDLE"; echo "ended $?."`, "Enter")
	return p.sees(`(?m)^ [\d,]+ records · `, `[◀▲]`) // nothing stands before the count once all is read
}

func (p *pane) tmux(args ...string) string {
	p.t.Helper()
	cmd := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", p.socket}, args...)...)
	cmd.Env = p.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("tmux %v: %v: %s", args, err, output)
	}
	return string(output)
}

func (p *pane) screen() string { return p.tmux("capture-pane", "-p") }

// press sends the keys, which have spaces between them.
func (p *pane) press(keys string) *pane {
	p.t.Helper()
	p.pressed += len(strings.Fields(keys))
	p.tmux(append([]string{"send-keys", "--"}, strings.Fields(keys)...)...)
	return p
}

func (p *pane) sees(exprs ...string) *pane {
	p.t.Helper()
	for _, expr := range exprs {
		re := regexp.MustCompile(expr)
		eventually(p.t, expr, func() bool { return re.MatchString(p.screen()) }, p.screen)
	}
	return p
}

// quit leaves the program, so that it has saved its state before the test's folders go.
func (p *pane) quit(mostKeys int) {
	p.t.Helper()
	if p.pressed > mostKeys {
		p.t.Errorf("that took %d keys, and may take %d", p.pressed, mostKeys)
	}
	p.press("C-c").sees(`ended \d+\.`)
}

// onDemoAndReal runs a journey on the demo, and on one of the real logs where they are at hand.
func onDemoAndReal(t *testing.T, name string, journey func(t *testing.T, bundle string, real bool)) {
	t.Run("demo", func(t *testing.T) { journey(t, demoBundle(t, 1), false) })
	t.Run("real", func(t *testing.T) {
		path, _ := filepath.Abs(filepath.Join("..", "..", "shared", "logs", name))
		if _, err := os.Stat(path); err != nil {
			t.Skipf("the real logs are not here: %v", err)
		}
		journey(t, path, true)
	})
}

const (
	kubeletLog   = "kubelet-three-masters.txt"
	threeMasters = `│master-0.*│master-1.*│master-2[^│]*\n`
)

func TestJourneyToTheLeaseFailures(t *testing.T) {
	onDemoAndReal(t, kubeletLog, func(t *testing.T, bundle string, real bool) {
		p := inTmux(t, 80, 24, bundle)
		if real { // the stall is the first finding
			p.press("Tab").sees(`1 of \d+ findings`).press("Enter").sees(` of 36,712`).press("v")
		} else {
			p.press("/ t e Space l e a Enter").sees(`hit 1 of`).press("v")
		}
		p.sees(threeMasters, `│[^│]*│[^│]*│E Failed to update `).quit(10)
	})
}

func TestJourneyFromAnErrorToItsPodsStory(t *testing.T) {
	onDemoAndReal(t, kubeletLog, func(t *testing.T, bundle string, _ bool) {
		p := inTmux(t, 80, 24, bundle)
		p.tmux("send-keys", "/", "with CrashLoopBackOff", "Enter")
		p.sees(`hit 1 of .* error [\d,]+ of`).press("L").sees(`uid [0-9a-f]{8}`, `added`, `1 of \d+ steps`).quit(3)
	})
}

func TestJourneyToTheEtcdMembers(t *testing.T) {
	onDemoAndReal(t, "must-gather-ocp418.tar.gz", func(t *testing.T, bundle string, real bool) {
		p := inTmux(t, 200, 50, bundle).press("c e t c d Enter").sees(`component:etcd`).press("s w a Enter").sees(`severity>=warning`)
		if p.press("v").sees(threeMasters, `│W `); real {
			p.sees(`71 records.*52 records.*120 records`)
		}
		p.quit(11)
	})
}

func TestJourneyFromAHistogramRangeToAFile(t *testing.T) {
	onDemoAndReal(t, kubeletLog, func(t *testing.T, bundle string, _ bool) {
		p := inTmux(t, 80, 24, bundle).press("H ] Space l l").sees(`filter by it`, `records · `)
		const selected = `([\d,]+) records · [\d,]+ errors?\n`
		count := regexp.MustCompile(selected).FindStringSubmatch(p.sees(`· \dm\d\ds · ` + selected).screen())[1]
		p.press("Enter").sees(`since:.*\n ` + count + ` of `).press("S Down l l Enter").sees(`Saved ` + count + ` records`)
		if lines := strings.Count(read(t, filepath.Join(p.dir, "braid-slice.jsonl")), "\n"); fmt.Sprint(lines) != strings.ReplaceAll(count, ",", "") {
			t.Errorf("the file has %d lines, but the range had %s records", lines, count)
		}
		p.quit(11)
	})
}

func TestSuspendAndCopyInTmux(t *testing.T) {
	p := inTmux(t, 80, 24, smallBundle(t)).press("e y").sees(`Copied`)
	if copied := p.tmux("show-buffer"); !strings.Contains(copied, "Sync broke") {
		t.Errorf("tmux has %q", copied)
	}
	modes := func() string { return p.tmux("display-message", "-p", "#{alternate_on}#{mouse_any_flag}") }
	p.press("C-z").sees(`ended \d+\.`)
	eventually(t, "the terminal released", func() bool { return modes() == "00\n" }, modes)
	p.tmux("send-keys", `clear; fg; echo "ended $?."`, "Enter")
	eventually(t, "the terminal taken again", func() bool { return modes() == "11\n" }, modes)
	p.press("e").sees(`error 2 of 3`).quit(4)
}
