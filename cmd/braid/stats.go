package main

import (
	"context"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newStats() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats [flags] PATH...",
		Short: "Count records by severity, node and component",
		Example: `  braid stats must-gather.tar.gz
  braid stats --json --severity error must-gather/`,
	}
	var in input
	var most limit
	in.register(cmd)
	most.register(cmd, 15)
	return summarize(cmd, &in, func(_ context.Context, sel *index.Selection) (report.Result, error) {
		return report.Stats(sel, most.value()), nil
	})
}
