package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"braid/index"
	"braid/index/analyze"
	"braid/index/export"
	"braid/model"
)

// input is what every command that reads a bundle shares: its flags, and the way from paths to a selection.
type input struct {
	filter     filter
	baseline   baseline // registered only by the commands that take one
	options    index.Options
	assumeZone zoneValue
	ruleFiles  []string
	strict     bool
	readFlags  *pflag.FlagSet

	// Set by prepare.
	view  export.View
	rules *analyze.Rules

	opened []*index.Selection
	found  []string // warnings of the command's own
}

// register adds the flags for filtering and for reading.
func (in *input) register(cmd *cobra.Command) {
	in.filter.register(cmd)
	in.registerReading(cmd)
}

func (in *input) registerReading(cmd *cobra.Command) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.IntVar(&in.options.Year, "year", 0, "the `YEAR` in which the logs end, for stamps without one")
	flags.Var(&in.assumeZone, "assume-zone", "the `ZONE` of stamps without one: Europe/Oslo, +02:00")
	flags.Var(shiftsValue(&in.options.Shifts), "shift", "correct a node's clock, as `NODE=DURATION`: master-2=-1.5s")
	flags.StringArrayVar(&in.options.Include, "include", nil, "also read the files that match `GLOB`")
	flags.StringArrayVar(&in.options.Exclude, "exclude", nil, "skip the files that match `GLOB`")
	flags.StringArrayVar(&in.ruleFiles, "rules", nil, "add the rules and log formats in `FILE`")
	flags.StringArrayVar(&in.options.Max, "max", nil, "change a limit, as `NAME=VALUE` (see \"braid help limits\")")
	in.readFlags = flags
	addFlags(cmd, readingGroup, flags)

	// These change no record, so the command for a view leaves them out.
	flags = pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.StringVar(&in.options.SpoolDir, "spool-dir", "", "unpack in `DIR` (default: the cache folder)")
	flags.BoolVar(&in.options.Cache, "cache", cacheByDefault(), "keep what was read, so that the next run opens at once")
	flags.BoolVar(&in.strict, "strict", false, "exit 1 if anything was read only in part")
	addFlags(cmd, readingGroup, flags)
	cobra.CheckErr(cmd.MarkFlagDirname("spool-dir"))
}

// prepare checks all that can be checked without reading the bundle.
func (in *input) prepare(cmd *cobra.Command, paths []string) (err error) {
	if in.view.Query, err = in.filter.query(); err != nil {
		return err
	}
	if year := in.options.Year; cmd.Flags().Changed("year") && (year < 1970 || year > 2200) {
		return usageError("--year %d is not a year between 1970 and 2200", year)
	}
	if len(paths) == 0 {
		if info, err := os.Stdin.Stat(); err != nil || info.Mode()&os.ModeCharDevice != 0 {
			return usageError("name a file, folder or archive to read, or try \"braid demo\" (see \"%s --help\")", cmd.CommandPath())
		}
		paths = []string{"-"}
	}
	for _, path := range paths {
		if path == "" {
			return usageError("a PATH is empty")
		}
		if isStdout(path) {
			return fmt.Errorf("%s is an input and standard output, and braid never writes over an input", path)
		}
	}
	if err := in.baseline.check(paths); err != nil {
		return err
	}
	if in.rules, err = analyze.LoadRules(in.ruleFiles...); err != nil {
		return err
	}
	in.options.Formats = in.rules.Formats()
	in.view.Paths, in.view.Flags = paths, append(in.view.Flags, changedFlags(in.readFlags)...)
	in.options.Zone, in.options.Stdin, in.options.Noise = in.assumeZone.Location, os.Stdin, in.rules.Noise
	in.options.Finding = in.rules.Evidence
	return nil
}

// isStdout catches "braid a.log >> a.log".
func isStdout(path string) bool {
	info, err := os.Stat(path)
	stdout, stdoutErr := os.Stdout.Stat()
	return err == nil && stdoutErr == nil && info.Mode().IsRegular() && os.SameFile(info, stdout)
}

// open reads paths and applies the filter. The index is left for the process's exit to unmap, which is faster.
func (in *input) open(ctx context.Context, paths []string, query model.Query) (*index.Selection, error) {
	meter := newMeter()
	defer meter.clear()
	options := in.options
	if len(in.opened) > 0 { // a baseline has other nodes, with other clocks
		options.Shifts = nil
	}
	if meter != nil {
		options.OnProgress = func(p index.Progress) { meter.show("reading", p.Fraction, p.Records) }
	}
	ix, err := index.Open(ctx, paths, options)
	if err != nil {
		return nil, err
	}
	paceCollector(ix.Len(), commandHeadroom)
	sel, err := ix.Select(ctx, query)
	if err != nil {
		return nil, err
	}
	in.opened = append(in.opened, sel)
	return sel, nil
}

func (in *input) indexes() (indexes []*index.Index) {
	for _, sel := range in.opened {
		indexes = append(indexes, sel.Index())
	}
	return indexes
}

func (in *input) warnings(more ...string) []string {
	var all []string
	for _, sel := range in.opened {
		all = slices.Concat(all, sel.Index().Warnings(), sel.Warnings())
	}
	return slices.Concat(all, in.found, more)
}

// finish prints the warnings, last so that they are seen, and applies --strict.
func (in *input) finish(more ...string) error {
	for _, warning := range in.warnings(more...) {
		say(os.Stderr, "warning: "+warning)
	}
	if in.strict && slices.ContainsFunc(in.opened, func(sel *index.Selection) bool { return sel.Index().Partial() }) {
		return errors.New("--strict: the input was read only in part (see \"braid sources\")")
	}
	return nil
}

// changedFlags writes the flags that the user set as arguments again.
func changedFlags(flags *pflag.FlagSet) (args []string) {
	flags.VisitAll(func(f *pflag.Flag) {
		if !f.Changed {
			return
		}
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			args = append(args, "--"+f.Name+"="+value)
		}
	})
	return args
}
