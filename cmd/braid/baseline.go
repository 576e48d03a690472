package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/model"
)

// baseline is the flag that names another bundle to set this one against.
type baseline struct {
	path string
	cmd  *cobra.Command
}

func (b *baseline) register(cmd *cobra.Command) {
	b.cmd = cmd
	cmd.Flags().StringVar(&b.path, "baseline", "", "compare with the earlier or healthy bundle at `PATH`")
}

func (b *baseline) given() bool { return b.cmd != nil && b.cmd.Flags().Changed("baseline") }

// check finds what it can before the bundle is read. paths are that bundle's.
func (b *baseline) check(paths []string) error {
	switch {
	case !b.given():
	case b.path == "":
		return usageError("--baseline: the name is empty")
	case b.path == "-" && slices.Contains(paths, "-"):
		return usageError("--baseline: standard input cannot be both bundles")
	case b.path != "-":
		if _, err := os.Stat(b.path); err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
	}
	return nil
}

// openBaseline reads the baseline under the command's filter. It returns nil without the flag.
func (in *input) openBaseline(ctx context.Context) (*report.Baseline, error) {
	b := &in.baseline
	if !b.given() {
		return nil, nil
	}
	// The baseline is of another time, so the incident's hours and findings would select nothing in it.
	sel, err := in.open(ctx, []string{b.path}, in.view.Query.Without(model.KeySince, model.KeyUntil, model.KeyFinding))
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	return &report.Baseline{Path: b.path, Selection: sel}, nil
}
