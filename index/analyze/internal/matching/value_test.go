package matching

import "testing"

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
