package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
	"braid/index/analyze"
	"braid/model"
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
	baseline := cmd.Flags().String("baseline", "", "compare with the healthy bundle at `PATH`")
	wholeSpan := cmd.Flags().Bool("whole-span", false, "compare nodes over all time, not only what they share")
	acrossRoles := cmd.Flags().Bool("across-roles", false, "compare every node with every other, not only like with like")
	most.register(cmd, 20)
	return summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		if *baseline == "" {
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
		// The healthy bundle is of another time, so the hours of the incident would select nothing in it.
		good, err := in.open(ctx, []string{*baseline}, in.view.Query.Without(model.KeySince, model.KeyUntil))
		if err != nil {
			return nil, fmt.Errorf("--baseline: %w", err)
		}
		return report.CompareBaseline(ctx, in.rules, *baseline, good, sel, most.value())
	})
}
