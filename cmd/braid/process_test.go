package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

func command(t *testing.T, dir string, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), ownFolders(t.TempDir())...)
	return cmd
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// longLog is more than a pipe holds.
var longLog = strings.Repeat("2026-03-17T09:00:00Z a line of a log that goes on\n", 50_000)

func TestSignalLeavesNoFile(t *testing.T) {
	for sig, words := range interruptions {
		if sig == syscall.SIGHUP && signal.Ignored(sig) {
			continue // under nohup, braid rightly ignores it too
		}
		dir := t.TempDir()
		cmd := command(t, dir, "braid", "export", "-o", "out.jsonl", "--spool-dir", dir)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		stdin, err := cmd.StdinPipe()
		check(t, err)
		check(t, cmd.Start())
		_, err = io.WriteString(stdin, longLog) // returns once braid is reading
		check(t, err)
		check(t, cmd.Process.Signal(sig))
		cmd.Wait()
		left, _ := os.ReadDir(dir)
		if cmd.ProcessState.ExitCode() != exitSignal+int(sig) || stderr.String() != "braid: out.jsonl was not written: "+words+"\n" || len(left) > 0 {
			t.Errorf("%v: %v, %q, leaving %v", sig, cmd.ProcessState, stderr.String(), left)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd := command(t, "", "braid", "export", "-")
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(longLog), &stderr
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	stdout.Close()
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v, %q", err, stderr.String())
	}
}

// onTerminal runs braid on a terminal of 80 columns that answers no query, and returns all that it shows.
func onTerminal(t *testing.T, dir string, env string, args ...string) string {
	cmd := command(t, dir, "braid", args...)
	cmd.Env = append(cmd.Env, "TERM=xterm", "CI=", "NO_COLOR=", env)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	check(t, err)
	defer terminal.Close()
	shown, _ := io.ReadAll(terminal) // Linux ends it with an error
	cmd.Wait()
	return string(shown)
}

func TestOutputOnATerminal(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(dir+"/a.log", []byte("2026-03-17T09:00:00Z ERROR title \x1b]0;owned\x07\n"), 0o600))
	for _, c := range []struct{ env, args, want, unwanted string }{
		{"A=", "export a.log", "\x1b[31merror", "\x1b]"},
		{"NO_COLOR=1", "export a.log", "error", "\x1b[3"},
		{"A=", "export --format raw a.log", "title ␛]0;owned␇", "\x1b]"},
		{"A=", "export --format parquet a.log", "parquet is not text", "PAR1"},
		{"A=", "export -o out.txt a.log", "wrote 1 record to out.txt", "title"},
		{"A=", "--help", "Examples:", "\x1b"},
	} {
		if shown := onTerminal(t, dir, c.env, strings.Fields(c.args)...); !strings.Contains(shown, c.want) || strings.Contains(shown, c.unwanted) {
			t.Errorf("%s braid %s shows %q", c.env, c.args, shown)
		}
	}
}
