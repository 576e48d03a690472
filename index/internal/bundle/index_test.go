package bundle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"braid/index"
	"braid/index/internal/bundle"
)

func open(t *testing.T, paths ...string) *index.Index {
	t.Helper()
	ix, err := index.Open(t.Context(), paths, index.Options{SpoolDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

// records gives each record as "time node pod component: message (source:line)".
func records(t *testing.T, ix *index.Index) (all []string) {
	t.Helper()
	for row := range ix.All().Rows() {
		r, err := ix.Record(row)
		if err != nil {
			t.Fatal(err)
		}
		when := "undated"
		if !r.Time.IsZero() {
			when = r.Time.UTC().Format("2006-01-02T15:04:05")
		}
		text := fmt.Sprintf("%s %s %s %s: %s (%s:%d)", when, r.Node, r.Pod, r.Component, r.Message, r.Source, r.Line)
		all = append(all, strings.Join(strings.Fields(text), " "))
	}
	return all
}

func wantRecords(t *testing.T, ix *index.Index, want ...string) {
	t.Helper()
	if got := records(t, ix); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func logLine(second int, message string) string {
	return fmt.Sprintf("2024-05-14T10:00:%02dZ I0514 10:00:%02[1]d.000000 1 a.go:1] %s\n", second, message)
}

func TestOpenCompressedFiles(t *testing.T) {
	ix := open(t, bundle.Folder(t,
		"a.log.gz", bundle.Zstded(t, logLine(2, "zstd")), "b", bundle.XZed(t, logLine(3, "xz")), "c.log.bz2", bundle.Bzipped(t),
		"d.log", bundle.Gzipped(t, logLine(4, "one"))+bundle.Gzipped(t, logLine(6, "two")), "e.log.gz", logLine(5, "plain"),
		"empty.log.gz", bundle.Gzipped(t, ""), "zero.log.gz", ""))
	wantRecords(t, ix,
		"2024-05-14T10:00:01 c: something happened (c.log.bz2:1)", "2024-05-14T10:00:02 a: zstd (a.log.gz:1)",
		"2024-05-14T10:00:03 b: xz (b:1)", "2024-05-14T10:00:04 d: one (d.log:1)",
		"2024-05-14T10:00:05 e: plain (e.log.gz:1)", "2024-05-14T10:00:06 d: two (d.log:2)")
	if ix.Partial() {
		t.Errorf("warnings: %q", ix.Warnings())
	}
}

func TestOpenDamagedFiles(t *testing.T) {
	whole := bundle.Gzipped(t, logLine(1, "kept"))
	ix := open(t, bundle.Folder(t, "cut.log.gz", whole[:len(whole)-6], "garbled.log.gz", whole[:10]+"\xff\xff", "ok.log", logLine(2, "sound")))
	wantRecords(t, ix, "2024-05-14T10:00:01 cut: kept (cut.log.gz:1)", "2024-05-14T10:00:02 ok: sound (ok.log:1)")
	if w := ix.Warnings(); !ix.Partial() || len(w) != 2 || !strings.HasPrefix(w[0], "cut.log.gz: ") || !strings.HasPrefix(w[1], "garbled.log.gz: ") {
		t.Errorf("warnings: %q", w)
	}
}

func TestOpenArchiveWhoseFactsComeLast(t *testing.T) {
	const pod = "mg/namespaces/shop/pods/cart-0/"
	archive := bundle.Gzipped(t, bundle.Tarred(t,
		"mg/extra/inner.tar.gz", bundle.Gzipped(t, bundle.Tarred(t, "deep.log", "I0301 10:00:01.000000 1 a.go:1] nested\n")),
		pod+"app/app/logs/current.log", "I0301 10:00:02.000000 1 a.go:1] serving\n",
		pod+"cart-0.yaml", "apiVersion: v1\nkind: Pod\nmetadata:\n  name: cart-0\n  namespace: shop\nspec:\n  nodeName: n1\n",
		"mg/timestamp", "2021-03-01 12:00:00.5 +0000 UTC m=+0.1\n"))
	wantRecords(t, open(t, bundle.Folder(t, "mg.tar", archive)+"/mg.tar"),
		"2021-03-01T10:00:01 deep: nested (mg/extra/inner.tar.gz/deep.log:1)",
		"2021-03-01T10:00:02 n1 cart-0 app: serving ("+pod+"app/app/logs/current.log:1)")
}

func TestOpenOddText(t *testing.T) {
	wide, err := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(logLine(1, "café 節点"))
	if err != nil {
		t.Fatal(err)
	}
	wantRecords(t, open(t, bundle.Folder(t, "wide.log", wide, "hole.log", strings.Repeat("\x00", 50_000)+logLine(2, "after"), "never.log", "no stamp\n")),
		"2024-05-14T10:00:01 wide: café 節点 (wide.log:1)", "2024-05-14T10:00:02 hole: after (hole.log:1)", "undated never: no stamp (never.log:1)")
}

func TestOpenLayouts(t *testing.T) {
	for layout, want := range map[string]string{
		"cluster-info": "2024-05-14T10:00:02 compute-b cart-0 app: serving (folder/shop/cart-0/logs.txt:4)",
		"harvester":    "2024-05-14T10:00:01 host-a cart-0 app: serving",
		"installer":    "2024-05-14T10:00:02 boot-a bootstrap-kube-apiserver-boot-a kube-apiserver: serving",
		"kind":         "2024-05-14T10:00:03 dev-control-plane cart-0 app: serving",
		"must-gather":  "2024-05-14T10:00:02 win-b kubelet: started",
		"plain":        "2024-05-14T10:00:02 master-0 kubelet: syncing",
		"prow":         "2024-05-14T10:00:07 compute-b cart-0 events: Started",
		"rancher":      "2024-05-14T16:00:05 cp-a rke2: started",
		"sosreport":    "2024-05-14T10:00:05 cp-a kubelet: syncing",
		"talos":        "2024-05-14T10:00:10 cp-a etcd: elected",
		"troubleshoot": "2024-05-14T10:00:02 compute-b cart-0 app: exiting",
		"var-log":      "2024-05-14T10:00:03 agent-x2 agent: rotated",
	} {
		t.Run(layout, func(t *testing.T) {
			dir, archive := bundle.Fixture(t, layout)
			all := records(t, open(t, dir))
			wantRecords(t, open(t, archive), all...)
			// Once, although some of these were collected twice.
			if got := strings.Count(strings.Join(all, "\n"), want); got != 1 {
				t.Errorf("%q is %d times in\n%s", want, got, strings.Join(all, "\n"))
			}
		})
	}
}
