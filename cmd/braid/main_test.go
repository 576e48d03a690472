package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this program on PATH as braid.
func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0") // else every run of it waits a second
	testscript.Main(m, map[string]func(){"braid": main})
}

// ownFolders keeps a test away from the user's cache and saved marks.
func ownFolders(dir string) []string {
	return []string{"HOME=" + dir, "XDG_CACHE_HOME=" + filepath.Join(dir, "cache"), "XDG_STATE_HOME=" + filepath.Join(dir, "state"), "COLUMNS="}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, ownFolders(t.TempDir())...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "printable": printable, "keys": keys},
	})
}

// exits CODE COMMAND... runs the command and wants that exit code, and one line on stderr for wrong usage.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failed, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		code = failed.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d", code)
	}
	if code == exitUsage && strings.Count(ts.ReadFile("stderr"), "\n") != 1 {
		ts.Fatalf("stderr is not one line")
	}
}

// printable wants no control character in what the last command wrote.
func printable(ts *testscript.TestScript, _ bool, _ []string) {
	text := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' }) {
		ts.Fatalf("it wrote %q", text)
	}
}

func TestPanicGivesOneLine(t *testing.T) {
	t.Setenv("BRAID_DEBUG", "")
	var stderr strings.Builder
	code := exitCode(t.Context(), &stderr, func(context.Context) error { panic("broken\x1b") })
	if got := stderr.String(); code != exitFailed || !strings.HasPrefix(got, "braid: internal error: broken␛") || strings.Count(got, "\n") != 1 {
		t.Errorf("exit code %d, %q", code, got)
	}
}
