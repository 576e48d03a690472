// Package ui is the explorer: a Bubble Tea program over an index.
//
// One goroutine owns the screen and the session. Keys come to it from Bubble Tea (input.go), and
// snapshots from the loader (load.go). Whatever may be slow runs as a job, whose result comes back
// to that goroutine. After each, it draws a frame (frame.go) from the rows in view alone.
package ui

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"braid/index"
	"braid/index/analyze"
	"braid/index/casefile"
	"braid/index/export"
	"braid/model"
	_ "braid/ui/internal/noquery" // keeps Bubble Tea's import from waiting on the terminal
	"braid/ui/internal/terminal"
)

// Config says what the explorer opens, and how it starts.
type Config struct {
	Paths   []string
	Options index.Options  // Run sets OnProgress and OnSnapshot, and Noise, Finding and Formats where they are nil
	Query   model.Query    // when empty, the query of the last visit comes back
	Rules   *analyze.Rules // nil is the built-in rules
	NoMouse bool
	Zone    *time.Location // in which times are shown; nil is UTC
	Title   string         // "" is made from Paths
	// Columns are those of the timeline. Without any, the choice of the last visit comes back.
	Columns []index.Key
	// Baseline is the path of another bundle to set this one against, or "".
	Baseline string
	// Flags are the arguments other than filters and paths (--year, --rules, ...), for the commands that Y and case notes give.
	Flags []string
}

// Run opens the bundle and shows it until the user quits. It restores the terminal on every way out.
// It returns the error of index.Open as it is, and context.Canceled after SIGINT, SIGTERM or SIGHUP.
func Run(ctx context.Context, cfg Config) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a, err := newApp(cfg)
	if err != nil {
		return err
	}
	a.s.Clipboard = terminal.Copy
	options := []tea.ProgramOption{tea.WithAltScreen(), tea.WithoutSignalHandler()}
	if !cfg.NoMouse {
		options = append(options, tea.WithMouseCellMotion())
	}
	program := tea.NewProgram(a, options...)
	defer context.AfterFunc(ctx, program.Quit)()

	dismiss := terminal.Guard()
	_, err = program.Run()
	dismiss()

	closeErr := a.close()
	switch {
	case ctx.Err() != nil: // after SIGHUP the terminal fails too, which is no news
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("the explorer stopped: %w", err)
	}
	return closeErr
}

// SavedMarks returns the marks and notes that the explorer has kept for a bundle, in time order.
// The warnings name saved files that could not be understood.
//
// Deprecated: use package casefile, which needs no terminal.
func SavedMarks(ix *index.Index) (marks []export.Mark, warnings []string, err error) {
	var saved casefile.Case
	warnings, err = saved.Load(ix, nil)
	return saved.Marks(ix), warnings, err
}
