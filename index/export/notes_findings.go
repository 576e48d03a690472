package export

import (
	"fmt"
	"slices"
	"strings"

	"braid/index/analyze"
	"braid/model/figure"
)

// Case notes are pasted into tickets, which have limits of their own.
const (
	findingsInFull = 10 // unless the user has pinned some; the rest get a line each
	findingsListed = 40
	namesListed    = 6
	evidenceLines  = 6 // of one record
	evidenceWidth  = 500
)

func (n *caseNotes) findings(c shortlist) {
	n.WriteString("## Findings\n\n")
	causes := slices.DeleteFunc(slices.Clone(c.findings), func(f analyze.Finding) bool { return f.CausedBy != "" })
	inFull, others := c.pinned, "Other findings"
	if c.pinned == 0 {
		for others = "Lesser findings"; inFull < min(len(causes), findingsInFull) && causes[inFull].Impact != analyze.Context; {
			inFull++
		}
	}
	if len(causes)+c.dismissed == 0 {
		n.WriteString("No rule found anything.\n\n")
	}
	for i, f := range causes[:inFull] {
		n.finding(i+1, f, c.findings)
	}
	if len(causes) > inFull {
		fmt.Fprintf(n, "### %s\n\n", others)
		for i := inFull; i < min(len(causes), max(inFull, findingsListed)); i++ {
			f := causes[i]
			fmt.Fprintf(n, "%d. %s (%s%s)\n", i+1, n.prose(f.Title), span(f.First, f.Last), recovery(f))
		}
		n.WriteString("\n")
	}
	if c.dismissed > 0 {
		fmt.Fprintf(n, "Left out as dismissed: %s. ", figure.Plural(c.dismissed, "finding"))
	}
	if len(causes) > inFull || c.dismissed > 0 {
		n.WriteString("To list them all:\n\n")
		n.command(n.View.Query, "findings")
	}
}

func (n *caseNotes) finding(number int, f analyze.Finding, all []analyze.Finding) {
	fmt.Fprintf(n, "### %d. %s\n\n- When: %s%s\n", number, n.prose(f.Title), span(f.First, f.Last), recovery(f))
	if f.Cause != "" && !strings.Contains(f.Title, f.Cause) {
		fmt.Fprintf(n, "- Cause: %s\n", n.prose(f.Cause))
	}
	n.list("Nodes", f.Nodes)
	n.list("Pods", f.Pods)
	symptoms := analyze.Symptoms(all, f.ID)
	for _, symptom := range symptoms[:min(len(symptoms), namesListed)] {
		fmt.Fprintf(n, "- It explains: %s\n", n.prose(symptom.Title))
	}
	if more := len(symptoms) - namesListed; more > 0 {
		fmt.Fprintf(n, "- It explains %s\n", figure.Plural(more, "more finding"))
	}
	if f.Advice != "" {
		fmt.Fprintf(n, "- Next: %s\n", n.prose(strings.Join(strings.Fields(f.Advice), " ")))
	}
	fmt.Fprintf(n, "\nEvidence, %d of %s:\n\n", len(f.Evidence), figure.Count(f.Records))
	var lines []string
	for _, row := range f.Evidence {
		lines = append(lines, n.excerpt(row, evidenceLines, evidenceWidth)...)
	}
	n.block("text", lines...)
	n.command(f.Query)
}

func (n *caseNotes) list(label string, names []string) {
	if len(names) == 0 {
		return
	}
	var shown []string
	for _, name := range names[:min(len(names), namesListed)] {
		shown = append(shown, n.code(name))
	}
	if len(names) > namesListed {
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-namesListed))
	}
	fmt.Fprintf(n, "- %s: %s\n", label, strings.Join(shown, ", "))
}

func recovery(f analyze.Finding) string {
	switch f.Recovery {
	case analyze.Recovered:
		return "; recovered at " + stamp(f.RecoveredAt)
	case analyze.NotRecovered:
		return "; **not recovered**"
	}
	return ""
}
