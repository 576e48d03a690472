package main

import (
	"context"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newPods() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pods [flags] PATH...",
		Short: "List the pods, or tell a pod's story",
		Long: `List each pod with its node, life span, errors and restarts. A name that was
used again is several pods. With --story, or when the filter leaves one pod,
tell what happened to it: added, started, probes failing, killed, removed.`,
		Example: `  braid pods --sort restarts must-gather/
  braid pods --story --pod 'price-sync-*' must-gather/`,
	}
	var in input
	var most limit
	in.register(cmd)
	stories := cmd.Flags().Bool("story", false, "tell the story of each pod")
	order := cmd.Flags().String("sort", "name", "order by `KEY`: name, first, records, errors or restarts")
	completeWith(cmd, "sort", "name", "first", "records", "errors", "restarts")
	most.register(cmd, 0)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if report.PodOrders[*order] == nil {
			return usageError("--sort %q: use name, first, records, errors or restarts", *order)
		}
		return nil
	}
	return summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		return report.Pods(ctx, in.rules, sel, report.PodOptions{Query: in.view.Query, Order: report.PodOrders[*order], Stories: *stories, Limit: most.value()})
	})
}
