package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"braid/index"
	"braid/ui"
)

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	var view viewer
	root := &cobra.Command{
		Use:   "braid [flags] PATH...",
		Short: "Explore a Kubernetes log bundle as one timeline",
		Long: `braid opens the logs of a Kubernetes or OpenShift cluster as one timeline.

PATH is a file, a folder, an archive or - for standard input; piped input needs
no PATH. On a terminal braid opens the explorer, where ? lists the keys.
Otherwise it does the same as "braid export".`,
		Example: `  braid demo
  braid must-gather.tar.gz
  braid findings must-gather.tar.gz
  braid --node master-2 --severity warning must-gather/
  braid -q 'component:etcd since:09:41 until:09:43' must-gather/ | less`,
		Version:                    buildVersion(),
		Args:                       cobra.ArbitraryArgs,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		PersistentPreRun:           hintAtFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			err := view.run(cmd, args, "")
			if len(args) > 0 && errors.Is(err, fs.ErrNotExist) && !exists(args[0]) {
				if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
					return fmt.Errorf("%w (did you mean \"braid %s\"?)", err, slices.MinFunc(similar, func(a, b string) int { return len(a) - len(b) }))
				}
			}
			return err
		},
	}
	view.register(root)
	root.SetVersionTemplate("braid {{.Version}}\n")
	root.SetUsageTemplate(usageTemplate(root))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		text := err.Error()
		if bad, ok := errors.AsType[*strconv.NumError](err); ok {
			text = strings.Replace(text, bad.Error(), wantedBy[bad.Func], 1)
		}
		return usageError("%s (see \"%s --help\")", text, cmd.CommandPath())
	})
	root.AddCommand(
		newStatus(),
		newFindings(),
		newGet(),
		newPatterns(),
		newTop(),
		newPods(),
		newCompare(),
		newStats(),
		newSources(),
		newExport(),
		newReport(),
		newDemo(),
		newCache(),
		newCompletion(),
		newMan(),
	)
	root.AddCommand(helpTopics()...)
	refuseUnknownTopics(root)
	return root
}

// wantedBy puts strconv's complaints about a flag in the user's words.
var wantedBy = map[string]string{"ParseInt": "write a whole number", "ParseUint": "write a whole number, 0 or more", "ParseBool": "write true or false"}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// viewer is the root command and the demo: the explorer on a terminal, and an export elsewhere.
type viewer struct {
	exporter
	noMouse bool
	zone    zoneValue
}

func (v *viewer) register(cmd *cobra.Command) {
	v.exporter.register(cmd)
	v.exportFlags.VisitAll(func(f *pflag.Flag) { f.Hidden = true })
	v.baseline.register(cmd)
	cmd.Flags().BoolVar(&v.noMouse, "no-mouse", false, "leave the mouse to the terminal")
	cmd.Flags().Var(&v.zone, "zone", "show times in this `ZONE` in the explorer (default UTC)")
}

func (v *viewer) run(cmd *cobra.Command, args []string, title string) error {
	if !isTerminal(os.Stdout) || len(changedFlags(v.exportFlags)) > 0 {
		if v.baseline.given() {
			return usageError("--baseline needs the explorer; for a report, give it to findings, status or compare")
		}
		return v.exporter.run(cmd, args)
	}
	if err := v.prepare(cmd, args); err != nil {
		return err
	}
	v.options.OnProgress = func(p index.Progress) { paceCollector(p.Records, explorerHeadroom) }
	return ui.Run(cmd.Context(), ui.Config{
		Paths: v.view.Paths, Flags: v.view.Flags, Query: v.view.Query, Options: v.options, Rules: v.rules,
		NoMouse: v.noMouse, Zone: v.zone.Location, Title: title, Baseline: v.baseline.path, Columns: v.write.Fields,
	})
}
