package analyze

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"braid/index"
	"braid/model"
)

func openBundle(t *testing.T, path string) *index.Index {
	t.Helper()
	ix, err := index.Open(t.Context(), []string{path}, index.Options{SpoolDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

func statusOfReal(t *testing.T, name string) (*index.Index, *Status) {
	t.Helper()
	path := "../../../shared/logs/" + name
	if _, err := os.Stat(path); err != nil {
		t.Skip("the real logs are not at ../shared/logs")
	}
	ix := openBundle(t, path)
	s, err := StatusOf(t.Context(), ix)
	if err != nil || len(ix.Warnings()) > 0 {
		t.Fatal(err, ix.Warnings())
	}
	return ix, s
}

func outline(s *Status) string {
	text := fmt.Sprint(s.Verdict, " ", len(s.Nodes), " nodes ", len(s.Operators), " operators ", s.Pods)
	for _, p := range s.Phases {
		text += " " + p.Kind + " " + p.First.Format(time.TimeOnly) + "-" + p.Last.Format(time.TimeOnly)
	}
	for _, p := range s.Problems {
		text += " " + p.Name + ":" + p.Reason
	}
	for _, a := range s.Alerts {
		if a.State == "firing" {
			text += " " + a.Name
		}
	}
	if s.Etcd != nil {
		text += fmt.Sprintf(" etcd %d in term %d", len(s.Etcd.Members), s.Etcd.Term)
	}
	return text
}

func TestStatusOfRealBundles(t *testing.T) {
	const alerts = " AlertmanagerReceiversNotConfigured Watchdog"
	for name, want := range map[string]string{
		"must-gather-ocp418-whole.tar.gz":  "healthy 6 nodes 33 operators map[Failed:10 Pending:2 Running:223 Succeeded:79] install 12:58:39-13:36:58" + alerts + " etcd 3 in term 9",
		"must-gather-ocp48-healthy.tar.xz": "healthy 6 nodes 31 operators map[Running:183 Succeeded:56] install 09:14:59-09:45:28" + alerts + " etcd 3 in term 8",
		"troubleshoot-bundle.tar.gz":       "degraded 3 nodes 0 operators map[Running:57 Succeeded:1] velero-6996dd565b-xl44t:CrashLoopBackOff",
		"cluster-info-dump.json.gz":        "healthy 3 nodes 0 operators map[Running:6]",
	} {
		t.Run(name, func(t *testing.T) {
			if _, s := statusOfReal(t, name); outline(s) != want {
				t.Errorf(" got %s\nwant %s", outline(s), want)
			}
		})
	}
}

func writeBundle(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestCoverageTellsQuietFromNotCollected(t *testing.T) {
	logOf := func(pod, container, file string) string {
		return "namespaces/a/pods/" + pod + "/" + container + "/" + container + "/logs/" + file + ".log"
	}
	ix := openBundle(t, writeBundle(t, map[string]string{
		"timestamp":                         "2024-05-14 12:00:00 +0000 UTC\n",
		logOf("web", "web", "current"):      "2024-05-14T10:00:00Z up\n2024-05-14T12:00:00Z still up\n",
		logOf("etcd-1", "etcd", "previous"): "2024-05-14T10:00:00Z up\n2024-05-14T10:10:00Z down\n",
		logOf("etcd-1", "etcd", "current"):  "2024-05-14T11:00:00Z up, and quiet from now on\n",
		logOf("db", "db", "current"):        "Error from server: Get \"https://192.0.2.1:10250/containerLogs/a/db/db\": remote error: tls: internal error\n",
	}))
	at := func(clock string) time.Time {
		when, _ := time.Parse(time.DateTime, "2024-05-14 "+clock+":00")
		return when
	}
	for query, want := range map[string]string{
		"component:etcd severity:error": "true false true: etcd's logs lack 10:10:00 UTC to 11:00:00 UTC",
		"pod:web":                       "true true true: ",
		"pod:db":                        "false false false: instead of the log of db, the collector got: Error from server",
		"severity:error":                "names no log",
		"-component:etcd":               "names no log",
	} {
		q, _ := model.ParseQuery(query)
		c, err := CoverageOf(t.Context(), ix, q)
		got := "names no log"
		if c != nil {
			got = fmt.Sprintf("%t %t %t: %s", c.Covers("", at("10:04"), at("10:05")), c.Covers("", at("10:30"), at("10:31")), c.Covers("", at("11:50"), at("11:51")), c.Note)
		}
		if err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %q, %v; want %q", query, got, err, want)
		}
	}
	s, _ := StatusOf(t.Context(), ix)
	isEtcd := func(g Gap) bool {
		return g.What == "etcd's logs" && g.First.Equal(at("10:10")) && g.Last.Equal(at("11:00"))
	}
	isFailure := func(g Gap) bool { return g.What == logOf("db", "db", "current") && strings.Contains(g.Reason, "tls") }
	if s.Verdict != "unknown" || !slices.ContainsFunc(s.Gaps, isEtcd) || !slices.ContainsFunc(s.Gaps, isFailure) {
		t.Errorf("%s, with the gaps %+v", s.Verdict, s.Gaps)
	}
}

func TestObjectsLeadToTheirOwnersAndRecords(t *testing.T) {
	ix := openBundle(t, writeBundle(t, map[string]string{"all.yaml": `kind: List
metadata: {}
items:
- {kind: Deployment, metadata: {name: web, namespace: a}, spec: {replicas: 1}, status: {replicas: 1}}
- {kind: ReplicaSet, metadata: {name: web-1, namespace: a, ownerReferences: [{kind: Deployment, name: web}]}}
- {kind: Pod, metadata: {name: web-1-x, namespace: a, ownerReferences: [{kind: ReplicaSet, name: web-1}]}, status: {phase: Unknown}}
- {kind: Pod, metadata: {name: other, namespace: a}, status: {phase: Unknown}}
`}))
	tables, err := ListObjects(t.Context(), ix, ObjectFilter{Kinds: "deploy"})
	if err != nil {
		t.Fatal(err)
	}
	web := tables[0].Objects[0]
	pod := web.Owned()[0].Owned()[0]
	if owner, _ := pod.Owner(); pod.Name != "web-1-x" || owner.Name != "web-1" {
		t.Errorf("%s is owned by %s", pod.Name, owner.Name)
	}
	sel, _ := ix.Select(t.Context(), web.Query())
	var about []string
	for row := range sel.Rows() {
		r, _ := ix.Record(row)
		o, _ := ObjectOf(ix, &r)
		about = append(about, o.Name)
	}
	if !slices.Equal(about, []string{"web", "web-1-x"}) {
		t.Errorf("%s selects records about %q", web.Query(), about)
	}
}
