package main

import (
	"context"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newFindings() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "findings [flags] PATH...",
		Short: "Say what happened, most important first",
		Long: `Say what happened and why: a summary, then each cause with its symptoms under
it. What is still wrong comes first. To read a finding's records, give its
finding:ID to -q.`,
		Example: `  braid findings must-gather.tar.gz
  braid findings --baseline healthy/ must-gather/
  braid findings --since 09:30 --json must-gather/`,
	}
	var in input
	var most limit
	in.register(cmd)
	in.baseline.register(cmd)
	most.register(cmd, 15)
	return summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		baseline, err := in.openBaseline(ctx)
		if err != nil {
			return nil, err
		}
		return report.Findings(ctx, in.rules, sel, baseline, most.value())
	})
}
