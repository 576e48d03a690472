package main

import (
	"context"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
	"braid/index/analyze"
)

func newCompare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [flags] PATH...",
		Short: "Show what sets the nodes apart, or a bundle from a healthy one",
		Long: `Show each node's coverage and severities, then the patterns that only some nodes
have or that one has far more of, over the time in which all of them logged.
Masters are set against masters, and workers against workers. Where the bundle
shows that a node's clock is off, say so, with the --shift that corrects it.

With --baseline, show instead the patterns that are new, much more frequent or
gone against a healthy bundle. Filters apply to both bundles, but for since and
until, which apply only to PATH.`,
		Example: `  braid compare --severity warning must-gather/
  braid compare --baseline healthy/ must-gather/`,
	}
	var in input
	var most limit
	in.register(cmd)
	in.baseline.register(cmd)
	wholeSpan := cmd.Flags().Bool("whole-span", false, "compare nodes over all time, not only what they share")
	acrossRoles := cmd.Flags().Bool("across-roles", false, "compare every node with every other, not only like with like")
	most.register(cmd, 20)
	return summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		if in.baseline.path == "" {
			over := analyze.SharedWindow
			if *wholeSpan {
				over = analyze.WholeSpan
			}
			compare := in.rules.CompareNodes
			if *acrossRoles {
				compare = in.rules.CompareAcrossRoles
			}
			c, err := compare(ctx, sel, over)
			if err != nil {
				return nil, err
			}
			return report.CompareNodes(ctx, sel, c, most.value())
		}
		baseline, err := in.openBaseline(ctx)
		if err != nil {
			return nil, err
		}
		return report.CompareBaseline(ctx, in.rules, baseline.Path, baseline.Selection, sel, most.value())
	})
}
