package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newTop() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "top KEY[,KEY...] [flags] PATH...",
		Short: "Count records by any field, or take a number's percentiles",
		Long: `Count records by one or more keys, the largest group first. With --of, also give
the percentiles of a number, a duration or a size.

A KEY is node, namespace, pod, workload, container, component, severity, source
or pattern; field.NAME, or NAME alone where it is none of those; or a /regexp/
with one group. Audit events have user, verb, resource, code and latency, and
access logs have client, method, path, status, bytes and duration.`,
		Example: `  braid top user,verb -q is:audit must-gather/
  braid top node --of took --component etcd must-gather/
  braid top node --of took --every 5m --csv must-gather/
  braid top '/leases.([^?" ]+)/' --severity error must-gather/`,
	}
	var in input
	var most limit
	var asked index.Aggregation
	in.register(cmd)
	of := cmd.Flags().String("of", "", "give the percentiles of the number in `KEY`")
	cmd.Flags().DurationVar(&asked.Every, "every", 0, "also group by stretches of time of this `LENGTH`: 30s, 5m")
	cmd.Flags().StringVar(&asked.Sort, "sort", "", "sort `BY` count, key, min, p50, p90, p99, max or sum")
	completeWith(cmd, "sort", "count", "key", "min", "p50", "p90", "p99", "max", "sum")
	asCSV := cmd.Flags().Bool("csv", false, "print CSV")
	most.register(cmd, 40)
	summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		listed := most.value()
		if (*asCSV || asked.Every > 0) && !cmd.Flags().Changed("limit") { // a series that stops early would mislead
			listed = 0
		}
		result, warnings, err := report.Top(ctx, sel, asked, listed, *asCSV)
		in.found = slices.Concat(in.found, warnings)
		return result, err
	})
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	overPaths := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) == 0 || len(args) == 1 && exists(args[0]) {
			return usageError("name a KEY to count by, then the PATH: braid top node,component PATH")
		}
		asked.By, err = index.ParseKeys(args[0])
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("of") {
			asked.Of, err = parseOneKey(*of)
		}
		if err != nil {
			return usageError("--of: %v", err)
		}
		if cmd.Flags().Changed("every") && asked.Every <= 0 {
			return usageError("--every %s is not a length of time", asked.Every)
		}
		if err := asked.Check(); err != nil {
			return err
		}
		if redacts(cmd) && slices.ContainsFunc(append(asked.By, asked.Of), isRegexp) {
			return usageError("a /regexp/ could pick part of a secret, which redaction would not know: pipe \"braid export --redact --format jsonl\" into top instead")
		}
		return overPaths(cmd, args[1:])
	}
	return cmd
}

func redacts(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"redact", "redact-pattern", "redact-map"}, cmd.Flags().Changed)
}

func isRegexp(key index.Key) bool { return strings.HasPrefix(key.String(), "/") }

func parseOneKey(text string) (index.Key, error) {
	keys, err := index.ParseKeys(text)
	if err != nil {
		return index.Key{}, err
	}
	if len(keys) > 1 {
		return index.Key{}, fmt.Errorf("give one key, not %d", len(keys))
	}
	return keys[0], nil
}
