package rules

import (
	"regexp"
	"slices"
)

// ErrorWords tell what kind of thing an error says, whoever wrote it.
type ErrorWords struct {
	Reasons       Patterns // it says why: "permission denied"
	Announcements Patterns // it says only that something failed: "Aborting"
	Unreachable   Patterns // another program did not answer, so the fault may be that one's
	Framing       Patterns // what a logging library puts around a message, and a title leaves out
}

// Patterns are regexps, which ignore case.
type Patterns []*regexp.Regexp

// Match reports whether any pattern is found in text.
func (p Patterns) Match(text string) bool {
	return slices.ContainsFunc(p, func(re *regexp.Regexp) bool { return re.MatchString(text) })
}

func (p *ErrorWords) read(n node) error {
	patterns := func(into *Patterns) setter {
		return many((*[]*regexp.Regexp)(into), func(text string, _ position) (*regexp.Regexp, error) { return regexp.Compile("(?i)" + text) })
	}
	return n.read(map[string]setter{
		"reasons": patterns(&p.Reasons), "announcements": patterns(&p.Announcements), "unreachable": patterns(&p.Unreachable), "framing": patterns(&p.Framing),
	})
}
