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
		{"cannot read the list: EOF", -5, "cannot read the list: EOF"},
	} {
		if got := unwrap(c.cause, c.room); got != c.want {
			t.Errorf("%q in %d gives %q", c.cause, c.room, got)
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
