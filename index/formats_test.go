package index

import (
	"fmt"
	"strings"
	"testing"

	"braid/model"
)

// expectWarning checks that the only warning holds want, or that there is none.
func expectWarning(t *testing.T, ix *Index, want string) {
	t.Helper()
	if got := ix.Warnings(); len(got) > 1 || (want == "") != (len(got) == 0) || want != "" && !strings.Contains(got[0], want) {
		t.Errorf("warnings: %q, want %q", got, want)
	}
}

func TestTheZoneOfANodesKlog(t *testing.T) {
	klog := func(clock, tag string) string { return "I0514 " + clock + ".000000 1 a.go:1] " + tag }
	runtime := func(stamp string) string { return `time="2024-05-14T` + stamp + `" level=info msg=c` }
	const kubelet, containerd = "nodes/node-1/kubelet.log", "nodes/node-1/containerd.log"
	for _, c := range []struct {
		name    string
		bundle  files
		want    string // the time of the record k
		warning string
	}{
		{"from the node's runtime", files{kubelet: lines(klog("18:00:02", "k")), containerd: lines(runtime("18:00:01+08:00"))}, "10:00:02", ""},
		{"west of UTC, in a plain folder", files{"a.log": lines(klog("05:00:02", "k")), "b.log": lines(runtime("05:10:00-05:00"))}, "10:00:02", ""},
		{"from the same file", files{"a.log": lines(runtime("15:30:01+05:30"), klog("15:30:02", "k"))}, "10:00:02", ""},
		{"not from another node", files{kubelet: lines(klog("10:00:02", "k")), "nodes/node-2/containerd.log": lines(runtime("18:00:01+08:00"))}, "10:00:02", ""},
		{"a kubelet in a container", files{kubelet: lines(klog("10:00:02", "k")), containerd: lines(runtime("18:00:01+08:00"))}, "10:00:02", ""},
		{"a zone that fits worse", files{kubelet: lines(klog("08:00:02", "k")), containerd: lines(runtime("18:00:01+08:00"))}, "08:00:02", "are in +08:00"},
		{"no zone, and hours away", files{kubelet: lines(klog("18:00:02", "k")), containerd: lines(runtime("10:00:01Z"))}, "18:00:02", "stand +08:00 from"},
		{"an export in the browser's zone", files{"a.csv": "@timestamp,message\n2024-05-14 12:00:02," + klog("10:00:02", "k")}, "12:00:02", "are 2h0m0s from"},
		{"an export whose lines state theirs", files{"a.csv": "@timestamp,message\n2024-05-14 12:00:02,k\n2024-05-14 12:00:03,ts=2024-05-14T10:00:03Z msg=c"}, "10:00:02", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			ix := c.bundle.open(t)
			expect(t, query(t, ix, "/^k$/"), tagAndTime, "k 2024-05-14 "+c.want)
			expectWarning(t, ix, c.warning)
		})
	}
}

func TestTheYearOptionNamesTheLastYear(t *testing.T) {
	day := func(tag string) string { return klogOn(tag[:4], tag) }
	for name, c := range map[string]struct {
		bundle files
		want   []string
	}{
		"across New Year":          {files{"a.log": lines(day("1231"), day("0101"))}, []string{"1231 2023", "0101 2024"}},
		"two nodes in one file":    {files{"a.log": lines(day("1101"), day("0110"), day("1102"), day("0111"))}, []string{"1101 2023", "1102 2023", "0110 2024", "0111 2024"}},
		"newest first":             {files{"a.log": lines(day("0101"), day("1231"))}, []string{"1231 2023", "0101 2024"}},
		"a rotated file":           {files{"a.log": lines(day("0102")), "a.log.1": lines(day("1220"))}, []string{"1220 2023", "0102 2024"}},
		"most of one year":         {files{"a.log": lines(day("0105"), day("1120"))}, []string{"0105 2024", "1120 2024"}},
		"more than a year":         {files{"a.log": lines(day("0301"), day("0801"), day("1201"), day("0401"))}, []string{"0301 2023", "0801 2023", "1201 2023", "0401 2024"}},
		"a log that ends the year": {files{"a.log": lines(day("1230"), day("1231"))}, []string{"1230 2024", "1231 2024"}},
	} {
		t.Run(name, func(t *testing.T) {
			ix := openPaths(t, Options{Year: 2024}, c.bundle.write(t))
			expect(t, ix.All(), func(r model.Record) string { return fmt.Sprint(r.Message, " ", r.Time.Year()) }, c.want...)
		})
	}
}

func TestAYearWithoutTheLogsLeapDayIsAWarning(t *testing.T) {
	dir := files{"a.log": lines(klogOn("0229", "a"))}.write(t)
	expectWarning(t, openPaths(t, Options{Year: 2023}, dir), "February 29, which 2023 does not have")
	expectWarning(t, openPaths(t, Options{Year: 2024}, dir), "")
}

func TestWhatMayBeMisreadIsAWarning(t *testing.T) {
	const good = "2024-05-14T10:00:00Z INFO fine"
	for text, want := range map[string]string{
		lines("14 mai 10h00:01 ERROR a", "2024|05|14 10.00.02 b", "[INFO] c", "[INFO] d"):             "a.log: no time was read in 4 of its 4 records",
		lines("a note", "with no time at all", "in it"):                                               "",
		lines(`{"ts":1715680801,"level":"loud","msg":"a"}`):                                           `such as "loud", was not understood`,
		lines("2024-05-14 10:00:01 INFO a", "2024-05-14 10:00:02 FEHLER b"):                           `1 of its 2 records, such as "FEHLER"`,
		lines("2024-05-14 10:00:01 POST /a", "2024-05-14 10:00:02 HTTP done"):                         "",
		lines("05/06/2024 10:00:01 INFO a"):                                                           "were read as month, day, year",
		lines("05/06/2024 10:00:01 INFO a", "13/06/2024 10:00:01 INFO b"):                             "",
		"_raw,_time\nINFO a,2024-05-14T10:00:01Z\nINFO b,2024-05-14T10:00:02Z,more\n":                 "the record at line 3 is cut off or malformed",
		`[{"_raw":"INFO a","_time":"2024-05-14T10:00:01Z"},` + "\n" + `{"_time":1715680802,"_raw":"I`: "the record at line 2 is cut off or malformed",
	} {
		t.Run(text[:20], func(t *testing.T) { expectWarning(t, files{"a.log": text, "b.log": lines(good)}.open(t), want) })
	}
}

func TestAnEnvelopeNamesThePodThatWroteItsLine(t *testing.T) {
	ix := files{
		"all": "[pod/web-1/app] 2024-05-14T10:00:01.000000000Z " + klogOn("0514", `"a" pod="shop/other"`) + "\n",
		"search.csv": "_time,_raw,kubernetes.namespace_name,kubernetes.pod_name,kubernetes.container_name,host,zone,_serial\n" +
			"2024-05-14T10:00:02Z,b,shop,web-2,proxy,node-a,east,7\n",
		"pods.jsonl": `{"ts":"2024-05-14T10:00:03Z","msg":"c pods=[\"shop/web-3\"]"}` + "\n",
	}.open(t)
	expect(t, ix.All(), func(r model.Record) string {
		return strings.Join([]string{tag(r), r.Node, r.Namespace, r.Pod, r.Container, r.Component}, "/")
	}, "a///web-1/app/app", "b/node-a/shop/web-2/proxy/proxy", "c//shop/web-3//pods")
	expect(t, query(t, ix, "field.zone:east"), tag, "b")
	expect(t, query(t, ix, "source:search.csv"), func(r model.Record) string { return fmt.Sprint(r.Fields) }, "[{zone east}]")
	if got := ix.Sources()[0].Format; got != "kubectl --prefix, timestamps, klog" {
		t.Errorf("the format is %q", got)
	}
}

func TestStampsBefore1970(t *testing.T) {
	ix := files{"a.log": lines("1969-12-31T23:59:58Z a", "0001-01-01T00:00:00Z c", "1970-01-01T00:00:00Z b")}.open(t)
	expect(t, ix.All(), tagAndTime, "a 1969-12-31 23:59:58", "c 1969-12-31 23:59:58", "b 1970-01-01 00:00:00")
}
