// Package ui is the explorer: a Bubble Tea program over an index.
package ui

import (
	"context"
	"errors"
	"time"

	"braid/index"
	"braid/model"
)

// Config says what the explorer opens, and how it starts.
type Config struct {
	Paths   []string
	Options index.Options // Run sets OnProgress and OnSnapshot
	Query   model.Query   // when empty, the query of the last visit comes back
	NoMouse bool
	Zone    *time.Location // in which times are shown; nil is UTC
	Title   string         // "" is made from Paths
	// Flags are the arguments other than filters and paths (--year, --rules, ...), for the commands that Y and case notes give.
	Flags []string
}

// Run opens the bundle and shows it until the user quits or ctx ends. It restores the terminal
// on every way out, and returns the error of index.Open as it is.
func Run(ctx context.Context, cfg Config) error {
	return errors.New("the explorer is not built yet")
}
