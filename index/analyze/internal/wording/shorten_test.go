package wording

import (
	"testing"
	"time"
)

func TestUnwrap(t *testing.T) {
	for _, c := range []struct {
		cause string
		room  int
		want  string
	}{
		{"sync pod: mount volume: /data is not a directory", 30, "/data is not a directory"},
		{"watch: open /etc/keys/of/the/server/named/in/the/setting/tls.crt: no such file", 32, "…/tls.crt: no such file"},
		{`ask: Get "https://metrics.example/api/v1/query": dial tcp: i/o timeout`, 40, "dial tcp: i/o timeout"},
		{"1 node had the taint {role: a b c} on it", 10, "1 node had the taint {role: a b c} on it"},
		{"failed to connect to {Addr: localhost, Name: db}. Err: dial tcp: connection refused", 30, "dial tcp: connection refused"},
		{`pod "1f0e" found, but cannot remove its dir: not a directory`, 50, "…but cannot remove its dir: not a directory"},
		{`sync: no address is ready: &v1.Endpoints{Name:"a", Namespace:"b", Subsets:nil}`, 30, "no address is ready"},
		{"cannot read the list: EOF", -5, "cannot read the list: EOF"},
	} {
		if got := unwrap(c.cause, c.room); got != c.want {
			t.Errorf("%q in %d gives %q", c.cause, c.room, got)
		}
	}
}

func TestTrimStray(t *testing.T) {
	for cause, want := range map[string]string{
		`connect: connection refused". Reconnecting...`: "connect: connection refused",
		`no route to host) after 3 tries`:               "no route to host",
		`secret "tls" not found (twice)`:                `secret "tls" not found (twice)`,
		`1) open the door`:                              "1) open the door",
		`unknown flag "--colour`:                        `unknown flag "--colour`,
	} {
		if got := trimStray(cause); got != want {
			t.Errorf("%q gives %q", cause, got)
		}
	}
}

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{
		time.Millisecond: "", 90 * time.Second: "1m30s", 10 * time.Minute: "10m", 2 * time.Hour: "2h", 150 * time.Minute: "2h30m", 100 * time.Hour: "4 days",
	} {
		if got := Duration(d); got != want {
			t.Errorf("%v is %q", d, got)
		}
	}
}

func TestCutToFit(t *testing.T) {
	lead := "The till of the shop by the station kept failing for an hour and a half: "
	for cause, want := range map[string]string{
		"the drawer will not open at all. Call the person who has the key to it":         "the drawer will not open at all",
		"the drawer did not open in time (somebody may have left a coin in its rail)":    "the drawer did not open in time",
		"cannot read /var/lib/tills/by-the-station/drawers/upper/left/coins.db":          "cannot read /var/lib/tills/by-th…eft/coins.db",
		"no answer came from the till-by-the-station-drawer-controller-manager-operator": "no answer came…",
		"the drawer would not open for the owner of the establishment or anybody else":   "the drawer would not open for the owner…",
		"the drawer would not open, however hard it was pulled: somebody has locked it":  "the drawer would not open, however hard it…",
	} {
		if got := cutToFit(lead + cause); got != lead+want {
			t.Errorf("%q gives %q", cause, got)
		}
	}
}
