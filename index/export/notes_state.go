package export

import (
	"fmt"
	"strings"

	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
)

const (
	problemsListed = 15
	alertsListed   = 10
	messageWidth   = 300
)

func (n *caseNotes) state(s *analyze.Status) {
	fmt.Fprintf(n, "## The cluster's state\n\n**%s.** %s\n\n", strings.ToUpper(s.Verdict[:1])+s.Verdict[1:], n.prose(s.Summary))
	if s.Verdict == "unknown" {
		return
	}
	if version := figure.Join(s.Version, s.Platform); version != "" {
		fmt.Fprintf(n, "- Version: %s\n", n.prose(version))
	}
	if s.Estimated {
		fmt.Fprintf(n, "- Collected: about %s; no file states it\n", span(s.CollectedAt, s.CollectedAt))
	} else {
		fmt.Fprintf(n, "- Collected: %s\n", span(s.CollectedAt, s.CollectedAt))
	}
	for _, alert := range s.Alerts[:min(len(s.Alerts), alertsListed)] {
		fmt.Fprintf(n, "- Alert %s: %s\n", n.code(alert.Name), n.prose(figure.Join(alert.State, alert.Severity, alert.Namespace)))
	}
	if more := len(s.Alerts) - alertsListed; more > 0 {
		fmt.Fprintf(n, "- And %s\n", figure.Plural(more, "more alert"))
	}
	if len(s.Problems) > 0 {
		n.WriteString("\n| Unhealthy | Reason | Since (UTC) | Message |\n|---|---|---|---|\n")
	}
	for _, p := range s.Problems[:min(len(s.Problems), problemsListed)] {
		message := termtext.Truncate(termtext.Clean(strings.Join(strings.Fields(n.redacted(p.Message)), " ")), messageWidth)
		fmt.Fprintf(n, "| %s | %s | %s | %s |\n",
			n.prose(p.Kind+" "+strings.TrimPrefix(p.Namespace+"/"+p.Name, "/")), n.prose(p.Reason), stamp(p.Since), escapeMarkdown(message))
	}
	if more := len(s.Problems) - problemsListed; more > 0 {
		fmt.Fprintf(n, "\nAnd %s.\n", figure.Plural(more, "more unhealthy object"))
	}
	n.WriteString("\n")
	if !n.View.isDemo() { // its commands go through a slice, which has no objects
		n.command(model.Query{}, "status")
	}
}
