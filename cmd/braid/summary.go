package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

// summarize makes cmd open its paths and print what build makes of them.
func summarize(cmd *cobra.Command, in *input, build func(context.Context, *index.Selection) (report.Result, error)) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := in.prepare(cmd, args); err != nil {
			return err
		}
		sel, err := in.open(cmd.Context(), in.view.Paths, in.view.Query)
		if err != nil {
			return err
		}
		result, err := build(cmd.Context(), sel)
		if err != nil {
			return err
		}
		out := report.Output{To: os.Stdout, JSON: *asJSON, Width: screenWidth(), Color: wantsColor()}
		if err := out.Write(result, sel, in.warnings()); err != nil {
			return err
		}
		return in.finish()
	}
	return cmd
}
