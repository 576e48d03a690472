package export

import (
	"slices"

	"braid/index/analyze"
)

// Choice is what the user has made of a finding.
type Choice uint8

// The choices.
const (
	Undecided Choice = iota
	Pinned
	Dismissed
)

// shortlist is a list of findings after the user's choices.
type shortlist struct {
	findings          []analyze.Finding
	pinned, dismissed int
}

// Choose returns the findings with the pinned first and without the dismissed, and their summary.
// findings are as analyze lists them, and choices may be nil.
func Choose(findings []analyze.Finding, choices func(analyze.Finding) Choice) (kept []analyze.Finding, summary string) {
	c := choose(findings, choices)
	return c.findings, c.summary()
}

// choose lifts a pinned symptom out from under its cause, and lets the others of a dismissed cause go with it.
func choose(findings []analyze.Finding, choices func(analyze.Finding) Choice) (c shortlist) {
	if choices == nil {
		return shortlist{findings: findings}
	}
	gone := map[string]bool{}
	for _, f := range findings { // a cause comes before its symptoms
		switch choice := choices(f); {
		case choice == Pinned:
			f.CausedBy = ""
			c.findings = slices.Insert(c.findings, c.pinned, f)
			c.pinned++
		case choice == Dismissed || gone[f.CausedBy]:
			gone[f.ID] = true
			c.dismissed++
		default:
			c.findings = append(c.findings, f)
		}
	}
	return c
}

// summary is analyze.Summary, but does not pass off a dismissal as health.
func (c shortlist) summary() string {
	isAlarm := func(f analyze.Finding) bool { return f.Impact != analyze.Context }
	if c.dismissed > 0 && !slices.ContainsFunc(c.findings, isAlarm) {
		return "No finding needs attention but those that were dismissed."
	}
	return analyze.Summary(c.findings)
}
