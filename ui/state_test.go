package ui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// clusterBundle is smallBundle with its objects, and a log of etcd that begins only at 10:15.
func clusterBundle(t testing.TB) string {
	dir := smallBundle(t)
	objects, err := os.ReadFile("testdata/cluster.yaml")
	if err != nil {
		t.Fatal(err)
	}
	etcd := filepath.Join(dir, "namespaces/kube-system/pods/etcd-1/etcd/etcd/logs")
	err = errors.Join(os.WriteFile(filepath.Join(dir, "cluster.yaml"), objects, 0o644), os.MkdirAll(etcd, 0o755),
		os.WriteFile(filepath.Join(etcd, "current.log"), []byte(
			`2025-03-04T10:15:00.000000000Z {"level":"info","ts":"2025-03-04T10:15:00Z","logger":"raft","msg":"a1b2 became leader at term 4"}`+"\n"+
				`2025-03-04T10:19:50.000000000Z {"level":"info","ts":"2025-03-04T10:19:50Z","msg":"saved snapshot"}`+"\n"), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// down moves the cursor down to the line that holds the text.
func (d *driver) down(text string) *driver {
	d.Helper()
	for range 60 {
		if strings.Contains(cursorLine.FindString(d.text()), text) {
			break
		}
		d.keys("j")
	}
	return d.on(text)
}

func TestTimelineGivesTheVerdict(t *testing.T) {
	open(t, clusterBundle(t)).resize(80, 24).sees("Degraded when collected · ", "finding", "0 overview")
	open(t, writeBundle(t, map[string]string{"a.log": counted(3)})).sees("\n No findings ")
}

func TestOverviewLeadsToRecordsAndBack(t *testing.T) {
	d := open(t, clusterBundle(t)).resize(200, 50).keys("0").on("Degraded when collected")
	d.sees("4.18.3", "1 of 2 Ready · not ready: master-2", "Degraded: dns", "2 Running", "Over time", "operator dns", "etcd's leader")
	d.resize(80, 24).down("Operators").keys("Enter").on("dns").keys("Esc").on("Operators")
	d.keys("O").sees("DEGRADED").on("dns").keys("Esc")
	d.down("ClusterOperator dns").keys("O").sees("kind: ClusterOperator").keys("Esc", "Enter").on("10:12:00").keys("0").filteredBy("")
	d.down("operator dns").sees("Degraded from 10:12:00 on", "/cell").keys("Enter").on("10:12:00").keys("Esc").on("operator dns")
}

func TestOverviewOfLogsAloneClaimsNoHealth(t *testing.T) {
	open(t, smallBundle(t)).keys("0").on("State unknown").lacks("Healthy", "Cluster").keys("6").sees("no Kubernetes object")
}

func TestObjects(t *testing.T) {
	d := open(t, clusterBundle(t)).resize(80, 24).keys("6").on("all that is unhealthy").keys("Enter").sees("dns", "web").lacks(" db ")
	d.keys("Esc").down("Pod").keys("Enter").sees("READY", "RESTARTS", "exited with code 3").on("CrashLoopBackOff")
	d.keys("Enter").sees("kind: Pod").lacks("managedFields").keys("/", "exitCode", "Enter").on("exitCode: 3")
	d.keys("/", "absent", "Enter").sees("does not hold absent").keys("y")
	if !strings.Contains(d.copied, "restartCount: 7") {
		t.Errorf("copied %q", d.copied)
	}
	d.keys("<").sees("StatefulSet shop/front").keys("<").sees("no owner").keys(">").on("web")
	d.keys("P").sees("Records of Pod shop/web", "Sync broke").lacks("Volume is slow").keys("Esc").sees("Owned by")
	d.keys("6", "/", "secret", "Enter", "Enter", "Enter").sees("pin").lacks("b3BlbiBzZXNhbWU", "sesame")
}

func TestARecordLeadsToItsObject(t *testing.T) {
	d := open(t, clusterBundle(t)).keys("/", "Sync broke", "Enter", "Enter").sees("Pod web · CrashLoopBackOff")
	d.keys("O").sees("kind: Pod").keys("Esc").sees("Details")
	open(t, smallBundle(t)).keys("O").sees("no object")
}

func TestPodsHaveAStatus(t *testing.T) {
	d := open(t, clusterBundle(t)).resize(80, 24).keys("4").on("shop/web").on("CrashLoopBackOff").sees("Running")
	d.keys(">").sees("kind: Pod")
}

func TestLogsThatWereNotCollectedDoNotLookQuiet(t *testing.T) {
	d := open(t, clusterBundle(t)).lacks("░").filter("component:etcd").sees("░░░░░", "not collected", "10:15:00")
	d.keys("v").sees("10:15:00–10:19:50").keys("v")
	d.filter("component:etcd severity:error").sees("not collected", "No record matches")
	d.filter("severity:error").lacks("not collected")
}

func TestOnlyNodesThatWouldHaveALogAreSaidToLackIt(t *testing.T) {
	workers := writeBundle(t, map[string]string{"w.log": kubelet("10:00:00", "lab-x7-worker-a", 'I', "up") + kubelet("10:00:00", "lab-x7-worker-b", 'I', "up")})
	d := open(t, demoBundle(t, 1), workers).resize(200, 50).sees("worker-a")
	d.filter("component:etcd").sees("\n master-0 ", "\n master-2 ").lacks("worker-a")
	d.filter("pod:price-sync-*").sees("\n master-1 ").lacks("\n master-0 ")
	d.filter("pod:openshift-kube-scheduler-master-0").keys("g", "P").sees("not collected: ", "the pod")
}

func TestEveryLineOfTheOverviewLeadsSomewhere(t *testing.T) {
	onDemoAndReal(t, "cluster-info-dump.json.gz", func(t *testing.T, bundle string, _ bool) {
		d := open(t, bundle).resize(120, 40).keys("0", "z")
		for before := ""; before != d.text(); d.keys("j") {
			before = d.text()
			if d.keys("Enter"); d.s.View.Rows.Len() == 0 || d.text() == before {
				t.Errorf("Enter shows nothing for %s", cursorLine.FindString(before))
			}
			d.keys("0").filteredBy("")
		}
	})
}
