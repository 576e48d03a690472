package envelope

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/model"
)

// Custom is a format that a team describes. index.Format documents its fields.
type Custom struct {
	Name   string
	Files  []string
	Regexp string
	Keys   map[string]string
	Time   string
	Levels map[string][]string
}

// Fault is a mistake in one field of a Custom.
type Fault struct {
	Field string // as a rules file spells it
	Err   error
}

func (f *Fault) Error() string { return f.Field + ": " + f.Err.Error() }

// Check returns the first mistake in c, or nil. It does not look at the syntax of globs.
func (c *Custom) Check() *Fault {
	_, fault := c.compile()
	return fault
}

func (c *Custom) compile() (*plan, *Fault) {
	fault := func(field, format string, args ...any) (*plan, *Fault) {
		return nil, &Fault{field, fmt.Errorf(format, args...)}
	}
	parts := strings.Join(slices.Sorted(maps.Keys(roleNamed)), ", ")
	switch {
	case strings.TrimSpace(c.Name) == "":
		return fault("name", "a format needs a name")
	case len(c.Files) == 0:
		return fault("files", "a format needs a glob for the files that it reads")
	case (c.Regexp == "") == (len(c.Keys) == 0):
		return fault("regexp", "a format needs either a regexp or keys, and not both")
	}
	p := &plan{keys: map[string]key{}, levels: map[string]model.Severity{}}
	var err error
	if c.Regexp != "" {
		if p.regexp, err = regexp.Compile("^(?:" + c.Regexp + ")"); err != nil {
			_, plain := regexp.Compile(c.Regexp)
			return fault("regexp", "%v", cmp.Or(plain, err))
		}
		if !slices.ContainsFunc(p.regexp.SubexpNames(), func(name string) bool { return roleNamed[name] != noRole }) {
			return fault("regexp", "it needs a named group such as (?P<time>...); the names are %s", parts)
		}
		if c.Time != "" && p.regexp.SubexpIndex("time") < 0 {
			return fault("time", "the regexp has no group (?P<time>...) to read with it")
		}
		if len(c.Levels) > 0 && p.regexp.SubexpIndex("level") < 0 {
			return fault("levels", "the regexp has no group (?P<level>...) to find them in")
		}
	}
	for _, part := range slices.Sorted(maps.Keys(c.Keys)) {
		if roleNamed[part] == noRole {
			return fault("keys", "%q is no part of a record; the parts are %s", part, parts)
		}
		addKey(p.keys, key{role: roleNamed[part], rank: bestRank, name: c.Keys[part]})
	}
	if p.time, err = stamp.ParseLayout(c.Time); err != nil {
		return fault("time", "%v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Levels)) {
		severity := level.Named([]byte(name))
		if severity == model.Unknown {
			return fault("levels", "%q is no severity; use debug, info, warning, error or fatal", name)
		}
		for _, word := range c.Levels[name] {
			p.levels[strings.ToLower(word)] = severity
		}
	}
	return p, nil
}

// Layout returns the layout of a source in the format. Check must have passed.
func (c *Custom) Layout(sample []byte) Layout {
	encoded, _ := json.Marshal(c) // it holds only strings
	layout := Layout{Syntax: Team, Name: c.Name, Custom: string(encoded)}
	if c.Regexp == "" {
		sample, endsAtCR := withNewlines(sample)
		if export := detectExport(sample, layout); export.IsExport() && export.Custom != "" {
			export.EndsAtCR = endsAtCR
			return export
		}
	}
	return layout
}

func decodeCustom(encoded string) *plan {
	var c Custom
	if json.Unmarshal([]byte(encoded), &c) != nil {
		return &plan{}
	}
	p, _ := c.compile()
	return cmp.Or(p, &plan{})
}
