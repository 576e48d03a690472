package main

import (
	"regexp"

	"github.com/spf13/pflag"

	"braid/index/export"
)

// redaction is the flags of every command whose output may be handed over.
type redaction struct {
	on       bool
	patterns []string
	mapFile  string
	flags    *pflag.FlagSet
}

func (r *redaction) register(flags *pflag.FlagSet) {
	flags.BoolVar(&r.on, "redact", false, "replace addresses, domains and secrets")
	flags.StringArrayVar(&r.patterns, "redact-pattern", nil, "as --redact, and also replace `REGEXP`")
	flags.StringVar(&r.mapFile, "redact-map", "", "as --redact, with the stand-ins kept in `FILE`")
	r.flags = flags
}

func (r *redaction) apply(opts *export.Options) error {
	if r.mapFile == "" && r.flags.Changed("redact-map") {
		return usageError("--redact-map: the name is empty")
	}
	if isStdout(r.mapFile) {
		return usageError("the redaction map %s must be kept apart from the output", r.mapFile)
	}
	opts.Redact, opts.RedactMap = r.on, r.mapFile
	for _, expr := range r.patterns {
		pattern, err := regexp.Compile(expr)
		if err != nil {
			return usageError("--redact-pattern: %v", err)
		}
		opts.RedactPatterns = append(opts.RedactPatterns, pattern)
	}
	return nil
}
