package ui

// These tests hold that what a small screen cuts can still be read, and that what it keeps is the point.

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"braid/ui/internal/paint"
)

// words is the text with its lines joined, to find what is wrapped.
func (d *driver) words() string { return strings.Join(strings.Fields(d.text()), " ") }

func TestASmallScreenAbridgesProseUntilAsked(t *testing.T) {
	d := open(t, demoBundle(t, 1)).resize(80, 24).keys("0").sees("etcd       3 members", "unhealthy object", "z in full")
	summary, first := d.s.Diagnosis.Summary, d.s.Diagnosis.Alarms[0]
	ending := summary[strings.LastIndexByte(summary[:len(summary)-30], ' '):]
	if strings.Contains(d.words(), ending) || !strings.Contains(d.keys("z").words(), ending) {
		t.Errorf("z does not bring %q on\n%s", ending, d.text())
	}
	d.keys("2").sees(paint.Wrap(first.Advice, 78)[0], "z shows ").lacks("1 pod: ")
	d.keys("z").sees("1 pod: ").lacks("z shows ").on(first.Title[:20])
}

func TestFindingsAreCountedAsTheVerdictCountsThem(t *testing.T) {
	d := open(t, demoBundle(t, 1))
	alarms := len(d.s.Diagnosis.Alarms)
	d.sees(fmt.Sprint(alarms, " findings")).keys("2").sees(fmt.Sprintf("─ 1 of %d findings, and ", alarms))
	if !regexp.MustCompile(`─ 1 of \d+ for context`).MatchString(d.keys(strings.Repeat("j", alarms)).text()) {
		t.Errorf("the first after the alarms is not the first of the context on\n%s", d.text())
	}
	d.keys("g", "d", "g").sees(fmt.Sprintf("─ 1 of %d finding", alarms-1)).keys("G").sees("─ 1 of 1 dismissed")
}

// podYAML is a running pod of the namespace "shop", on master-1.
func podYAML(name string) string {
	return `---
apiVersion: v1
kind: Pod
metadata:
  name: ` + name + `
  namespace: shop
  creationTimestamp: "2025-03-04T10:00:00Z"
  annotations:
    digest: ` + strings.Repeat("z", 100) + `
spec: {nodeName: lab-x7-master-1, containers: [{name: app}]}
status: {phase: Running}
`
}

func TestANarrowListOfObjectsLosesNoCell(t *testing.T) {
	long := writeBundle(t, map[string]string{"pod.yaml": podYAML("a-name-that-is-long-enough-to-crowd-out-the-other-columns")})
	d := open(t, clusterBundle(t), long).resize(80, 24).keys("6").down("Pod").keys("Enter")
	d.on("CrashLoopBackOff 7 ").sees("RESTARTS 7 (2m ago)", "NODE lab-x7-master-1")
	d.down("a-name").keys("Enter").sees("\n        zzz").lacks("\n  zzz")
}

func TestPodsSaysWhatItDoesNotList(t *testing.T) {
	more := writeBundle(t, map[string]string{"pod.yaml": podYAML("silent"),
		"e.log": kubelet("10:02:00", "lab-x7-master-1", 'I', `"Synced" pod="a/gone" podUID="44444444-dddd-4ddd-8ddd-444444444444"`)})
	d := open(t, clusterBundle(t), more).keys("4").sees("1 pod that no record names")
	_, present := d.find("shop/db")
	if _, gone := d.find("a/gone"); gone < present {
		t.Errorf("a pod without an object stands before one that has it on\n%s", d.text())
	}
	d.filter("node:master-1").lacks("no record names")
}

func TestAStoryOpensWithWhyItLastEnded(t *testing.T) {
	d := open(t, demoBundle(t, 1)).resize(80, 24).keys("4").on("price-sync").keys("Enter")
	if !strings.Contains(d.words(), "panic: assignment to entry in nil map") {
		t.Errorf("the cause is not on\n%s", d.text())
	}
}

func TestLanesAreSharedByRoleWhateverTheNames(t *testing.T) {
	var log, nodes string
	for i := range 8 {
		name := fmt.Sprint("ip-10-0-1-", i)
		log += kubelet(fmt.Sprintf("10:0%d:00", i), name, 'I', "up")
		nodes += fmt.Sprintf("---\napiVersion: v1\nkind: Node\nmetadata: {name: %s, labels: {node-role.kubernetes.io/%s: \"\"}}\n", name, []string{"master", "worker"}[min(1, i/3)])
	}
	open(t, writeBundle(t, map[string]string{"n.log": log, "nodes.yaml": nodes})).resize(80, 24).sees("master ×3", "worker ×5")
}

func TestOldStateIsDatedAndTheTimelineOpensAfterIt(t *testing.T) {
	old := writeBundle(t, map[string]string{"dns.yaml": `apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions: [{type: Degraded, status: "True", reason: NoPods, lastTransitionTime: "2023-06-01T08:00:00Z"}]
`})
	d := open(t, smallBundle(t), old).on("Booting").sees("▲", "2025-03-04 UTC")
	d.keys("g").on("Degraded").keys("0").sees("since 2023-06-01 08:00:00").keys("2").on("Jun 2023 ")
}

func TestAGapsNameTakesTheRoomThatIsLeft(t *testing.T) {
	d := open(t, writeBundle(t, map[string]string{"pod.yaml": podYAML("app"), "node.yaml": "apiVersion: v1\nkind: Node\nmetadata: {name: lab-x7-master-1}\n",
		"a.log": "2025-03-04T10:00:02Z INFO up\n"})).resize(120, 24).keys("0")
	if len(d.s.Diagnosis.Status.Gaps) == 0 {
		t.Fatalf("no gap on\n%s", d.text())
	}
	for _, gap := range d.s.Diagnosis.Status.Gaps {
		d.sees(gap.What)
	}
}
