package analyze_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"braid/index"
	"braid/index/analyze"
)

func TestLanes(t *testing.T) {
	event := func(clock, kind, name, reason, message string) string {
		return fmt.Sprintf(`{"apiVersion":"v1","kind":"Event","metadata":{"name":"e%[1]s"},"lastTimestamp":"2025-03-04T%[1]sZ",`+
			`"involvedObject":{"kind":%q,"name":%q},"type":"Normal","reason":%q,"message":%q}`, clock, kind, name, reason, message)
	}
	operator := func(clock, change string) string {
		return event(clock, "Deployment", "dns-operator", "OperatorStatusChanged", "Status for clusteroperator/dns changed: "+change)
	}
	raft := func(clock, node, message string) string {
		return fmt.Sprintf("2025-03-04T%s.000000+00:00 %s etcd[7]: raft.node: %s\n", clock, node, message)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"events.json": `{"apiVersion":"v1","kind":"List","items":[` + strings.Join([]string{
			event("10:00:00", "Node", "north", "NodeReady", "Node north status is now: NodeReady"),
			event("10:05:00", "Node", "north", "NodeNotReady", "Node north status is now: NodeNotReady"),
			event("10:06:00", "Pod", "web", "NodeNotReady", "Node is not ready"),
			event("10:07:00", "Node", "north", "NodeReady", "Node north status is now: NodeReady"),
			operator("10:01:00", `Degraded changed from Unknown to False ("well"),Available changed from Unknown to False ("no pod")`),
			operator("10:02:00", `Available changed from False to True ("well")`),
			operator("10:08:00", `Degraded changed from False to True ("one pod is gone")`),
			operator("10:09:00", `Degraded message changed from "one" to "two"`),
		}, ",") + "]}",
		"etcd.log": raft("10:00:00", "north", "aa elected leader bb at term 2") + raft("10:03:00", "south", "bb lost leader bb at term 3") +
			raft("10:03:01", "north", "aa elected leader aa at term 3") + raft("10:04:00", "north", "aa changed leader from aa to cc at term 4") +
			raft("10:10:00", "north", "aa elected leader cc at term 4"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ix, err := index.Open(t.Context(), []string{dir}, index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	lanes, err := analyze.Lanes(t.Context(), ix, &analyze.Status{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, lane := range lanes {
		records, err := ix.Select(t.Context(), lane.Query)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&got, "%s, from %d records:", lane.Name, records.Len())
		for _, s := range lane.Spans {
			fmt.Fprintf(&got, " %s %s-%s", s.State, s.First.Format("04"), s.Last.Format("04"))
			if s.Open {
				got.WriteString("…")
			}
		}
		got.WriteString("\n")
	}
	const want = `north, from 3 records: Ready 00-05 NotReady 05-07 Ready 07-10…
dns, from 4 records: Unavailable 01-02 Degraded 08-09…
etcd, from 5 records: south 00-03 north 03-04 member cc 04-10…
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
