package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newGet() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "get [flags] KIND[/NAME] PATH...",
		Short: "List Kubernetes objects as kubectl does, or print them",
		Long: `List the bundle's objects of a kind, in every namespace unless -n names one.
KIND is spelt as for kubectl (po, pods, co, deploy.apps, a custom resource's
names), or is several with commas between, or "all". NAME may hold a *.`,
		Example: `  braid get pods --unhealthy must-gather/
  braid get co,nodes must-gather/
  braid get node/master-0 -o yaml must-gather/`,
	}
	var in input
	var opts report.GetOptions
	in.registerReading(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&opts.Filter.Namespace, "namespace", "n", "", "only those in `NAMESPACE`")
	flags.BoolP("all-namespaces", "A", false, "in every namespace, as is the default")
	flags.StringVarP(&opts.Filter.Selector, "selector", "l", "", "only those whose labels match `SELECTOR`: app=web,tier!=db")
	flags.StringVar(&opts.Filter.Node, "node", "", "only `NODE` and the pods on it")
	flags.BoolVar(&opts.Filter.Unhealthy, "unhealthy", false, "only the unhealthy; with \"all\", of every kind")
	flags.StringVarP(&opts.Form, "output", "o", "", "print as `FORM`: "+strings.Join(report.GetForms, ", "))
	flags.BoolVar(&opts.ShowSecrets, "show-secrets", false, "print the values of Secrets")
	completeWith(cmd, "output", report.GetForms...)
	summarize(cmd, &in, func(ctx context.Context, sel *index.Selection) (report.Result, error) {
		return report.Get(ctx, sel.Index(), opts)
	})
	list := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0 || args[0] == "" || len(args) == 1 && exists(args[0]):
			return usageError("name a kind and then a PATH, as in \"braid get pods must-gather/\"")
		case opts.Form != "" && !slices.Contains(report.GetForms, opts.Form):
			return usageError("--output %q: use one of %s", opts.Form, strings.Join(report.GetForms, ", "))
		case opts.Form != "" && opts.Form != "wide" && cmd.Flags().Changed("json"):
			return usageError("--json lists the objects, and -o %s prints them: choose one", opts.Form)
		case len(args) > 2 && !exists(args[1]) && args[1] != "-" && !strings.ContainsAny(args[0]+args[1], "/") && exists(args[2]):
			return usageError("%s is no file or folder; to name an object, write %s/%s", args[1], args[0], args[1])
		}
		opts.Filter.Kinds, opts.Filter.Name, _ = strings.Cut(args[0], "/")
		return list(cmd, args[1:])
	}
	return cmd
}
