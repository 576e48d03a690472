package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"

	"github.com/spf13/cobra"

	"braid/index"
	"braid/model"
)

// summary is the result of a command that prints a table, or with --json marshals as one object.
type summary interface {
	stamp(warnings []string)
	print(*page)
}

// envelope is the keys that every summary has.
type envelope struct {
	Braid    int      `json:"braid"`
	Warnings []string `json:"warnings"`
}

func (e *envelope) stamp(warnings []string) { *e = envelope{model.FormatVersion, warnings} }

// summarize makes cmd open its paths and print what build makes of them.
func summarize(cmd *cobra.Command, in *input, build func(context.Context, *index.Selection) (summary, error)) *cobra.Command {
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
		result.stamp(in.warnings())
		if err := show(result, sel, *asJSON); err != nil {
			return err
		}
		return in.finish()
	}
	return cmd
}

func show(result summary, sel *index.Selection, asJSON bool) error {
	if !asJSON {
		p := newPage(sel)
		result.print(p)
		return p.Flush()
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(result); err != nil {
		return err
	}
	_, err := os.Stdout.Write(escapeUnprintable(text.String()))
	return err
}
