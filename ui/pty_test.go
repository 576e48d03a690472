package ui

import (
	"encoding/base64"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// silentTerminal is a pty that records what is written to it, and answers no query.
type silentTerminal struct {
	t           *testing.T
	master, tty *os.File
	modes       *term.State // before the program ran

	mu      sync.Mutex
	written []byte
}

// inTerminal runs a shell script that starts the program. The shell stays, as a user's would, and says how the program ended.
func inTerminal(t *testing.T, env []string, script string, args ...string) *silentTerminal {
	t.Helper()
	master, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	s := &silentTerminal{t: t, master: master, tty: tty}
	pty.Setsize(master, &pty.Winsize{Cols: 100, Rows: 30})
	s.modes, _ = term.GetState(int(tty.Fd()))
	shell := exec.Command("/bin/sh", append([]string{"-c", script + `; echo "ended $?."; read -r line`, "sh"}, args...)...)
	shell.Env, shell.Stdin, shell.Stdout, shell.Stderr = env, tty, tty, tty
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := shell.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		syscall.Kill(-shell.Process.Pid, syscall.SIGKILL)
		shell.Wait()
		tty.Close()
		master.Close()
	})
	go func() {
		for buf := make([]byte, 4096); ; {
			n, err := master.Read(buf)
			if err != nil {
				return
			}
			s.mu.Lock()
			s.written = append(s.written, buf[:n]...)
			s.mu.Unlock()
		}
	}()
	return s
}

// tellingPID runs its arguments after it has printed their process's id.
const tellingPID = `sh -c 'echo "pid $$."; exec "$@"' sh "$@"`

// loaded is the status once all of smallBundle is read, and marks are kept. Before that, a style ends just before the count.
const loaded = " 14 records"

func (s *silentTerminal) output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.written)
}

func (s *silentTerminal) await(text string) *silentTerminal {
	s.t.Helper()
	eventually(s.t, strconv.Quote(text), func() bool { return strings.Contains(s.output(), text) }, func() string { return strconv.Quote(s.output()) })
	return s
}

func (s *silentTerminal) press(keys string) *silentTerminal {
	s.master.WriteString(keys)
	return s
}

func (s *silentTerminal) signal(signal syscall.Signal) {
	pid, _ := strconv.Atoi(regexp.MustCompile(`pid (\d+)\.`).FindStringSubmatch(s.output())[1])
	syscall.Kill(pid, signal)
}

func (s *silentTerminal) restored() bool {
	output := s.output()
	for on, off := range map[string]string{
		ansi.SetModeAltScreenSaveCursor: ansi.ResetModeAltScreenSaveCursor, ansi.HideCursor: ansi.ShowCursor,
		ansi.SetModeMouseButtonEvent: ansi.ResetModeMouseButtonEvent, ansi.SetModeBracketedPaste: ansi.ResetModeBracketedPaste,
	} {
		if strings.LastIndex(output, on) > strings.LastIndex(output, off) {
			return false
		}
	}
	modes, _ := term.GetState(int(s.tty.Fd()))
	return reflect.DeepEqual(modes, s.modes)
}

func TestTerminalIsNeverAskedAnything(t *testing.T) {
	help := inTerminal(t, userEnvironment(t), `"$1" --help`, binary(t)).await("ended 0.")
	explorer := inTerminal(t, userEnvironment(t), `"$@"`, binary(t), smallBundle(t)).await("14 records").press("q").await("ended 0.")
	for _, query := range []string{"\x1b]10;?", "\x1b]11;?", "\x1b[6n", "\x1b[c"} {
		if strings.Contains(help.output()+explorer.output(), query) {
			t.Errorf("braid sent %q, and would wait for the answer", query)
		}
	}
}

func TestTerminalIsRestoredOnEveryWayOut(t *testing.T) {
	bundle := smallBundle(t)
	for name, way := range map[string]struct {
		keys   string
		signal syscall.Signal
		panics string
	}{
		"q": {keys: "q"}, "Ctrl-C": {keys: "\x03"}, "Ctrl-C in a dialog": {keys: "f\x03"},
		"SIGINT": {signal: syscall.SIGINT}, "SIGTERM": {signal: syscall.SIGTERM}, "SIGHUP": {signal: syscall.SIGHUP},
		"SIGKILL":           {signal: syscall.SIGKILL},
		"a panic in a job":  {keys: "i", panics: "faulty job"},
		"a panic elsewhere": {signal: syscall.SIGUSR1, panics: "stray goroutine"},
	} {
		t.Run(name, func(t *testing.T) {
			env, program := userEnvironment(t), binary(t)
			if way.panics != "" {
				env, program = append(env, faultyVariable+"="+bundle), os.Args[0]
			}
			s := inTerminal(t, env, tellingPID, program, bundle).await(loaded).press("awell kept\r").await("└ well kept")
			if s.restored() {
				t.Fatal("the explorer has not taken the terminal")
			}
			if s.press(way.keys); way.signal != 0 {
				s.signal(way.signal)
			}
			if s.await("ended "); way.signal == syscall.SIGKILL { // nothing can make the shell wait for that
				eventually(t, "the terminal restored", s.restored, s.output)
			}
			_, afterwards, _ := strings.Cut(s.output(), ansi.ResetModeAltScreenSaveCursor)
			if !s.restored() || !strings.Contains(afterwards, way.panics) || way.panics != "" && !strings.Contains(afterwards, "binary_test.go") {
				t.Errorf("restored: %v; afterwards: %q", s.restored(), afterwards)
			}
			inTerminal(t, env, `"$@"`, binary(t), bundle).await("└ well kept")
		})
	}
}

func TestOpenErrorLeavesTheScreen(t *testing.T) {
	s := inTerminal(t, userEnvironment(t), `"$@"`, binary(t), t.TempDir()+"/absent").await("ended 1.")
	if _, afterwards, _ := strings.Cut(s.output(), ansi.ResetModeAltScreenSaveCursor); !s.restored() || !strings.Contains(afterwards, "absent") {
		t.Errorf("restored: %v; afterwards: %q", s.restored(), afterwards)
	}
}

func TestPipedInputTakesKeysFromTheTerminal(t *testing.T) {
	s := inTerminal(t, userEnvironment(t), `cat "$2"/d.log | "$1"`, binary(t), smallBundle(t)).await("2 records")
	s.press("y").await("\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("2025-03-04T10:11:00.000000+00:"))).press("q").await("ended 0.")
}

func TestNoColourAndNoMouse(t *testing.T) {
	s := inTerminal(t, append(userEnvironment(t), "NO_COLOR=1"), `"$@"`, binary(t), "--no-mouse", smallBundle(t))
	s.await("14 records").press("o").await("(any)")
	if colour := regexp.MustCompile(`\x1b\[[0-9;]*[349]\d[0-9;]*m`).FindString(s.output()); colour != "" {
		t.Errorf("braid sent the colour %q", colour)
	}
	if strings.Contains(s.output(), ansi.SetModeMouseButtonEvent) {
		t.Error("braid took the mouse")
	}
}
