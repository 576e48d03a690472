package main

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
	"braid/index/export"
)

// summarize makes cmd open its paths and print what build makes of them.
func summarize(cmd *cobra.Command, in *input, build func(context.Context, *index.Selection) (report.Result, error)) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	var redaction redaction
	redaction.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := in.prepare(cmd, args); err != nil {
			return err
		}
		opts := export.Options{View: in.view}
		if err := redaction.apply(&opts); err != nil {
			return err
		}
		if err := opts.Check(""); err != nil {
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
		if out.Redactor, err = export.NewRedactor(cmd.Context(), opts, in.indexes()...); err != nil {
			return err
		}
		err = out.Write(result, sel, in.warnings())
		if err := cmp.Or(err, out.Redactor.Close()); err != nil {
			return err
		}
		return in.finish()
	}
	return cmd
}
