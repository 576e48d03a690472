package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"braid/index"
)

// The headings under which --help lists flags.
const (
	ownGroup     = "Flags"
	filterGroup  = "Keep only the records"
	readingGroup = "Reading the bundle"

	groupAnnotation = "group"
)

func addFlags(cmd *cobra.Command, group string, flags *pflag.FlagSet) {
	cmd.Flags().SortFlags = false
	flags.VisitAll(func(f *pflag.Flag) {
		f.Annotations = map[string][]string{groupAnnotation: {group}}
		cmd.Flags().AddFlag(f)
	})
}

// usageTemplate is cobra's own, with the flags in groups.
func usageTemplate(root *cobra.Command) string {
	cobra.AddTemplateFunc("groupedFlags", groupedFlags)
	return strings.NewReplacer(
		"\nFlags:\n{{.LocalFlags.FlagUsages |", "\n{{groupedFlags . |",
		"{{rpad .CommandPath .CommandPathPadding}}", "braid help {{rpad .Name 8}}",
	).Replace(root.UsageTemplate())
}

func groupedFlags(cmd *cobra.Command) string {
	const width = 80
	var text strings.Builder
	for _, group := range []string{ownGroup, filterGroup, readingGroup} {
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		flags.SortFlags = false
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if named := f.Annotations[groupAnnotation]; slices.Contains(named, group) || named == nil && group == ownGroup {
				flags.AddFlag(f)
			}
		})
		if flags.HasAvailableFlags() {
			text.WriteString(group + ":\n" + flags.FlagUsagesWrapped(width) + "\n")
		}
	}
	return text.String()
}

// refuseUnknownTopics keeps "braid help nonsense" from passing for a question about a PATH.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  braid help export\n  braid help queries"
	help.Args = func(_ *cobra.Command, args []string) error {
		if topic, _, _ := root.Find(args); len(args) > 0 && topic == root {
			return usageError("there is no help on %q: \"braid help\" lists the commands and topics", args[0])
		}
		return nil
	}
}

func helpTopics() []*cobra.Command {
	return []*cobra.Command{{
		Use:   "queries",
		Short: "The query language of -q and the explorer",
		Long: `Terms are ANDed. A comma gives alternatives, a leading - negates, OR and
parentheses group. Quote a value that holds a space, comma or parenthesis.

  node:master-0,master-1     by name, or by its tail after a dash
  namespace:NAME  (ns:)      values take *
  pod:etcd-*                 with or without NAMESPACE/
  pod_uid:9c41d07e  (uid:)   the first 8 characters or more
  container:NAME
  component:kubelet/prober   a program, or a part of it
  severity:warning  (sev:)   exactly; severity>=warning is that or worse
  source:GLOB                the file within the bundle
  pattern:ID                 from "braid patterns"
  since:10:36  until:10:38   UTC; also 2025-10-11 10:36, Oct 11 10:36, RFC 3339
  is:noise                   known to be harmless
  field.KEY:VALUE            a key of a klog, logfmt or JSON line
  field.took>200ms           also <, <=, >=; numbers, durations, sizes (1Mi)
  word  "a phrase"  /regexp/ case is ignored unless there is a capital

Examples:
  braid -q 'severity>=error -is:noise' must-gather/
  braid -q '(component:etcd OR "lease") since:09:41 until:09:43' must-gather/`,
	}, {
		Use:   "limits",
		Short: "The limits that --max changes",
		Long:  "These limits guard against a hostile or broken bundle. --max NAME=VALUE changes one.\n\n" + index.LimitHelp(),
	}}
}
