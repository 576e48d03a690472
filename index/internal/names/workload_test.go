package names

import (
	"testing"

	"braid/model"
)

func TestWorkload(t *testing.T) {
	for name, want := range map[string]string{
		"cart-7d9f8b6c54-x2x9z": "cart", "agent-x2x9z": "agent", "db-12": "db", "report-29123456-x2x9z": "report",
		"etcd-n1": "etcd", "etcd-n1.example.com": "etcd", "installer-7-n1": "installer", "web-proxy": "web-proxy", "-1": "-1",
	} {
		if got := Workload(model.Pod{Name: name, Node: "n1.example.com"}); got != want {
			t.Errorf("%s is of %s", name, got)
		}
	}
}
