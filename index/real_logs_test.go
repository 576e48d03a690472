package index

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"braid/model"
)

// realLog returns the path of a log that is not part of the project, and skips the test where it is absent.
func realLog(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "shared", "logs", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the real logs are not beside this checkout: %v", err)
	}
	return path
}

func declared(sel *Selection) string {
	return fmt.Sprint(sel.Groups(ByNothing)[0].Severities[model.Debug:])
}

func TestRealTextLogs(t *testing.T) {
	want := map[string]string{
		"kubelet-three-masters.txt": "[0 33031 1314 2343 0]", "kube-controller-manager.txt": "[0 297 1 6 0]",
		"karpenter-issue.txt": "[53 22 0 24 0]", "virtual-kubelet-issue.txt": "[0 73 42 18 0]", "prow-build-flattened.txt": "[0 1613 61 203 0]",
	}
	var paths []string
	for name := range want {
		paths = append(paths, realLog(t, name))
	}
	together := openPaths(t, Options{}, paths...)
	for name, counts := range want {
		if got := declared(query(t, together, "source:"+name)); got != counts {
			t.Errorf("%s: got %s, want %s", name, got, counts)
		}
	}
}

func TestRealKubeletLog(t *testing.T) {
	path := realLog(t, "kubelet-three-masters.txt")
	ix := openPaths(t, Options{pieceSize: 1 << 20}, path)
	identified := slices.DeleteFunc(slices.Clone(ix.Pods()), func(p model.Pod) bool { return p.UID == "" })
	first, _ := ix.All().Span()
	if got := fmt.Sprint(ix.Len(), len(identified), query(t, ix, "uid:5268b2f2").Len(), first.Year()); got != "36712 641 203 2025" {
		t.Errorf("records, pods, one pod's records, year: %s", got)
	}

	flat, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	perNode := files{}
	starts := regexp.MustCompile(`Oct 11 [\d:.]{15} (master-\d) `).FindAllSubmatchIndex(flat, -1)
	texts := map[string]*strings.Builder{"master-0": {}, "master-1": {}, "master-2": {}}
	for i, at := range starts {
		end := len(flat)
		if i+1 < len(starts) {
			end = starts[i+1][0] - 1
		}
		fmt.Fprintf(texts[string(flat[at[2]:at[3]])], "%s\n", flat[at[0]:end])
	}
	for node, text := range texts {
		perNode[node+".log"] = text.String()
	}
	placeless := func(ix *Index) []model.Record {
		records := recordsOf(t, ix.All())
		for i := range records {
			records[i].Source, records[i].Line, records[i].Offset = "", 0, 0
		}
		slices.SortStableFunc(records, func(a, b model.Record) int { return cmp.Compare(a.Node, b.Node) })
		return records
	}
	if !reflect.DeepEqual(placeless(ix), placeless(perNode.open(t))) {
		t.Error("a file for each master gives other records")
	}
}

func TestRealMustGather(t *testing.T) {
	ix := openPaths(t, Options{}, realLog(t, "must-gather-ocp418.tar.gz"))
	if got := declared(query(t, ix, "component:kubelet")); got != "[0 44034 4752 9576 0]" {
		t.Errorf("kubelet: %s", got)
	}
	for text, want := range map[string]int{
		"component:events": 9251, "source:pods sev:fatal": 122, `source:pods (node:"" OR -uid:*)`: 0,
		"container:etcd source:pods sev:warning node:master-2":                                                             120,
		"(uid:3ea77357 -uid:7d3f6569) OR (uid:7d3f6569 -uid:3ea77357) OR (7d3f6569a92b76ade9be72f5a58545e7 -uid:3ea77357)": 0,
	} {
		if got := query(t, ix, text).Len(); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}
