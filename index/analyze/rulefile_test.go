package analyze

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"braid/model"
)

var testdata = os.DirFS("testdata")

func loadText(t *testing.T, text string) (*Rules, error) {
	return LoadRules(writeFile(t, filepath.Join(t.TempDir(), "team.yaml"), text))
}

func TestBadRulesNameTheirLine(t *testing.T) {
	const finding = "version: 1\nfindings:\n  - id: x\n    title: T\n"
	const whole = finding + "    match: word\n"
	for text, want := range map[string]string{
		"":                              `1: there are no rules here`,
		"noise: []":                     `1: "version" is missing`,
		"future: 1\nversion: 2":         `2: this braid reads rules of version 1, not "2"`,
		"just a line of a log":          `1: expected lines of the form key: value`,
		"version: 1\nnoise:\n\t- id: x": `3: not valid YAML`,
		"version: 1\nfinding: []":       `2: "finding" is not a key here: use control_plane, disable, error_words, findings`,
		"version: 1\ndisable: [nope]":   `2: there is no finding or noise with the id "nope"`,
		"version: 1\nnoise:\n- {id: x, match: y}": `3: "reason" is missing`,
		finding:                                   `3: a finding needs either "match" or "detect"`,
		finding + "    match: 'colour:red'":       `5: query "colour:red", column 1: "colour" is not a field`,
		finding + "    match: /(/":                `5: query "/(/"`,
		finding + "    match: -is:noise":          `5: a rule cannot use is:noise`,
		finding + "    match: []":                 `5: a query is missing`,
		finding + "    match:":                    `5: a query is missing`,
		finding + "    detect: smoke":             `5: "smoke" cannot be detected`,
		whole + "    title: U":                    `6: "title" is given twice`,
		whole + "    gap: 5":                      `6: "5" is not a duration`,
		whole + "    count: 0":                    `6: "0" is not a whole number above 0`,
		whole + "    guess: maybe":                `6: "maybe" is neither true nor false`,
		whole + "    impact: huge":                `6: "huge" is not an impact`,
		whole + "    demote: lunch":               `6: there is no signal with the id "lunch"`,
		whole + "    follows: [lunch]":            `6: there is no finding with the id "lunch"`,
		whole + "    per: colour":                 `3: there is no value named "colour"`,
		whole + "    aside: a {colour}":           `6: there is no value named "colour"`,
		whole + "    aside: a {pod:most}":         `6: {pod:most}: after the colon`,
		whole + "    aside: a [b":                 `6: a [ is never closed`,
		whole + "    aside: {pod}":                `6: expected text; put it in single quotes`,
		whole + "    values: {v: header}":         `6: "header" is not a part of a record`,
		whole + "    values: {v: text /(/}":       `6: error parsing regexp`,
		whole + "  - {id: x, title: U, match: y}": `6: the id "x" is taken by the rule on line 3`,
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), "team.yaml:"+want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestUnreadableRules(t *testing.T) {
	huge := writeFile(t, filepath.Join(t.TempDir(), "huge.yaml"), strings.Repeat("#", 1<<20+1))
	for _, path := range []string{"missing.yaml", t.TempDir(), huge} {
		if _, err := LoadRules(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// The fixture is frozen: every later braid must read it, and find the same.
func TestTeamRulesOfVersion1(t *testing.T) {
	const script = `
		0s..2m/30s n1 billing level=warning msg="ledger locked" ledger=eu waited=4s
		1m n2 billing level=warning msg="ledger locked" ledger=eu waited=9s
		3m n1 billing level=info msg="ledger free" ledger=eu
		10m n1 billing level=info msg="nightly close begins"
		11m..12m/30s n1 billing level=warning msg="ledger locked" ledger=us waited=1s
		0s..2m/10s n1 billing level=error msg="ping failed" err="the old mainframe is gone"
		1m n1 mailer F main] out of stamps`
	const want = `ledger-locked, control-plane, evidence 6, recovered at 3m0s: Ledger eu was locked for 3m on n1 and n2, with waits of up to 9s
ledger-locked, context, evidence 3, not recovered: Ledger us was locked for 1m on n1, with waits of up to 1s (during the nightly close)
`
	fixture := string(must(fs.ReadFile(testdata, "team-v1.yaml")))
	for name, text := range map[string]string{"clean": fixture, "Windows": "\uFEFF" + strings.ReplaceAll(fixture, "\n", "\r\n")} {
		rules := must(loadText(t, text))
		ix := openScript(t, rules, script)
		if got := summarize(findingsOf(t, rules, ix.All())); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
		if noise := must(ix.Select(t.Context(), model.Term(model.KeyIs, "noise"))); noise.Len() != 13 {
			t.Errorf("%s: %d records are noise", name, noise.Len())
		}
	}
}

func TestTeamRuleReplacesABuiltInOne(t *testing.T) {
	rules := must(loadText(t, "version: 1\nfindings:\n- {id: fatal, match: 'severity:fatal', title: Ours, impact: context}"))
	got := summarize(findingsOf(t, rules, openScript(t, rules, "0s n1 mailer F main] out of stamps").All()))
	if got != "fatal, context, evidence 1, unknown: Ours\n" {
		t.Error(got)
	}
}

// FuzzRules also runs whatever loads, since a rule that passes the parser must not break the analysis.
func FuzzRules(f *testing.F) {
	f.Add(string(must(fs.ReadFile(testdata, "team-v1.yaml"))))
	f.Add("version: 1\nvalues: {pod: text, node: text, cause: []}\nsignals: {id: pod-stopping, match: '\"\"'}")
	f.Add("version: 1\nfindings: &a [{id: a, match: [-x, 'é', '\"\"'], title: '{cause:max}', follows: a, covered_by: a, ends: e}, *a]\n---\n")
	f.Add("version: 1\nfindings: {id: a, detect: silence, title: '{pod:first}', lasts: 0s}\nsteps: {id: s, match: e, text: '[{times}]'}")
	ix := openScript(f, must(LoadRules()), `
		0s..30m/1m n1 billing level=warning msg="ledger locked" ledger=eu err="a: b"
		0s..9m/1m n2 kubelet I generic] "Generic (PLEG): container finished" podID="@a" containerID="#a" exitCode=3`)
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := loadText(t, text)
		if err != nil {
			if !strings.Contains(err.Error(), ".yaml:") {
				t.Errorf("the error does not say where: %v", err)
			}
			return
		}
		// A time in a rule can fail to fit the bundle, so only a panic is a fault here.
		_, _ = rules.Findings(t.Context(), ix.All())
		_, _ = rules.Pods(t.Context(), ix.All())
		_, _ = rules.Story(t.Context(), ix, 0)
	})
}
