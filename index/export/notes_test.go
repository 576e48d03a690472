package export

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"braid/index/analyze"
)

func TestCaseNotesLeadWithTheUsersWork(t *testing.T) {
	ix, rules := openDemo(t), builtInRules(t)
	found, err := rules.Findings(t.Context(), ix.All())
	check(t, err)
	withRule := func(prefix string) analyze.Finding {
		return found[slices.IndexFunc(found, func(f analyze.Finding) bool { return strings.HasPrefix(f.Title, prefix) })]
	}
	disk, crash := withRule("etcd on master-2"), withRule("price-sync")
	choices := map[string]Choice{disk.ID: Pinned, crash.ID: Dismissed}
	notes := written(t, ix.All(), Options{
		Format: "markdown", Rules: rules, Summary: "The disk stalled.\n# Replace <it>.",
		Marks:   []Mark{{disk.Evidence[1], "spreads"}, {disk.Evidence[0], "starts"}},
		Choices: func(f analyze.Finding) Choice { return choices[f.ID] },
	})
	order := regexp.MustCompile(`(?s)^# Case notes: \n\n## Summary\n\nThe disk stalled.\n\n\\# Replace &lt;it&gt;.\n\n## Timeline\n\n` +
		`### 2026-03-17 09:41:07 UTC, master-2, etcd\n\nNote: starts\n.*### [^\n]* UTC \(\+[\d.]+m?s\), [^\n]*\n\nNote: spreads\n` +
		`.*## The cluster's state\n\n\*\*(Degraded|Healthy).*## Findings\n\n### 1. etcd on master-2.*- It explains: .*### Other findings\n` +
		`.*Left out as dismissed: \d+ finding.*## Coverage`)
	if !order.MatchString(notes) {
		t.Errorf("the notes are not in order:\n%s", notes)
	}
	if _, findings, _ := strings.Cut(notes, "## Findings"); strings.Contains(findings, "price-sync") {
		t.Errorf("a dismissed finding or its symptom is listed:\n%s", findings)
	}
}

func TestChoose(t *testing.T) {
	alarm := func(id, cause string) analyze.Finding {
		return analyze.Finding{ID: id, Title: id, CausedBy: cause, Impact: analyze.Workload}
	}
	findings := []analyze.Finding{alarm("a", ""), alarm("b", ""), alarm("a1", "a"), alarm("a2", "a"), alarm("a11", "a1")}
	for want, choices := range map[string]map[string]Choice{
		"a b a1<a a2<a a11<a1": {},
		"b a a1<a a2<a a11<a1": {"b": Pinned},
		"b":                    {"a": Dismissed},
		"a1 b a11<a1":          {"a": Dismissed, "a1": Pinned},
		"":                     {"a": Dismissed, "b": Dismissed},
	} {
		var got []string
		kept, summary := Choose(findings, func(f analyze.Finding) Choice { return choices[f.ID] })
		for _, f := range kept {
			got = append(got, strings.TrimSuffix(f.ID+"<"+f.CausedBy, "<"))
		}
		if strings.Join(got, " ") != want || (want == "") != strings.Contains(summary, "dismissed") {
			t.Errorf("%v: %q, want %q; summary %q", choices, got, want, summary)
		}
	}
}
