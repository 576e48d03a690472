package index

import (
	"fmt"
	"slices"

	"braid/index/internal/bundle"
	"braid/index/internal/format/envelope"
)

// Format describes a team's own log format. It has either a Regexp or Keys.
//
// The parts of a record are time, level, message, node, namespace, pod, container, component and subsystem.
type Format struct {
	Name   string
	Files  []string            // globs on a source's path; such files are read as if Options.Include named them
	Regexp string              // matches the start of a line; a group named after a part gives that part, and any other named group a field
	Keys   map[string]string   // the JSON key or CSV column of each part
	Time   string              // the time's layout, in strftime's notation or Go's; "" for any that braid knows
	Levels map[string][]string // the words for debug, info, warning, error and fatal, beside the usual ones
}

// formatChooser checks the formats, and returns a function that gives the first one that a path is in, or nil.
func formatChooser(formats []Format) (func(path string) *envelope.Custom, error) {
	customs, matchers := make([]envelope.Custom, len(formats)), make([]func(string) bool, len(formats))
	for i, f := range formats {
		customs[i] = envelope.Custom(f)
		if fault := customs[i].Check(); fault != nil {
			return nil, fmt.Errorf("the format %q: %w", f.Name, fault)
		}
		var err error
		if matchers[i], err = bundle.GlobMatcher(f.Files); err != nil {
			return nil, fmt.Errorf("the format %q: %w", f.Name, err)
		}
	}
	return func(path string) *envelope.Custom {
		if i := slices.IndexFunc(matchers, func(matches func(string) bool) bool { return matches(path) }); i >= 0 {
			return &customs[i]
		}
		return nil
	}, nil
}

// included returns the globs of the files that are read whatever they look like.
func (opts *Options) included() []string {
	globs := slices.Clone(opts.Include)
	for _, f := range opts.Formats {
		globs = append(globs, f.Files...)
	}
	return globs
}
