package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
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

func (l *limit) value() report.Limit {
	asJSON, _ := l.cmd.Flags().GetBool("json")
	if !l.cmd.Flags().Changed("limit") && (asJSON || !isTerminal(os.Stdout)) {
		return 0
	}
	return report.Limit(l.most)
}
