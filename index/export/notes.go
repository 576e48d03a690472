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
	"braid/model/termtext"
)

// Case notes are pasted into tickets, which have limits of their own.
const (
	findingsInFull = 10 // the rest get a line each
	findingsListed = 40
	namesListed    = 6
	evidenceLines  = 6 // of one record
	evidenceWidth  = 500
	markedLines    = 200
	markedWidth    = 4000
)

// caseNotes is a Markdown document being written. Whatever comes from a bundle goes in through prose, code or block.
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
	findings, err := rules.Findings(ctx, j.selected)
	if err != nil {
		return err
	}
	n := &caseNotes{worker: j.newWorker(func() {})}
	n.summary()
	n.coverage()
	n.findings(findings)
	n.marks()
	n.caveats()
	j.written = j.selected.Len()
	_, err = io.WriteString(w, n.String())
	return err
}

func (n *caseNotes) summary() {
	names := make([]string, len(n.View.Paths))
	for i, path := range n.View.Paths {
		if names[i] = filepath.Base(realPath(path)); path == "-" {
			names[i] = "standard input"
		}
	}
	fmt.Fprintf(n, "# Case notes: %s\n\n", n.prose(strings.Join(names, ", ")))
	fmt.Fprintf(n, "%s, %s.", figure.Plural(n.ix.Len(), "record"), span(n.ix.All().Span()))
	if n.selected.Len() < n.ix.Len() {
		fmt.Fprintf(n, " These notes cover %s of them", figure.Count(n.selected.Len()))
		if !n.View.Query.IsEmpty() {
			fmt.Fprintf(n, ", selected by %s", n.code(n.View.Query.String()))
		}
		n.WriteString(".")
	}
	if n.redaction != nil {
		n.WriteString(" Addresses, names and secrets are replaced by stand-ins, in the commands too.")
	}
	n.WriteString("\n\n")
	n.command(n.View.Query)
}

func (n *caseNotes) coverage() {
	n.WriteString("## Coverage\n\n| Node | First (UTC) | Last (UTC) | Records | Warnings | Errors |\n|---|---|---|--:|--:|--:|\n")
	for _, g := range n.selected.Groups(index.ByNode) {
		fmt.Fprintf(n, "| %s | %s | %s | %s | %s | %s |\n", cmp.Or(n.prose(g.Name), "(no node)"), stamp(g.First), stamp(g.Last),
			figure.Count(g.Records), figure.Count(g.Severities[model.Warning]), figure.Count(g.Severities[model.Error]+g.Severities[model.Fatal]))
	}
	n.WriteString("\n")
}

func (n *caseNotes) findings(findings []analyze.Finding) {
	n.WriteString("## Findings\n\n")
	if len(findings) == 0 {
		n.WriteString("No rule found anything.\n\n")
	}
	for i, f := range findings[:min(len(findings), findingsInFull)] {
		fmt.Fprintf(n, "### %d. %s\n\n- When: %s%s\n", i+1, n.prose(f.Title), span(f.First, f.Last), recovery(f))
		n.list("Nodes", f.Nodes)
		n.list("Pods", f.Pods)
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
	if len(findings) <= findingsInFull {
		return
	}
	n.WriteString("### Lesser findings\n\n")
	for i := findingsInFull; i < min(len(findings), findingsListed); i++ {
		f := findings[i]
		fmt.Fprintf(n, "%d. %s (%s%s)\n", i+1, n.prose(f.Title), span(f.First, f.Last), recovery(f))
	}
	fmt.Fprintf(n, "\nAll %d, each with the query for its evidence:\n\n", len(findings))
	n.command(n.View.Query, "findings")
}

func (n *caseNotes) marks() {
	marks := slices.SortedStableFunc(slices.Values(n.Marks), func(a, b Mark) int { return cmp.Compare(a.Row, b.Row) })
	if len(marks) > 0 {
		n.WriteString("## Marked records\n\n")
	}
	for i, mark := range marks {
		h := n.ix.Header(mark.Row)
		fmt.Fprintf(n, "### Mark %d\n\n", i+1)
		for line := range strings.Lines(n.redacted(mark.Note)) {
			fmt.Fprintf(n, "Note: %s\n\n", escapeMarkdown(strings.TrimSpace(line)))
		}
		n.block("text", n.excerpt(mark.Row, markedLines, markedWidth)...)
		query := model.Term(model.KeySource, h.Source)
		if !h.Time.IsZero() {
			query = model.And(query, model.Term(model.KeySince, h.Time.Format(time.RFC3339Nano)),
				model.Term(model.KeyUntil, h.Time.Add(time.Nanosecond).Format(time.RFC3339Nano)))
		}
		n.command(query)
	}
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

// excerpt is a record's place and header on one line, then the start of its message.
func (n *caseNotes) excerpt(row index.Row, mostLines, width int) []string {
	h := n.ix.Header(row)
	r, err := n.read(row)
	if err != nil {
		n.lost[h.Source]++
		return []string{"(a record of " + termtext.Clean(n.redacted(h.Source)) + " can no longer be read)"}
	}
	when := "undated"
	if !r.Time.IsZero() {
		when = string(appendStamp(nil, r.Time, 6))
	}
	header := strings.Fields(fmt.Sprintf("%s %s %s %s", when, n.nodeName(h.Node), r.Severity, r.Component))
	place := fmt.Sprintf("%s:%d", r.Source, r.Line)
	if r.Line == 1 && r.Offset > int64(len("\ufeff")) { // a log that has lost its newlines
		place += fmt.Sprintf(", byte %d", r.Offset)
	}
	lines := []string{termtext.Clean(strings.Join(header, " ") + " (" + place + ")")}
	message := strings.SplitN(r.Message, "\n", mostLines+1)
	if len(message) > mostLines {
		message[mostLines] = fmt.Sprintf("… %d more", strings.Count(message[mostLines], "\n")+1)
	}
	for _, line := range message {
		if line = termtext.CleanLines(line); termtext.Width(line) > width { // the cause of an error is at its end
			line = termtext.Truncate(line, width/2) + " " + termtext.TruncateLeft(line, width/2)
		}
		lines = append(lines, indent+line)
	}
	return lines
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

// command redacts before it quotes, so that quoting hides nothing from the redactor and the quotes stay whole.
func (n *caseNotes) command(query model.Query, words ...string) {
	n.block("sh", n.View.mapped(query, n.redacted).Command(words...))
}

func stamp(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Format(time.DateTime)
}

func span(first, last time.Time) string {
	switch from, to := stamp(first), stamp(last); {
	case first.IsZero():
		return "undated"
	case from == to:
		return from + " UTC"
	case first.Format(time.DateOnly) == last.Format(time.DateOnly):
		return from + " to " + last.Format(time.TimeOnly) + " UTC"
	default:
		return from + " to " + to + " UTC"
	}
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
