package matching

import (
	"testing"

	"braid/model"
)

func TestWorkload(t *testing.T) {
	for name, want := range map[string]string{
		"cart-7d9f8b6c54-x2x9z": "cart", "agent-x2x9z": "agent", "db-12": "db", "report-29123456-x2x9z": "report",
		"etcd-n1": "etcd", "etcd-n1.example.com": "etcd", "installer-7-n1": "installer", "web-proxy": "web-proxy", "-1": "-1",
	} {
		if got := workload(model.Pod{Name: name, Node: "n1.example.com"}); got != want {
			t.Errorf("%s is of %s", name, got)
		}
	}
}

func TestRootCause(t *testing.T) {
	for text, want := range map[string]string{
		"":        "",
		"refused": "refused",
		`sync: Get "https://api.example/x": dial tcp 192.0.2.1:443: i/o timeout`: "dial tcp 192.0.2.1:443: i/o timeout",
		"start: rpc error: code = Unknown desc = no such user\nstack":            "no such user",
		`[a: "b: the disk under the database is full"]`:                          "the disk under the database is full",
		": : a": ": : a",
	} {
		if got := RootCause(text); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
