package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"braid/index"
	"braid/index/casefile"
	"braid/index/export"
	"braid/model/figure"
)

func newExport() *cobra.Command {
	var e exporter
	cmd := &cobra.Command{
		Use:   "export [flags] PATH...",
		Short: "Write records as text, raw lines, JSONL, CSV or Parquet",
		Long: `Write the selected records, in time order, to standard output or a file.

-o takes the format from the extension: .txt, .log (raw), .jsonl, .csv, .parquet
or .md (case notes), with .gz or .zst after it to compress. A JSONL slice opens
in braid again with every field as it was.`,
		Example: `  braid export --severity error must-gather/
  braid export --grep 'update lease' -C 3 must-gather/
  braid export --since 09:41 --until 09:43 --redact -o slice.jsonl must-gather/
  braid export --split-by node --format raw -o by-node must-gather/`,
		RunE: e.run,
	}
	e.register(cmd)
	return cmd
}

func newReport() *cobra.Command {
	e := exporter{write: export.Options{Format: caseNotes}}
	cmd := &cobra.Command{
		Use:   "report [flags] PATH...",
		Short: "Write case notes in Markdown, to paste into a ticket",
		Long: `Write case notes in Markdown: the bundle's span and coverage, the findings with
their evidence, the records that you marked in the explorer with your notes, and
the command that shows each again.`,
		Example: `  braid report must-gather/
  braid report --redact -o case.md must-gather/`,
		RunE: e.run,
	}
	e.input.register(cmd)
	e.registerOutput(cmd.Flags())
	return cmd
}

const caseNotes = "markdown"

// namesOfStdout are written to as they stand, even where the shell has pointed them at a file.
var namesOfStdout = []string{"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"}

var splitFacets = map[string]index.Facet{"": index.ByNothing, "node": index.ByNode, "pod": index.ByPod, "component": index.ByComponent}

// exporter is the commands that write records or case notes.
type exporter struct {
	input
	exportFlags     *pflag.FlagSet
	write           export.Options
	output, splitBy string
	context         int
	noNotes         bool
	redaction       redaction
}

func (e *exporter) register(cmd *cobra.Command) {
	e.input.register(cmd)
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringVar(&e.write.Format, "format", "", "the `FORMAT`: "+strings.Join(export.Formats(), ", ")+"; add .gz or .zst to compress")
	e.registerOutput(flags)
	flags.StringVar(&e.splitBy, "split-by", "", "make -o a folder, with a file for each `KIND`: node, pod or component")
	flags.IntVarP(&e.context, "context", "C", 0, "add `N` records before and after each")
	flags.IntVarP(&e.write.Before, "before-context", "B", 0, "add `N` records before each")
	flags.IntVarP(&e.write.After, "after-context", "A", 0, "add `N` records after each")
	flags.BoolVar(&e.write.ContextInSource, "same-source", false, "take context from each record's own file")
	flags.IntVar(&e.write.Limit, "limit", 0, "stop after `N` selected records")
	flags.BoolVar(&e.write.MarkedOnly, "marked", false, "only the records marked in the explorer, with their notes")
	flags.BoolVar(&e.write.WithFields, "with-fields", false, "add every field, and the pattern, to JSONL and Parquet")
	e.exportFlags = flags
	addFlags(cmd, ownGroup, flags)
	cmd.Flags().Var(keysValue(&e.write.Fields), "fields", "show these `KEYS` as the columns: time,node,took,message") // the explorer takes it too
	completeWith(cmd, "format", export.Formats()...)
	completeWith(cmd, "split-by", "node", "pod", "component")
}

func (e *exporter) registerOutput(flags *pflag.FlagSet) {
	flags.StringVarP(&e.output, "output", "o", "", "write to `FILE`")
	flags.BoolVar(&e.write.Force, "force", false, "replace the file if it exists")
	flags.BoolVar(&e.noNotes, "no-notes", false, "leave out your marks, notes and summary")
	e.redaction.register(flags)
}

// writeOptions finds every fault that it can before the bundle, which may be large, is read.
func (e *exporter) writeOptions(cmd *cobra.Command) (export.Options, error) {
	opts := e.write
	opts.View, opts.Rules = e.view, e.rules
	if e.output == "" && cmd.Flags().Changed("output") {
		return opts, usageError("-o: the name is empty")
	}
	if slices.Contains(namesOfStdout, e.output) {
		e.output = ""
	}
	if e.output == "" {
		opts.Terminal, opts.Color = isTerminal(os.Stdout), wantsColor()
	}
	if !cmd.Flags().Changed("before-context") {
		opts.Before = e.context
	}
	if !cmd.Flags().Changed("after-context") {
		opts.After = e.context
	}
	if e.noNotes && opts.MarkedOnly {
		return opts, usageError("--marked writes your notes, which --no-notes leaves out: choose one")
	}
	var ok bool
	if opts.SplitBy, ok = splitFacets[e.splitBy]; !ok {
		return opts, usageError("--split-by %q: use node, pod or component", e.splitBy)
	}
	if err := e.redaction.apply(&opts); err != nil {
		return opts, err
	}
	return opts, opts.Check(e.output)
}

func (e *exporter) run(cmd *cobra.Command, args []string) error {
	if err := e.prepare(cmd, args); err != nil {
		return err
	}
	opts, err := e.writeOptions(cmd)
	if err != nil {
		return err
	}
	sel, err := e.open(cmd.Context(), e.view.Paths, e.view.Query)
	if err != nil {
		if e.output != "" && cmd.Context().Err() != nil {
			return fmt.Errorf("%s was not written: %w", e.output, err)
		}
		return err
	}
	var warnings []string
	if opts.UsesMarks(e.output) && !e.noNotes {
		var saved casefile.Case
		warnings, err = saved.Load(sel.Index(), nil)
		saved.AddTo(&opts, sel.Index())
		if err != nil {
			warnings = append(warnings, "the saved marks are left out: "+err.Error())
		} else if opts.MarkedOnly && len(opts.Marks) == 0 {
			warnings = append(warnings, "no record of this bundle is marked: press m on one in the explorer")
		}
	}
	result, err := e.send(cmd, sel, opts)
	if err != nil {
		return err
	}
	return e.finish(append(warnings, result.Warnings...)...)
}

func (e *exporter) send(cmd *cobra.Command, sel *index.Selection, opts export.Options) (export.Result, error) {
	meter := newMeter()
	defer meter.clear()
	// Through a pipe, the reader's own output may share the screen.
	if info, err := os.Stdout.Stat(); meter != nil && (e.output != "" || err == nil && info.Mode().IsRegular()) {
		opts.OnProgress = func(done, total int) { meter.show("writing", float64(done)/float64(total), done) }
	}
	if e.output == "" {
		return export.Write(cmd.Context(), os.Stdout, sel, opts)
	}
	result, err := export.Save(cmd.Context(), e.output, sel, opts)
	if meter.clear(); err == nil && isTerminal(os.Stderr) {
		what := figure.Plural(result.Records, "record")
		if opts.SplitBy != index.ByNothing {
			what += " in " + figure.Plural(result.Files, "file")
		}
		if format, _ := export.FormatOf(e.output); cmp.Or(opts.Format, format) == caseNotes {
			what = "case notes on " + what
		} else if result.Marks > 0 && !opts.MarkedOnly {
			what += ", with your notes on " + figure.Count(result.Marks) + ","
		}
		say(os.Stderr, "wrote "+what+" to "+e.output)
	}
	return result, err
}
