package ui

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// longRecord is a bundle of one record, far longer than GNU screen lets a sequence be.
func longRecord(t *testing.T) (path, record string) {
	record = "2025-03-04T10:00:00Z a long record" + strings.Repeat(" that goes on", 300)
	path = filepath.Join(t.TempDir(), "long.log")
	if err := os.WriteFile(path, []byte(record+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, record
}

// socketFolder has a short path, as a socket needs.
func socketFolder(t *testing.T) string {
	dir, err := os.MkdirTemp("", "mux")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

// awaitClipboard waits until the outer terminal has been sent the whole text in one OSC 52.
func (s *silentTerminal) awaitClipboard(text string) *silentTerminal {
	return s.await(";" + base64.StdEncoding.EncodeToString([]byte(text)) + "\a")
}

func TestCopyThroughGNUScreen(t *testing.T) {
	needProgram(t, "screen")
	bundle, record := longRecord(t)
	env := append(userEnvironment(t), "SCREENDIR="+socketFolder(t))
	s := inTerminal(t, env, `screen -c /dev/null "$@"`, binary(t), bundle).await(" 1 record")
	s.press("y").await("Copied the record to the clipboard, if").awaitClipboard(record).press("q").await("ended 0.")
	if shown := ansi.Strip(s.output()); strings.Contains(shown, base64.StdEncoding.EncodeToString([]byte(record))[3000:3020]) {
		t.Errorf("the window shows base64: %q", shown)
	}
}

// The tmux on PATH is used, so an old one can be tried by putting it first.
func TestCopyThroughTmux(t *testing.T) {
	needProgram(t, "tmux")
	bundle, record := longRecord(t)
	s := inTerminal(t, userEnvironment(t), `tmux -f /dev/null -S "$@"`, filepath.Join(socketFolder(t), "s"), "new-session", binary(t), bundle)
	s.await(" 1 record").press("y").await("Copied the record to tmux's buffer").awaitClipboard(record).press("q").await("ended 0.")
}

func TestCopyThroughATmuxWithoutTheFlag(t *testing.T) {
	bundle, record := longRecord(t)
	dir := t.TempDir()
	const oldTmux = "#!/bin/sh\n[ \"$2\" = - ] || { echo 'unknown option -- w' >&2; exit 1; }\ncat > \"$0.buffer\"\n"
	if err := os.WriteFile(filepath.Join(dir, "tmux"), []byte(oldTmux), 0o700); err != nil {
		t.Fatal(err)
	}
	env := append(userEnvironment(t), "TMUX=any", "PATH="+dir+":"+os.Getenv("PATH"))
	s := inTerminal(t, env, `"$@"`, binary(t), bundle).await(" 1 record")
	s.press("y").await("Copied the record to tmux's buffer").await(ansi.TmuxPassthrough(ansi.SetSystemClipboard(record))).press("q").await("ended 0.")
	if got := read(t, filepath.Join(dir, "tmux.buffer")); got != record {
		t.Errorf("tmux has %q", got)
	}
}

func TestCopySaysWhenItCannot(t *testing.T) {
	bundle, _ := longRecord(t)
	for want, env := range map[string][]string{
		"the Linux console has no clipboard": {"TERM=linux"},
		"not copied, unless tmux has":        {"TMUX=any", "PATH=" + t.TempDir()},
	} {
		s := inTerminal(t, append(userEnvironment(t), env...), `"$@"`, binary(t), bundle).await(" 1 record")
		if s.press("y").await(want).press("q").await("ended 0."); strings.Contains(s.output(), "Copied") {
			t.Errorf("with %v braid says that it has copied", env)
		}
	}
}

// needProgram skips the test without a program, but not in CI.
func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI must run this test", name)
	} else if err != nil {
		t.Skipf("%s is not installed", name)
	}
}
