package analyze

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"braid/index"
	"braid/model"
)

func findingsOf(t *testing.T, rules *Rules, sel *index.Selection) []Finding {
	t.Helper()
	findings := must(rules.Findings(t.Context(), sel))
	for _, f := range findings {
		checkEvidence(t, sel.Index(), f)
	}
	return findings
}

// checkEvidence holds for every finding of every test: its query, typed back in, selects its evidence.
func checkEvidence(t *testing.T, ix *index.Index, f Finding) {
	t.Helper()
	selected := must(ix.Select(t.Context(), must(model.ParseQuery(f.Query.String()))))
	if selected.Len() != f.Records || f.Records == 0 || len(selected.Warnings()) > 0 {
		t.Errorf("%s: %d records, not %d, %q: %s", f.Title, selected.Len(), f.Records, selected.Warnings(), f.Query)
	}
	if len(f.Evidence) == 0 || !slices.IsSorted(f.Evidence) || slices.ContainsFunc(f.Evidence, func(row index.Row) bool { return !selected.Contains(row) }) {
		t.Errorf("%s: %s does not select the rows %v", f.Title, f.Query, f.Evidence)
	}
	if strings.Contains(f.Title, "\n") || utf8.RuneCountInString(f.Title) > 120 || f.Expected != "" && f.Impact != Context || f.Last.Before(f.First) || (f.Recovery == Recovered) == f.RecoveredAt.IsZero() {
		t.Errorf("malformed finding %+v", f)
	}
}

func summarize(findings []Finding) (summary string) {
	for _, f := range findings {
		end := [...]string{"unknown", fmt.Sprint("recovered at ", sinceStart(f.RecoveredAt)), "not recovered"}[f.Recovery]
		if i := slices.IndexFunc(findings, func(other Finding) bool { return other.ID == f.CausedBy }); i >= 0 {
			end += ", caused by " + findings[i].Rule
		}
		summary += fmt.Sprintf("%s, %s, evidence %d, %s: %s\n", f.Rule, f.Impact, f.Records, end, f.Title)
	}
	return summary
}

func TestFindings(t *testing.T) {
	rules := must(LoadRules())
	wanted := "\n"
	for _, c := range readCases(t, "findings-*.txt") {
		wanted += c.want
		t.Run(c.name, func(t *testing.T) {
			ix := openScript(t, rules, c.script)
			checkExact(t, rules, ix)
			if got := summarize(findingsOf(t, rules, ix.All())); got != c.want {
				t.Errorf("got:\n%swant:\n%s", got, c.want)
			}
		})
	}
	for _, rule := range rules.set().Findings {
		if !strings.Contains(wanted, "\n"+rule.ID+",") || rule.Advice == "" {
			t.Errorf("rule %s has no case or no advice", rule.ID)
		}
	}
}

// In these cases every record is noise, for the reason of the rule named, unless it has the field "signal".
func TestNoise(t *testing.T) {
	rules := must(LoadRules())
	cases := readCases(t, "noise.txt")
	for _, rule := range rules.set().Noise {
		t.Run(rule.ID, func(t *testing.T) {
			i := slices.IndexFunc(cases, func(c scriptCase) bool { return c.name == rule.ID })
			if i < 0 {
				t.Fatal("the rule has no case")
			}
			ix := openScript(t, rules, cases[i].script)
			noise := must(ix.Select(t.Context(), must(model.ParseQuery("is:noise"))))
			for row := range ix.All().Rows() {
				record := must(ix.Record(row))
				if _, isSignal := record.Field("signal"); isSignal == noise.Contains(row) {
					t.Errorf("noise is %v for %s", isSignal, record.Message)
				}
			}
			for _, p := range must(rules.Patterns(t.Context(), noise, 0)) {
				if p.Noise != rule.Reason {
					t.Errorf("%s is noise because %q", p.Template, p.Noise)
				}
			}
		})
	}
}

func TestStories(t *testing.T) {
	rules := must(LoadRules())
	for _, c := range readCases(t, "stories.txt") {
		t.Run(c.name, func(t *testing.T) {
			ix := openScript(t, rules, c.script)
			pods := must(rules.Pods(t.Context(), ix.All()))
			if len(pods) != 1 {
				t.Fatalf("pods: %+v", pods)
			}
			got := fmt.Sprintf("%s: %d errors, %d restarts\n", pods[0].FullName(), pods[0].Errors, pods[0].Restarts)
			for _, s := range must(rules.Story(t.Context(), ix, pods[0].Number)) {
				if !ix.Header(s.Row).Time.Equal(s.Time) {
					t.Errorf("%s does not lead to its record", s.Text)
				}
				got += fmt.Sprintf("%v %s%s x%d: %s\n", sinceStart(s.Time), s.Kind, map[bool]string{true: "!"}[s.Trouble], s.Count, s.Text)
				if s.Detail != "" {
					got += "  " + s.Detail + "\n"
				}
			}
			if got != c.want {
				t.Errorf("got:\n%swant:\n%s", got, c.want)
			}
		})
	}
}

func TestPlainLogs(t *testing.T) {
	rules := must(LoadRules())
	for _, c := range [][3]string{
		{"May  6 12:00:00.000: INFO: waiting\nMay  6 12:00:09.000: FAIL: no pod became ready\n", "test-failed", "Tests failed: no pod became ready"},
		{"=== RUN   TestSync\n--- FAIL: TestSync (0.01s)\nFAIL\n", "test-failed", "Tests failed: TestSync"},
		{"May 06 12:00:00 n1 kubelet[1]: idle\n-- Reboot --\nMay 06 12:02:00 n1 kubelet[1]: idle\n", RuleReboot, "n1 rebooted"},
	} {
		path := writeFile(t, filepath.Join(t.TempDir(), "build.log"), c[0])
		among(t, findingsOf(t, rules, open(t, rules, path).All()), c[1], c[2])
	}
}

// Neither pods nor messages that never repeat may cost more than their own share.
func TestNothingInCommon(t *testing.T) {
	const records = 20000
	var log strings.Builder
	for i := range records {
		word := strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(i))
		fmt.Fprintf(&log, "May 06 12:00:00 n1 kubelet[1]: E0506 12:00:00.000000 1 a.go:1] \"no %s\" pod=\"shop/p%d\" podUID=\"%08x-1111-4222-8333-444455556666\"\n", word, i%7, i*7919%records)
	}
	rules := must(LoadRules())
	ix := open(t, rules, writeFile(t, filepath.Join(t.TempDir(), "kubelet.log"), log.String()))
	pods, patterns := must(rules.Pods(t.Context(), ix.All())), must(rules.Patterns(t.Context(), ix.All(), 20))
	if findings := findingsOf(t, rules, ix.All()); len(pods) != records || len(patterns) != records || len(findings) > 3 {
		t.Fatalf("%d pods, %d patterns and %d findings", len(pods), len(patterns), len(findings))
	}
	for i, p := range pods[1:] {
		if pods[i].Name+" "+pods[i].UID >= p.Name+" "+p.UID || ix.Pods()[p.Number].UID != p.UID {
			t.Fatalf("%+v follows %+v", p, pods[i])
		}
	}
}
