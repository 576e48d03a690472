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

// Chosen is a list of findings after the user's choices.
type Chosen struct {
	Findings []analyze.Finding // the pinned first, and none that is dismissed

	pinned, dismissed int
}

// Choose lifts a pinned symptom out from under its cause, and lets the others of a dismissed cause go with it.
// findings are as analyze lists them, and choices may be nil.
func Choose(findings []analyze.Finding, choices func(analyze.Finding) Choice) (c Chosen) {
	if choices == nil {
		return Chosen{Findings: findings}
	}
	gone := map[string]bool{}
	for _, f := range findings { // a cause comes before its symptoms
		switch choice := choices(f); {
		case choice == Pinned:
			f.CausedBy = ""
			c.Findings = slices.Insert(c.Findings, c.pinned, f)
			c.pinned++
		case choice == Dismissed || gone[f.CausedBy]:
			gone[f.ID] = true
			c.dismissed++
		default:
			c.Findings = append(c.Findings, f)
		}
	}
	return c
}

// Summary is analyze.Summary, but does not pass off a dismissal as health.
func (c Chosen) Summary() string {
	isAlarm := func(f analyze.Finding) bool { return f.Impact != analyze.Context }
	if c.dismissed > 0 && !slices.ContainsFunc(c.Findings, isAlarm) {
		return "No finding needs attention but those that were dismissed."
	}
	return analyze.Summary(c.Findings)
}
