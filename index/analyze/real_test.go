package analyze

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/demo"
	"braid/model"
)

func openReal(t *testing.T, name string) (*Rules, *index.Index) {
	t.Helper()
	path := filepath.Join("..", "..", "..", "shared", "logs", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the real logs are not beside the repository: %v", err)
	}
	rules := must(LoadRules())
	return rules, open(t, rules, path)
}

func openDemo(t *testing.T, rules *Rules, opts demo.Options) *index.Index {
	dir := t.TempDir()
	must(demo.Write(t.Context(), dir, opts))
	return open(t, rules, dir)
}

func selectText(t *testing.T, ix *index.Index, query string) *index.Selection {
	return must(ix.Select(t.Context(), must(model.ParseQuery(query))))
}

// among returns the first finding of the rule whose title has the words.
func among(t *testing.T, findings []Finding, rule, words string) Finding {
	t.Helper()
	i := slices.IndexFunc(findings, func(f Finding) bool { return f.Rule == rule && strings.Contains(f.Title, words) })
	if i < 0 {
		t.Fatalf("no %s with %q in:\n%s", rule, words, summarize(findings))
	}
	return findings[i]
}

// checkExact fails for each finding whose query selects a record that is not among its matches.
func checkExact(t *testing.T, rules *Rules, ix *index.Index) {
	t.Helper()
	s := matching.NewSession(t.Context(), ix)
	d := must(rules.diagnose(s))
	for _, in := range d.incidents {
		f, records := describe(s.NewCursor(), d.found, in), len(matching.Distinct(append(matching.Rows(in.Matches()), in.Cause.Rows...)))
		if in.Rule.Detect == "" && (f.Impact != Context || ix.Len() < 1000) && f.Records != records {
			t.Errorf("%s: the query selects %d records, not %d", f.Title, f.Records, records)
		}
	}
}

func TestDemoIncidentIsOneStory(t *testing.T) {
	rules := must(LoadRules())
	for seed := range uint64(3) {
		findings := findingsOf(t, rules, openDemo(t, rules, demo.Options{Seed: seed}).All())
		stall := among(t, findings[:1], "etcd-slow-disk", "master-2")
		among(t, findings, RuleReboot, "All 3 nodes rebooted (after an orderly shutdown)")
		for _, rule := range []string{"api-unreachable", "etcd-leader-change", "operator-degraded", "leader-lost"} {
			if f := among(t, descendants(findings, stall.ID), rule, ""); f.Recovery != Recovered {
				t.Errorf("%s did not recover", f.Title)
			}
		}
	}
}

func TestHealthyDemoRaisesNoAlarm(t *testing.T) {
	rules := must(LoadRules())
	for seed, size := range []int64{0, 1, 20 << 20} {
		ix := openDemo(t, rules, demo.Options{Healthy: true, Seed: uint64(seed), Size: size})
		for _, f := range findingsOf(t, rules, ix.All()) {
			if f.Impact != Context {
				t.Errorf("size %d: %s", size, f.Title)
			}
		}
	}
}

func TestRealKubeletLog(t *testing.T) {
	rules, ix := openReal(t, "kubelet-three-masters.txt")
	findings := findingsOf(t, rules, ix.All())
	checkExact(t, rules, ix)
	stall := among(t, findings[:1], "api-unreachable", "etcd")
	if span := stall.First.Format(time.TimeOnly) + " " + stall.Last.Format(time.TimeOnly); stall.Records != 11 || span != "10:36:11 10:36:59" {
		t.Errorf("the stall has %d records, %s", stall.Records, span)
	}
	for _, f := range []Finding{among(t, findings[:10], "probe-failing", "router"), among(t, findings[:10], "mount-blocked", "waited 12m")} {
		if len(f.Pods) != 2 || f.Recovery != Recovered {
			t.Errorf("%+v", f)
		}
	}
	among(t, findings[:10], "node-silent", "master-0 logged nothing for 26m")
	among(t, findings, "node-late", "master-0")
	for _, f := range findings {
		if strings.Contains(f.Title, "memory") || strings.Contains(f.Title, "137") || f.Impact != Context && selectText(t, ix, "is:noise "+f.Query.String()).Len() > 0 {
			t.Errorf("false alarm: %s", f.Title)
		}
	}

	errors := selectText(t, ix, "severity:error")
	if patterns := must(rules.Patterns(t.Context(), errors, 0)); len(patterns) > 80 {
		t.Errorf("%d patterns of error", len(patterns))
	}
	if share := 100 * selectText(t, ix, "severity:error is:noise").Len() / errors.Len(); share != 68 {
		t.Errorf("%d%% of the errors are noise", share)
	}
	if noise := selectText(t, ix, `"Server rejected event" is:noise`).Len(); noise != 95 {
		t.Errorf("%d rejected events are noise", noise)
	}

	differences := must(rules.CompareNodes(t.Context(), ix.All(), SharedWindow)).Differences
	i := slices.IndexFunc(differences, func(d Difference) bool { return strings.HasPrefix(d.Template, "Failed to update lease") })
	if i < 0 || i >= 10 || !strings.HasPrefix(differences[i].Summary, "only on master-2") {
		t.Errorf("the lease failures are difference %d", i)
	}
}

func TestRealTextLogs(t *testing.T) {
	for name, point := range map[string][2]string{
		"kube-controller-manager.txt": {"leader-lost", "API server was not answering"},
		"karpenter-issue.txt":         {"quota", "vCPU quota"},
		"virtual-kubelet-issue.txt":   {"registry-auth", "no username"},
		"prow-build-flattened.txt":    {"volume-provisioning", "Cloud Provider"},
	} {
		t.Run(name, func(t *testing.T) {
			rules, ix := openReal(t, name)
			findings := findingsOf(t, rules, ix.All())
			among(t, findings[:min(len(findings), 3)], point[0], point[1])
		})
	}
}

func TestRealMustGather(t *testing.T) {
	rules, ix := openReal(t, "must-gather-ocp418-whole.tar.gz")
	findings := must(rules.Findings(t.Context(), ix.All()))
	checkEvidence(t, ix, findings[0])
	cause := among(t, findings[:1], "api-servers-gone", "master-0, was stopped 5 times")
	symptoms := descendants(findings, cause.ID)
	among(t, symptoms[:1], "api-unreachable", "connection refused")
	among(t, symptoms, "leader-lost", "API server was not answering")
	among(t, symptoms, "crash-loop", "")
	if len(cause.Episodes) != 5 {
		t.Errorf("episodes: %v", cause.Episodes)
	}
	if alarms := alarmsAmong(findings); len(alarms) > 1 {
		t.Errorf("alarms:\n%s", summarize(alarms))
	}
	if until := must(rules.Findings(t.Context(), selectText(t, ix, "until:13:17"))); among(t, descendants(until, cause.ID), "api-unreachable", "").RecoveredAt.Minute() != 34 {
		t.Errorf("a filter moved the recovery:\n%s", summarize(until))
	}
}

func alarmsAmong(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Impact == Context })
}

func TestRealBundlesWithObjects(t *testing.T) {
	for name, first := range map[string][2]string{
		"troubleshoot-bundle.tar.gz":       {"crash-loop", `unknown command "server-junk"`},
		"cluster-info-dump.json.gz":        {"ingress-without-backend", "monitoring-grafana"},
		"must-gather-ocp48-healthy.tar.xz": {},
	} {
		t.Run(name, func(t *testing.T) {
			rules, ix := openReal(t, name)
			alarms := alarmsAmong(must(rules.Findings(t.Context(), ix.All())))
			if first[0] != "" {
				checkEvidence(t, ix, among(t, alarms[:1], first[0], first[1]))
			} else if len(alarms) > 3 {
				t.Errorf("a healthy cluster has alarms:\n%s", summarize(alarms))
			}
		})
	}
}
