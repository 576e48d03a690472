package index

import (
	"fmt"
	"strings"
	"testing"

	"braid/model"
)

const (
	crashingPod = `apiVersion: v1
kind: Pod
metadata: {name: cart-0, namespace: shop, uid: 3f0c1a52-7b1e-4c55-9d21-6a0e5b7c8d90}
spec: {nodeName: n1}
status:
  phase: Running
  containerStatuses:
  - name: web
    restartCount: 4
    state: {running: {}}
    lastState: {terminated: {reason: OOMKilled, exitCode: 137, finishedAt: "2024-05-14T10:00:09Z"}}
`
	podTable = "$ kubectl get pods -n shop\nNAME     READY   STATUS             RESTARTS   AGE\ntill-0   0/1     ImagePullBackOff   0          1h\n"
)

func stateOf(r model.Record) string {
	reason, _ := r.Field("reason")
	return fmt.Sprintf("%s inferred=%t %s %s %s/%s on %s at %s:%d", r.Time.Format("15:04:05"), r.TimeInferred, r.Severity, reason, r.Pod, r.Container, r.Node, r.Source, r.Line)
}

func TestStateRecordsHaveTheirObjectsPlaceAndTime(t *testing.T) {
	ix := files{"a/pods.yaml": "# saved\n---\n" + crashingPod, "b/again.yaml": crashingPod, "timestamp": "2024-05-14 11:00:00 +0000 UTC\n"}.open(t)
	expect(t, query(t, ix, "is:state component:state/Pod uid:3f0c1a52"), stateOf,
		"10:00:09 inferred=false warning OOMKilled cart-0/web on n1 at a/pods.yaml:3",
		"11:00:00 inferred=true error NotReady cart-0/web on n1 at a/pods.yaml:3")
	for row := range ix.All().Rows() {
		if found, ok := ix.Find(ix.Anchor(row)); !ok || found != row {
			t.Errorf("the anchor of row %d finds %d, %t", row, found, ok)
		}
	}
}

func TestObjectsLeaveTheFingerprintAlone(t *testing.T) {
	log := kubelet(1, "n1", "a") + "\n"
	if (files{"k.log": log}).open(t).Fingerprint() != (files{"k.log": log, "pod.yaml": crashingPod, "pods": podTable}).open(t).Fingerprint() {
		t.Error("objects changed the fingerprint, under which marks are saved")
	}
}

func TestLinesBetweenPastedObjectsStayRecords(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  password: aHVudGVyMg==\n"
	text := "2024-05-14T10:00:00Z INFO first\n" + podTable + "\nsecond\n```\n" + secret + "```\n2024-05-14T10:00:20Z INFO third\n"
	ix := files{"report.txt": text}.open(t)
	var logs string
	for _, r := range recordsOf(t, query(t, ix, "is:log")) {
		if logs += r.Raw + "\n"; !strings.HasPrefix(r.Raw, strings.Split(text, "\n")[r.Line-1]) {
			t.Errorf("%q is not at line %d", r.Raw, r.Line)
		}
	}
	if !strings.Contains(logs, "first") || !strings.Contains(logs, "second") || !strings.Contains(logs, "third") || strings.Contains(logs, "till-0") || strings.Contains(logs, "aHVud") {
		t.Errorf("the log's records are:\n%s", logs)
	}
	expect(t, query(t, ix, "is:state"), stateOf, "10:00:20 inferred=true error ImagePullBackOff till-0/ on  at report.txt:4")
}

func TestEventsKeepTheirTimeAndNode(t *testing.T) {
	const about = "involvedObject: {kind: Pod, namespace: shop, name: cart-0}, "
	ix := files{
		"all.yaml": "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(strings.TrimSpace(crashingPod), "\n", "\n  ") + "\n" +
			"- {kind: Event, " + about + `type: Warning, reason: FailedScheduling, message: full, eventTime: "2024-05-14T09:00:00Z", series: {lastObservedTime: "2024-05-14T09:30:00Z"}}` + "\n",
		"events.yaml": "{kind: List, items: [{kind: Event, " + about + `type: Normal, reason: Pulled, message: here, lastTimestamp: "2024-05-14T09:40:00Z"}]}`,
		"events.txt": "LAST SEEN   TYPE      REASON             OBJECT       MESSAGE\n" +
			"30m         Warning   FailedScheduling   pod/cart-0   full\n2m          Normal    Killing            pod/cart-0   stop\n",
		"timestamp": "2024-05-14 10:00:00 +0000 UTC\n",
	}.open(t)
	expect(t, query(t, ix, "is:event"), stateOf,
		"09:30:00 inferred=false warning FailedScheduling cart-0/ on  at all.yaml:15",
		"09:40:00 inferred=false info Pulled cart-0/ on n1 at events.yaml:1",
		"09:58:00 inferred=true info Killing cart-0/ on n1 at events.txt:3")
}

func TestOldConditionsDoNotStretchTheUsualSpan(t *testing.T) {
	var nodes string
	for i := range 5 {
		nodes += fmt.Sprintf("---\nkind: Node\nmetadata: {name: n%d}\nstatus: {conditions: [{type: Ready, status: 'True', lastTransitionTime: '2022-01-01T00:00:00Z'}]}\n", i)
	}
	ix := files{"nodes.yaml": nodes, "a.log": "2024-05-14T10:00:00Z a\n2024-05-14T10:05:00Z b\n"}.open(t)
	if first, _ := ix.All().UsualSpan(); ix.Len() != 7 || first.Year() != 2024 {
		t.Errorf("%d records from %s", ix.Len(), first)
	}
}
