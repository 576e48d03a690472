package analyze

import (
	"slices"
	"strings"
	"testing"
	"time"

	"braid/model"
)

// The only API server stops twice. Each time a client is refused, and the first time a leader loses its lease.
const twoOutages = `
	0s..30m/1m n2 kubelet I kubelet] "Idle"
	1m..21m/20m n1 kube-apiserver W lease] Resetting endpoints for master service "kubernetes" to []
	61s..3m/10s n2 kubelet E reflector] Get "https://192.0.2.1:6443/api/v1/nodes": dial tcp 192.0.2.1:6443: connect: connection refused
	1261s..23m/10s n2 kubelet E reflector] Get "https://192.0.2.1:6443/api/v1/nodes": dial tcp 192.0.2.1:6443: connect: connection refused
	2m n2 keeper E leaderelection] failed to renew lease shop/keeper: timed out waiting for the condition`

func TestSymptomsFoldUnderTheirCause(t *testing.T) {
	rules := must(LoadRules())
	findings := findingsOf(t, rules, openScript(t, rules, twoOutages).All())
	cause, outage := findings[0], among(t, findings, "api-unreachable", "")
	if cause.Rule != "api-servers-gone" || cause.CausedBy != "" || outage.CausedBy != cause.ID || among(t, findings, "leader-lost", "").CausedBy != outage.ID {
		t.Fatal(summarize(findings))
	}
	if len(cause.Episodes) != 2 || len(outage.Episodes) != 2 || sinceStart(outage.Episodes[1].First) != 1261*time.Second {
		t.Errorf("episodes: %v and %v", cause.Episodes, outage.Episodes)
	}
	if symptoms := Symptoms(findings, cause.ID); len(symptoms) != 1 || symptoms[0].ID != outage.ID {
		t.Errorf("symptoms:\n%s", summarize(symptoms))
	}
	summary := Summary(findings)
	for _, words := range []string{cause.Title, "2 episodes", "was over by 2031-05-06 12:22:51", "explains 2 other findings"} {
		if !strings.Contains(summary, words) {
			t.Errorf("%q is not in: %s", words, summary)
		}
	}
}

func TestAFilterKeepsIDsAndInventsNoRecovery(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, twoOutages)
	whole := among(t, findingsOf(t, rules, ix.All()), "api-unreachable", "")
	findings := findingsOf(t, rules, selectText(t, ix, "node:n2 until:12:01:40"))
	part := among(t, findings, "api-unreachable", "")
	if part.ID != whole.ID || part.Records != 4 || part.Recovery != Recovered || sinceStart(part.RecoveredAt) != 171*time.Second {
		t.Errorf("%+v", part)
	}
	if part.CausedBy != "" || len(findings) != 1 {
		t.Errorf("the cause is outside the filter:\n%s", summarize(findings))
	}
}

func TestTheTermSelectsTheEvidence(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, twoOutages)
	for _, f := range findingsOf(t, rules, ix.All()) {
		byID, byQuery := selectText(t, ix, f.Term().String()), must(ix.Select(t.Context(), f.Query))
		if !slices.Equal(slices.Collect(byID.Rows()), slices.Collect(byQuery.Rows())) {
			t.Errorf("%s selects %d records, and its query %d", f.Term(), byID.Len(), byQuery.Len())
		}
	}
	if none := must(ix.Select(t.Context(), model.Term(model.KeyFinding, "000000"))); none.Len() > 0 || len(none.Warnings()) != 1 {
		t.Errorf("an unknown ID selects %d records, with %q", none.Len(), none.Warnings())
	}
}

func TestAdviceFitsTheCase(t *testing.T) {
	rules := must(LoadRules())
	const exit = `0s n1 kubelet I generic] "Generic (PLEG): container finished" podID="@a" containerID="#a" exitCode=`
	for script, want := range map[string]string{
		exit + "1":   "log was not collected",
		exit + "137": "kernel's log",
		twoOutages + "\n 29m n1 etcd I server] ready to serve": "etcd do not cover this: they begin at 2031-05-06 12:29:00",
	} {
		var advice string
		for _, f := range findingsOf(t, rules, openScript(t, rules, script).All()) {
			advice += f.Advice
		}
		if !strings.Contains(advice, want) || strings.Contains(advice, "137") && !strings.Contains(script, "137") {
			t.Errorf("%q is not in: %s", want, advice)
		}
	}
}
