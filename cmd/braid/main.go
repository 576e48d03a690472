// Command braid shows a multi-node Kubernetes log bundle as one timeline.
//
// This package is wiring: flags and exit codes. Package report has the tables and JSON.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"syscall"

	"braid/index"
	"braid/model/termtext"
)

// version is set by the linker in a release.
var version string

const (
	exitFailed = 1
	exitUsage  = 2
	exitSignal = 128 // plus the signal's number, as shells report it
)

func main() {
	os.Exit(exitCode(withSignals(), os.Stderr, execute))
}

// exitCode runs a command, and turns whatever ends it into a line for the user and a code.
func exitCode(ctx context.Context, stderr io.Writer, run func(context.Context) error) (code int) {
	defer func() {
		if cause := recover(); cause != nil {
			say(stderr, fmt.Sprintf("internal error: %v (set BRAID_DEBUG=1 for a trace to report)", cause))
			if os.Getenv("BRAID_DEBUG") != "" {
				stderr.Write(debug.Stack())
			}
			code = exitFailed
		}
	}()
	err := run(ctx)
	var stopped interruption
	switch {
	case errors.As(context.Cause(ctx), &stopped) && errors.Is(err, context.Canceled):
		say(stderr, strings.Replace(err.Error(), context.Canceled.Error(), stopped.Error(), 1))
		return stopped.exitCode()
	case err == nil, errors.Is(err, syscall.EPIPE): // the reader has all that it wants
		return 0
	}
	say(stderr, err.Error())
	if errors.As(err, new(*index.UsageError)) {
		return exitUsage
	}
	return exitFailed
}

// say writes one line to the user. It may quote a log or a file name.
func say(stderr io.Writer, text string) {
	fmt.Fprintln(stderr, "braid:", termtext.Clean(text))
}

func usageError(format string, args ...any) error {
	return &index.UsageError{Err: fmt.Errorf(format, args...)}
}

// buildVersion is the release, or else what the Go toolchain knows of the checkout.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
