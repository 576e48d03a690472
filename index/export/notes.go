package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
)

// caseNotes is a Markdown document being written. Whatever comes from a bundle goes in through prose, code or block.
// The user's own words come first: the summary, and the marks as a timeline.
type caseNotes struct {
	*worker
	strings.Builder
}

func (j *job) writeNotes(ctx context.Context, w io.Writer) error {
	rules := j.Rules
	if rules == nil {
		var err error
		if rules, err = analyze.LoadRules(); err != nil {
			return err
		}
	}
	found, err := rules.Findings(ctx, j.selected)
	if err != nil {
		return err
	}
	status, err := analyze.StatusOf(ctx, j.ix)
	if err != nil {
		return err
	}
	c := choose(found, j.Choices)
	n := &caseNotes{worker: j.newWorker(func() {})}
	n.summary(c)
	n.timeline()
	n.state(status)
	n.findings(c)
	n.coverage(status.Gaps)
	n.caveats()
	j.written = j.selected.Len()
	_, err = io.WriteString(w, strings.TrimRight(n.String(), "\n")+"\n")
	return err
}

func (n *caseNotes) summary(c shortlist) {
	names := make([]string, len(n.View.Paths))
	for i, path := range n.View.Paths {
		if names[i] = filepath.Base(realPath(path)); path == "-" {
			names[i] = "standard input"
		}
	}
	fmt.Fprintf(n, "# Case notes: %s\n\n## Summary\n\n", n.prose(strings.Join(names, ", ")))
	if strings.TrimSpace(n.Summary) != "" {
		n.paragraphs("", n.Summary)
	} else {
		n.paragraphs("By braid's rules: ", c.summary())
	}
	if n.redaction != nil {
		n.WriteString("Addresses, names and secrets are replaced by stand-ins, in the commands too.\n\n")
	}
}

// paragraphs makes one of each line of a text, which is redacted whole.
func (n *caseNotes) paragraphs(lead, text string) {
	for line := range strings.Lines(n.redacted(text)) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintf(n, "%s%s\n\n", lead, escapeMarkdown(line))
		}
	}
}

func (n *caseNotes) timeline() {
	const markedLines, markedWidth = 200, 4000
	marks := slices.SortedStableFunc(slices.Values(n.Marks), func(a, b Mark) int { return cmp.Compare(a.Row, b.Row) })
	if len(marks) > 0 {
		n.WriteString("## Timeline\n\n")
	}
	var previous time.Time
	for _, mark := range marks {
		h := n.ix.Header(mark.Row)
		when := span(h.Time, h.Time)
		if !previous.IsZero() && !h.Time.IsZero() {
			when += fmt.Sprintf(" (+%s)", roughly(h.Time.Sub(previous)))
		}
		previous = h.Time
		fmt.Fprintf(n, "### %s\n\n", strings.Join(slices.DeleteFunc([]string{when, escapeMarkdown(n.nodeName(h.Node)), n.prose(h.Component)}, isEmpty), ", "))
		n.paragraphs("Note: ", mark.Note)
		n.block("text", n.excerpt(mark.Row, markedLines, markedWidth)...)
		query := model.Term(model.KeySource, h.Source)
		if !h.Time.IsZero() {
			query = model.And(query, model.Term(model.KeySince, h.Time.Format(time.RFC3339Nano)),
				model.Term(model.KeyUntil, h.Time.Add(time.Nanosecond).Format(time.RFC3339Nano)))
		}
		n.command(query)
	}
}

func isEmpty(text string) bool { return text == "" }

func roughly(d time.Duration) time.Duration {
	if d < 10*time.Second {
		return d.Round(time.Millisecond)
	}
	return d.Round(time.Second)
}

func (n *caseNotes) coverage(gaps []analyze.Gap) {
	fmt.Fprintf(n, "## Coverage\n\n%s, %s.", figure.Plural(n.ix.Len(), "record"), span(n.ix.All().Span()))
	if n.selected.Len() < n.ix.Len() {
		fmt.Fprintf(n, " These notes cover %s of them", figure.Count(n.selected.Len()))
		if !n.View.Query.IsEmpty() {
			fmt.Fprintf(n, ", selected by %s", n.code(n.View.Query.String()))
		}
		n.WriteString(".")
	}
	n.WriteString("\n\n")
	n.command(n.View.Query)
	n.WriteString("| Node | First (UTC) | Last (UTC) | Records | Warnings | Errors |\n|---|---|---|--:|--:|--:|\n")
	for _, g := range n.selected.Groups(index.ByNode) {
		fmt.Fprintf(n, "| %s | %s | %s | %s | %s | %s |\n", cmp.Or(n.prose(g.Name), "(no node)"), stamp(g.First), stamp(g.Last),
			figure.Count(g.Records), figure.Count(g.Severities[model.Warning]), figure.Count(g.Severities[model.Error]+g.Severities[model.Fatal]))
	}
	if len(gaps) > 0 {
		n.WriteString("\nThe bundle does not cover:\n\n")
	}
	for _, gap := range gaps {
		fmt.Fprintf(n, "- %s: %s\n", n.prose(gap.What), n.prose(gap.Reason))
	}
	n.WriteString("\n")
}

func (n *caseNotes) caveats() {
	warnings := n.ix.Warnings()
	if len(warnings) > 0 {
		n.WriteString("## Warnings from reading the bundle\n\n")
	}
	for _, warning := range warnings {
		fmt.Fprintf(n, "- %s\n", n.prose(warning))
	}
}
