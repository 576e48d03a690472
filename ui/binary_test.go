package ui

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"braid/index"
)

// faultyVariable makes the test binary an explorer of the bundle that it names, with two faults built in.
const faultyVariable = "BRAID_TEST_FAULTY_EXPLORER"

var binaryDir string

func TestMain(m *testing.M) {
	if bundle := os.Getenv(faultyVariable); bundle != "" {
		runFaulty(bundle)
	}
	var err error
	if binaryDir, err = os.MkdirTemp("", "braid-ui"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaryDir)
	m.Run()
}

// runFaulty panics in a job when noise is folded, and on SIGUSR1 in a goroutine that nothing watches.
func runFaulty(bundle string) {
	told := make(chan os.Signal, 1)
	signal.Notify(told, syscall.SIGUSR1)
	go func() {
		<-told
		panic("stray goroutine")
	}()
	noise := func(context.Context, *index.Index) (*index.Selection, error) { panic("faulty job") }
	Run(context.Background(), Config{Paths: []string{bundle}, Options: index.Options{Noise: noise}})
	os.Exit(1)
}

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-buildvcs=false", "-o", binaryDir, "braid/cmd/braid").CombinedOutput()
})

// binary is the real program. Call it before changing the working folder.
func binary(t *testing.T) string {
	t.Helper()
	if output, err := build(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return filepath.Join(binaryDir, "braid")
}

// userEnvironment is a terminal user's, with folders of its own. It has no CI, which changes how Bubble Tea starts.
func userEnvironment(t *testing.T) []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TERM=xterm-256color", "LANG=C.UTF-8", "SHELL=/bin/sh"}
}

// eventually polls until the condition holds. Show says what there was instead.
func eventually(t *testing.T, what string, holds func() bool, show func() string) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s in\n%s", what, show())
		}
	}
}
