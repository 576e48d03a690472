package analyze

import (
	"fmt"
	"strings"
	"testing"

	"braid/index"
)

func drift(when, node, peer, drift, rtt string) string {
	return fmt.Sprintf(`%s %s etcd {"level":"warn","msg":"prober found high clock drift","remote-peer-id":%q,"clock-drift":%q,"rtt":%q}`+"\n", when, node, peer, drift, rtt)
}

const members = `0s n1 etcd {"level":"info","msg":"up","local-member-id":"a1"}
0s n2 etcd {"level":"info","msg":"up","local-member-id":"b2"}
0s n3 etcd {"level":"info","msg":"up","local-member-id":"c3"}
`

// scheduled binds six pods to a node, whose kubelet logs each so many seconds later.
func scheduled(node string, lags ...int) (script string) {
	for i := range 6 {
		at := 100 + 60*i
		script += fmt.Sprintf(`%ds n1 kube-scheduler I schedule_one] "Successfully bound pod to node" pod="shop/web-%s-%d" node=%[2]q`+"\n", at, node, i)
		script += fmt.Sprintf(`%ds %s kubelet I kubelet] "SyncLoop ADD" source="api" pods=["shop/web-%[2]s-%d"]`+"\n", at+lags[i%len(lags)], node, i)
	}
	return script
}

func TestSkews(t *testing.T) {
	rules := must(LoadRules())
	for name, c := range map[string]struct{ script, want string }{
		"two members report one":    {members + drift("1m..3m/30s", "n1", "c3", "4.5s", "2ms") + drift("1m..3m/30s", "n2", "c3", "4.5s", "2ms"), "[n3=+4.5s]"},
		"one member reports two":    {members + drift("1m..3m/30s", "n1", "b2", "3s", "2ms") + drift("1m..3m/30s", "n1", "c3", "3s", "2ms"), "[n1=-3s]"},
		"the two keys are swapped":  {members + drift("1m..3m/30s", "n1", "b2", "2ms", "3s"), "[n1=-3s]"},
		"etcd's old sentence":       {"1m..3m/30s n2 etcd the clock difference against peer c3 is too high [2.25s > 1s]", "[n2=-2.25s]"},
		"a slow network":            {members + drift("1m..3m/30s", "n1", "b2", "1.4s", "2.5s"), "[]"},
		"one stall":                 {members + drift("1m", "n1", "b2", "6s", "2ms"), "[]"},
		"effects before causes":     {scheduled("n2", -20) + scheduled("n3", 0), "[n2=+20s]"},
		"the scheduler's own clock": {scheduled("n1", 0) + scheduled("n2", -20) + scheduled("n3", -20), "[n1=-20s]"},
		"a slow API server":         {scheduled("n2", 0, 3, 9, 25), "[]"},
		"chrony":                    {"1m n1 chronyd System clock was stepped by -12.004 seconds\n1m n2 chronyd System clock was stepped by 0.2 seconds", "[n1=-12s]"},
	} {
		ix := openScript(t, rules, strings.TrimSpace(c.script))
		var shifts []index.Shift
		for _, skew := range must(Skews(t.Context(), ix)) {
			shifts = append(shifts, skew.Shift)
		}
		if fmt.Sprint(shifts) != c.want {
			t.Errorf("%s: got %v, want %s", name, shifts, c.want)
		}
		if left := must(Skews(t.Context(), must(ix.Shifted(t.Context(), shifts)))); len(left) > 0 {
			t.Errorf("%s: after the shift there is still %v", name, left)
		}
	}
}
