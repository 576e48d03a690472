package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"braid/index"
	"braid/model"
)

// termFlags each add one term to the query.
var termFlags = [...]struct {
	name, short string
	key         model.Key
	usage       string
}{
	{"node", "", model.KeyNode, "from this node, by `NAME` or the tail of it"},
	{"namespace", "n", model.KeyNamespace, "of pods in the namespace `NAME`"},
	{"pod", "", model.KeyPod, "of this pod, by `NAME` or NAMESPACE/NAME"},
	{"pod-uid", "", model.KeyUID, "of the pod with this `UID` (8 characters are enough)"},
	{"component", "", model.KeyComponent, "from this program, by `NAME` or NAME/SUBSYSTEM"},
	{"severity", "", model.KeyMinSeverity, "at this `LEVEL` or worse: info, warning, error, ..."},
	{"since", "", model.KeySince, "at or after `TIME`: 10:36, \"2025-10-11 10:36\""},
	{"until", "", model.KeyUntil, "before `TIME`"},
}

// filter is the filter flags. Each is ANDed with the others, and repeating one adds alternatives.
type filter struct {
	terms          [len(termFlags)][]string
	greps, queries []string
}

func (f *filter) register(cmd *cobra.Command) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	for i, flag := range termFlags {
		flags.StringArrayVarP(&f.terms[i], flag.name, flag.short, nil, flag.usage)
	}
	flags.StringArrayVar(&f.greps, "grep", nil, "that match `REGEXP`")
	flags.StringArrayVarP(&f.queries, "query", "q", nil, "that match `QUERY` (see \"braid help queries\")")
	addFlags(cmd, filterGroup, flags)

	var levels []string
	for s := range model.NumSeverities {
		levels = append(levels, model.Severity(s).String())
	}
	completeWith(cmd, "severity", levels...)
}

func (f *filter) query() (model.Query, error) {
	var all []model.Query
	for i, flag := range termFlags {
		var values []string
		for _, list := range f.terms[i] {
			for value := range strings.SplitSeq(list, ",") {
				value = strings.TrimSpace(value)
				if err := checkValue(flag.key, value); err != nil {
					return model.Query{}, usageError("--%s: %v", flag.name, err)
				}
				values = append(values, value)
			}
		}
		if len(values) > 0 {
			all = append(all, model.Term(flag.key, values...))
		}
	}
	greps, err := anyOf(f.greps, parseGrep)
	if err != nil {
		return model.Query{}, usageError("--grep: %v", err)
	}
	queries, err := anyOf(f.queries, model.ParseQuery)
	if err != nil {
		return model.Query{}, &index.UsageError{Err: err}
	}
	return model.And(append(all, greps, queries)...), nil
}

func checkValue(key model.Key, value string) (err error) {
	if value == "" { // as from a script's unset variable, which must not select everything
		return errors.New("the value is empty")
	}
	switch key {
	case model.KeyMinSeverity:
		_, err = model.ParseSeverity(value)
	case model.KeySince, model.KeyUntil:
		_, err = model.ParseTime(value)
	}
	return err
}

func parseGrep(expr string) (model.Query, error) {
	if expr == "" {
		return model.Query{}, nil
	}
	q := model.Regexp(expr)
	_, err := q.Matcher()
	return q, err
}

func anyOf(texts []string, parse func(string) (model.Query, error)) (model.Query, error) {
	if len(texts) == 0 {
		return model.Query{}, nil
	}
	queries := make([]model.Query, len(texts))
	for i, text := range texts {
		var err error
		if queries[i], err = parse(text); err != nil {
			return model.Query{}, err
		}
	}
	return model.Or(queries...), nil
}
