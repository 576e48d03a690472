package main

import (
	"context"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newPatterns() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "patterns [flags] PATH...",
		Short: "Group records by the template of their message",
		Long: `Group records by the template of their message, worst severity first. The query
pattern:ID selects a pattern's records, and -is:noise leaves out the harmless.`,
		Example: `  braid patterns --severity error must-gather/
  braid patterns -q 'severity>=warning -is:noise' --json must-gather/`,
	}
	var in input
	var most limit
	in.register(cmd)
	most.register(cmd, 40)
	return summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		return report.Patterns(ctx, in.rules, sel, most.value())
	})
}
