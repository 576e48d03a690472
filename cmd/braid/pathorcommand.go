package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// firstCommands are those of the first release, which have always won over a path of the same name.
// Never add to them: any later command yields to a path, so that no script that names one changes its meaning.
var firstCommands = []string{"findings", "patterns", "pods", "compare", "stats", "sources", "export", "report", "demo", "completion", "man", "help", "queries", "limits"}

// execute runs the command line.
func execute(ctx context.Context) error {
	root := newRoot()
	if cmd := shadowedByPath(root, os.Args[1:]); cmd != nil {
		say(os.Stderr, fmt.Sprintf("%[1]s is taken as the path of that name; for the command, write \"braid %[1]s PATH\"", cmd.Name()))
		root.RemoveCommand(cmd)
	}
	return root.ExecuteContext(ctx)
}

// shadowedByPath returns the later command that args name, if they are also a whole command line that opens
// a path of its name. With a folder named status present:
//
//	braid status                   the folder
//	braid status --severity error  the folder
//	braid status must-gather/      the command, which has a PATH
//	braid status --json            the command, since only it has the flag
func shadowedByPath(root *cobra.Command, args []string) *cobra.Command {
	cmd, _, _ := root.Find(args)
	if cmd.Parent() != root || slices.Contains(firstCommands, cmd.Name()) || !exists(cmd.Name()) {
		return nil
	}
	flags := newRoot().Flags() // a copy, since parsing fills the flags' variables
	flags.Init("", pflag.ContinueOnError)
	flags.Usage = func() {}
	if err := flags.Parse(args); err != nil || flags.NArg() != 1 {
		return nil
	}
	return cmd
}

// hintAtFolder speaks up when a subcommand has won over a folder of the same name.
func hintAtFolder(cmd *cobra.Command, args []string) {
	info, err := os.Stat(cmd.Name())
	if err != nil || !cmd.HasParent() || len(args) > 0 && !info.IsDir() || cmd.Flags().Changed("write") {
		return
	}
	for _, arg := range args {
		if other, err := os.Stat(arg); err == nil && os.SameFile(info, other) {
			return
		}
	}
	say(os.Stderr, fmt.Sprintf("%[1]s is taken as the command; to open the path of that name, write ./%[1]s", cmd.Name()))
}
