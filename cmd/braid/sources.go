package main

import (
	"context"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newSources() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sources [flags] PATH...",
		Short: "Say what became of every file: read, duplicate, skipped or damaged",
		Example: `  braid sources must-gather.tar.gz
  braid sources --json --exclude '*.yaml' must-gather/`,
	}
	var in input
	in.registerReading(cmd)
	return summarize(cmd, &in, func(_ context.Context, sel *index.Selection) (report.Result, error) {
		return report.Sources(sel.Index()), nil
	})
}
