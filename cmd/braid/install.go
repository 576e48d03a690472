package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

func newCompletion() *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish",
		Short: "Print the script that completes braid in a shell",
		Example: `  braid completion bash > braid.bash
  braid completion zsh > _braid`,
		ValidArgs: []string{"bash", "zsh", "fish"},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch strings.Join(args, " ") {
			case "bash":
				return cmd.Root().GenBashCompletionV2(os.Stdout, true)
			case "zsh":
				return cmd.Root().GenZshCompletion(os.Stdout)
			case "fish":
				return cmd.Root().GenFishCompletion(os.Stdout, true)
			}
			return usageError("name one shell: bash, zsh or fish")
		},
	}
}

func completeWith(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func newMan() *cobra.Command {
	return &cobra.Command{
		Use:     "man [DIR]",
		Short:   "Print the manual page, or write it to DIR/braid.1",
		Example: "  braid man > braid.1",
		Hidden:  true,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			page := []byte(manPage(cmd.Root()))
			if len(args) == 1 {
				return os.WriteFile(filepath.Join(args[0], "braid.1"), page, 0o666)
			}
			_, err := os.Stdout.Write(page)
			return err
		},
	}
}

func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError("\"%s\" takes no PATH, but got %q", cmd.CommandPath(), args[0])
	}
	return nil
}

var roffEscaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n.", "\n\\&.")

// manPage is one page for all commands, made from their help, where cobra's generator makes a page for each.
func manPage(root *cobra.Command) string {
	var page strings.Builder
	verbatim := func(text string) {
		if text = strings.TrimRight(text, "\n"); text != "" {
			fmt.Fprintf(&page, ".PP\n.nf\n%s\n.fi\n", roffEscaper.Replace(text))
		}
	}
	fmt.Fprintf(&page, ".TH BRAID 1 \"\" \"braid %s\" \"User Commands\"\n.SH NAME\nbraid \\- %s\n", root.Version, root.Short)
	page.WriteString(".SH SYNOPSIS\n.B braid\n[command] [flags] PATH...\n.SH DESCRIPTION\n")
	verbatim(root.Long)
	page.WriteString(".SH OPTIONS\n")
	verbatim(groupedFlags(root))
	page.WriteString(".SH EXAMPLES\n")
	verbatim(root.Example)
	page.WriteString(".SH COMMANDS\n")
	for _, cmd := range root.Commands() {
		if cmd.Hidden || cmd.Name() == "help" {
			continue
		}
		title := cmd.UseLine()
		if cmd.IsAdditionalHelpTopicCommand() {
			title = "braid help " + cmd.Name()
		}
		fmt.Fprintf(&page, ".SS %s\n%s.\n", roffEscaper.Replace(title), roffEscaper.Replace(cmd.Short))
		verbatim(cmd.Long)
		if own, ok := strings.CutPrefix(groupedFlags(cmd), ownGroup+":\n"); ok {
			own, _, _ = strings.Cut(own, "\n\n")
			verbatim(own)
		}
		verbatim(cmd.Example)
	}
	page.WriteString(".SH EXIT STATUS\n0 when done, even with no match. 1 on failure, or with \\-\\-strict when the input was read only in part.\n" +
		"2 for wrong usage. 128 plus the number of a signal that stopped it.\n")
	return page.String()
}
