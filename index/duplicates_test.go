package index

import (
	"fmt"
	"testing"

	"braid/model"
)

func tagAndSource(r model.Record) string { return tag(r) + " " + r.Source }

func TestDuplicates(t *testing.T) {
	const klog = " kubelet[7]: I0514 10:00:01.999000 7 a.go:1] "
	for _, c := range []struct {
		name   string
		bundle files
		want   []string
	}{
		{"a shorter copy",
			files{"a.log": lines(kubelet(2, "n", "b")), "b.log": lines(kubelet(1, "n", "a"), kubelet(2, "n", "b"), kubelet(3, "n", "c"))},
			[]string{"a b.log", "b b.log", "c b.log"}},
		{"a coarser copy whose payload is from the second before",
			files{"a.log": lines("May 14 10:00:02 n"+klog+"a", "May 14 10:00:09 n x[1]: only here, and longer"), "b.log": lines("May 14 10:00:02.001000 n" + klog + "a")},
			[]string{"a b.log", "only a.log"}},
		{"a copy that knows its year and zone",
			files{"a.log": lines("May 14 10:00:02 n boot.sh[3]: a"), "b.log": "Tue 2024-05-14 10:00:02 UTC n boot.service[3]: a\n"},
			[]string{"a b.log"}},
		{"one to one",
			files{"a.log": lines("May 14 10:00:02 n x[1]: a", "May 14 10:00:02 n x[1]: a", "May 14 10:00:02 n x[1]: a"), "b.log": lines("May 14 10:00:02.100000 n x[1]: a", "May 14 10:00:02.200000 n x[1]: a")},
			[]string{"a a.log", "a b.log", "a b.log"}},
		{"two nodes, two pids, two instants",
			files{"a.log": lines("May 14 10:00:02.100000 n x[1]: a"), "b.log": lines("May 14 10:00:02.100000 m x[1]: b", "May 14 10:00:02.100000 n x[2]: a", "May 14 10:00:02.200000 n x[1]: a")},
			[]string{"a a.log", "b b.log", "a b.log", "a b.log"}},
		{"replicas that nothing tells apart",
			files{"one/app.log": lines("2024-05-14T10:00:02Z a"), "two/app.log": lines("2024-05-14T10:00:02Z a")},
			[]string{"a one/app.log", "a two/app.log"}},
		{"a runtime's file and the API's copy",
			files{
				"namespaces/s/pods/p/c/c/logs/current.log":                   "2024-05-14T10:00:02.100000000Z whole line\n",
				"namespaces/s/pods/p/c/c/logs/rotated/0.log.20240514-100003": lines("2024-05-14T10:00:02.1Z stdout P whole ", "2024-05-14T10:00:02.2Z stdout F line"),
			},
			[]string{"whole namespaces/s/pods/p/c/c/logs/current.log"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.bundle["timestamp"] = collected
			expect(t, c.bundle.open(t).All(), tagAndSource, c.want...)
		})
	}
}

func TestSourcesAccountForDuplicates(t *testing.T) {
	ix := files{
		"a.log": lines("2024-05-14T10:00:01+00:00 n x[1]: a"),
		"b.log": lines("2024-05-14T10:00:01+00:00 n x[1]: a", "2024-05-14T10:00:02+00:00 n x[1]: b", "2024-05-14T10:00:03+00:00 n x[1]: c"),
		"c.log": lines("2024-05-14T10:00:03+00:00 n x[1]: c", "2024-05-14T10:00:04+00:00 n x[1]: d"),
	}.open(t)
	for i, want := range []string{"duplicate 0 every record (1) is also in another file", "read 3 ", "read 1 1 more also in another file"} {
		if s := ix.Sources()[i]; fmt.Sprint(s.Status, " ", s.Records, " ", s.Reason) != want {
			t.Errorf("got %+v, want %s", s, want)
		}
	}
}
