package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// limit is the --limit of a long list. Without the flag only a table on a terminal is cut short.
type limit struct {
	cmd  *cobra.Command
	most uint
}

func (l *limit) register(cmd *cobra.Command, onTerminal uint) {
	l.cmd = cmd
	usage := "list at most `N`"
	if onTerminal > 0 {
		usage += fmt.Sprintf("; 0 is all (default: %d in a table on a terminal, else all)", onTerminal)
	}
	cmd.Flags().UintVar(&l.most, "limit", 0, usage)
	l.most = onTerminal
}

// of returns how many of so many items to list.
func (l *limit) of(items int) int {
	asJSON, _ := l.cmd.Flags().GetBool("json")
	if l.most == 0 || !l.cmd.Flags().Changed("limit") && (asJSON || !isTerminal(os.Stdout)) {
		return items
	}
	return int(min(uint(items), l.most))
}
