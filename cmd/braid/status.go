package main

import (
	"context"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newStatus() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [flags] PATH...",
		Short: "Say what state the cluster was in when it was collected",
		Long: `Judge the bundle's Kubernetes objects: the version, the nodes, the operators,
what was unhealthy and why, etcd, alerts, and what the bundle does not cover.`,
		Example: `  braid status must-gather.tar.gz
  braid status --json must-gather/ | jq .problems`,
	}
	var in input
	var most limit
	in.registerReading(cmd)
	in.baseline.register(cmd)
	most.register(cmd, 0)
	return summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		baseline, err := in.openBaseline(ctx)
		if err != nil {
			return nil, err
		}
		return report.Status(ctx, sel.Index(), baseline, most.value())
	})
}
