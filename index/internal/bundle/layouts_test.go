package bundle

import (
	"archive/zip"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"braid/index/internal/objects"
	"braid/model"
)

var update = flag.Bool("update", false, "rewrite testdata/layouts/*.want")

const layoutFixtures = "../../../testdata/layouts/"

// fixtureFiles gives a fixture's files, and compresses those named *.gz.
func fixtureFiles(t testing.TB, fixture string) (files []file) {
	archive, err := txtar.ParseFile(fixture)
	must(t, err)
	for _, f := range archive.Files {
		text := string(f.Data)
		if strings.HasSuffix(f.Name, ".gz") {
			text = gzipped(t, text)
		}
		files = append(files, file{f.Name, text})
	}
	return files
}

// describe lists, by path, each file and whose its sources are.
func (w walked) describe() string {
	var entries []string
	for i, f := range w.Files {
		entry := f.Path + "\n"
		if f.Status != model.SourceRead || f.Reason != "" {
			entry += fmt.Sprintf("\t%s: %s\n", f.Status, f.Reason)
		}
		for _, s := range w.sources {
			if s.File == i {
				entry += "\t" + describeSource(s, w.Identities[s.ID]) + "\n"
			}
		}
		entries = append(entries, entry)
	}
	slices.Sort(entries)
	return strings.Join(entries, "") + fmt.Sprintf("%d pods; nodes %q\n", len(w.Pods), w.Nodes)
}

func describeSource(s *Source, id Identity) string {
	text := [...]string{Lines: "log", PrefixedLines: "prefixed log", Events: "events"}[s.Kind]
	add := func(key, value string, present bool) {
		if present && value != "" {
			text += " " + key + "=" + value
		}
	}
	add("component", id.Component, true)
	add("node", id.Node, true)
	add("pod", id.Namespace+"/"+id.Pod, id.Namespace+id.Pod != "")
	add("uid", id.UID[:min(len(id.UID), 8)], true)
	add("container", id.Container, true)
	add("id", shorten(id.ContainerID), true)
	add("collected", id.Collected.Format(time.RFC3339), !id.Collected.IsZero())
	add("zone", id.Zone.String(), id.Zone != nil)
	add("line", fmt.Sprint(s.Line+1), s.Offset > 0)
	if s.Kind == Events {
		for event, err := range objects.ScanEvents(s.Data) {
			add("reason", event.Reason, true)
			add("error", fmt.Sprint(err), err != nil)
		}
	}
	return text
}

// Each layout reads the same from a folder and from archives, whatever the order of their members.
func TestLayouts(t *testing.T) {
	fixtures, err := filepath.Glob(layoutFixtures + "*.txtar")
	if err != nil || len(fixtures) == 0 {
		t.Fatal("no fixtures", err)
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			files := fixtureFiles(t, fixture)
			dir, wantFile := folder(t, files...), strings.TrimSuffix(fixture, ".txtar")+".want"
			if *update {
				must(t, os.WriteFile(wantFile, []byte(walkPaths(t, dir).describe()), 0o644))
			}
			want, err := os.ReadFile(wantFile)
			must(t, err)
			reversed := slices.Clone(files)
			slices.Reverse(reversed)
			for _, path := range []string{
				dir,
				single(t, "bundle.tar", tarred(t, files...)),
				single(t, "bundle.tar.gz", gzipped(t, tarred(t, reversed...))),
				single(t, "bundle.zip", zipped(t, zip.Deflate, files...)),
			} {
				if d := diff.Diff("want", want, filepath.Base(path), []byte(walkPaths(t, path).describe())); d != nil {
					t.Errorf("%s", d)
				}
			}
		})
	}
}

func TestLayoutSeesAboveThePath(t *testing.T) {
	const log = "namespaces/shop/pods/worker-0/app/app/logs/current.log"
	dir := folder(t, file{log, line}, file{"master-0/kubelet.log", line}, file{"nodes/n1/sysinfo.log", line})
	inPod := "log component=app pod=shop/worker-0 container=app"
	for path, want := range map[string]string{
		log:                             inPod,
		"namespaces/shop":               inPod,
		"namespaces/shop/pods/worker-0": inPod,
		"master-0":                      "log component=kubelet node=master-0",
		"master-0/kubelet.log":          "log component=kubelet node=master-0",
		"nodes/n1/sysinfo.log":          "log component=sysinfo node=n1",
	} {
		w := walkPaths(t, filepath.Join(dir, path))
		if len(w.sources) != 1 {
			t.Errorf("%s: %+v", path, w.Files)
		} else if got := describeSource(w.sources[0], w.Identities[0]); got != want {
			t.Errorf("%s: %s, want %s", path, got, want)
		}
	}
}

func TestFactsComeFromTheNearestCollection(t *testing.T) {
	const pod = "namespaces/shop/pods/cart-0/"
	collection := func(prefix, name string) []file {
		return []file{
			{prefix + pod + "app/app/logs/current.log", line},
			{prefix + pod + "cart-0.yaml", "apiVersion: v1\nkind: Pod\nmetadata:\n  name: cart-0\n  namespace: shop\n  uid: " + name + "\n"},
		}
	}
	dated := folder(t, slices.Concat(collection("a/", "first"), collection("b/", "second"),
		[]file{{"timestamp", "2021-05-14 12:00:00 +0000 UTC m=+1\n"}})...)
	w := walkPaths(t, dated, folder(t, collection("", "third")...), folder(t, collection("", "")[0]))
	var got []string
	for _, id := range w.Identities {
		got = append(got, fmt.Sprint(id.Bundle, " ", id.UID, " ", id.Collected.Year()))
	}
	if want := []string{"0 first 2021", "0 second 2021", "1 third 1", "2 first 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDumpSectionsKnowTheirPlaceInTheFile(t *testing.T) {
	for _, f := range fixtureFiles(t, layoutFixtures+"cluster-info.txtar") {
		for _, s := range walkPaths(t, single(t, "dump", f.text)).sources {
			before, data := f.text[:s.Offset], string(s.Data)
			if !strings.HasPrefix(f.text[s.Offset:], data) || strings.Count(before, "\n") != s.Line || strings.Contains(data, "====") {
				t.Errorf("%s: %q is not at offset %d, after %d lines", f.name, data, s.Offset, s.Line)
			}
		}
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string]string{
		"Tue May 14 14:00:00 CEST 2024":    "+0200",
		"Sat May  4 02:00:00 PM PDT 2024":  "-0700",
		"Tue 14 May 14:00:00 BST 2024":     "+0100",
		"Tue 14 May 2024 02:00:00 PM +03":  "+0300",
		"Tue 14 May 2024 14:00:00 +0545\r": "+0545",
		"Tue May 14 14:00:00 CST 2024":     "",
	} {
		n, got := readDate(text), ""
		if n.offset != nil {
			got = modified.In(n.offset).Format("-0700")
		}
		if got != want || n.collected.Year() != 2024 {
			t.Errorf("%q: offset %q in %d, want %q", text, got, n.collected.Year(), want)
		}
	}
}

func TestZones(t *testing.T) {
	for text, want := range map[string]string{
		"Asia/Kolkata": "+0530",
		"  Local time: Tue 2024-05-14 08:00:00 EDT\n   Time zone: America/New_York (EDT, -0400)\n": "-0400",
		"Local": "", "../../etc/passwd": "", "": "",
	} {
		got := ""
		if zone := readZone([]byte(text), text); zone != nil {
			got = modified.In(zone).Format("-0700")
		}
		if got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestRealMustGather(t *testing.T) {
	const archive = "../../../../shared/logs/must-gather-ocp418.tar.gz"
	if _, err := os.Stat(archive); err != nil {
		t.Skip("the real logs are not at ../shared/logs")
	}
	w := walkPaths(t, archive)
	var events, empty int
	for _, s := range w.sources {
		if id := w.Identities[s.ID]; id.Pod != "" && (id.Node == "" || id.UID == "") || id.Collected.IsZero() {
			t.Errorf("%s: %+v", s.Path, id)
		}
		if s.Kind == Events {
			for _, err := range objects.ScanEvents(s.Data) {
				must(t, err)
				events++
			}
		}
	}
	for _, f := range w.Files {
		if f.Reason == "empty" {
			empty++
		}
	}
	got := []int{len(w.Files), empty, events, len(w.Pods), len(w.Nodes), len(w.Warnings)}
	if want := []int{2234, 1128, 9251, 314, 6, 0}; !slices.Equal(got, want) {
		t.Errorf("files, empty ones, events, pods, nodes and warnings: %d, want %d", got, want)
	}
}
