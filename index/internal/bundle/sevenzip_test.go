package bundle

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"braid/model"
)

// sevenZip gives an archive that 7-Zip made of node-1/{a.log,a.skip,b.log,empty.log}. copy.7z lacks a.log, and the encrypted ones have only b.log.
func sevenZip(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name + ".7z")
	must(t, err)
	return string(data)
}

func linesUpTo(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "line %d\n", i+1)
	}
	return text.String()
}

func TestSevenZip(t *testing.T) {
	for _, method := range []string{"lzma2", "lzma", "ppmd"} {
		w := walkPaths(t, folder(t, file{"nodes.bin", sevenZip(t, method)}))
		w.wantText(t, "nodes.bin/node-1/a.log", linesUpTo(3000))
		w.wantText(t, "nodes.bin/node-1/b.log", linesUpTo(20))
		w.wantFile(t, "nodes.bin/node-1/empty.log", model.SourceSkipped, isEmpty)
		if len(w.Warnings) > 0 || w.Identities[0].Node != "node-1" {
			t.Errorf("%s: warnings %q, node %q", method, w.Warnings, w.Identities[0].Node)
		}
	}
}

func TestArchivesThatCannotBeRead(t *testing.T) {
	whole, tarball := sevenZip(t, "lzma2"), gzipped(t, tarred(t, file{"a.log", numbered(5000)}))
	for _, c := range []struct{ name, data, want string }{
		{"x.7z", whole[:len(whole)-9], "x.7z: the 7z data is cut off"},
		{"x.7z", whole[:len(whole)-1] + "?", "x.7z: the 7z data is corrupt (a checksum is wrong)"},
		{"x.7z", whole[:300] + "????" + whole[304:], "x.7z/node-1/a.log: the 7z data is corrupt"},
		{"x.7z", strings.Replace(sevenZip(t, "copy"), "line 7", "lime 7", 1), "x.7z/node-1/b.log: the 7z data is corrupt (a checksum is wrong)"},
		{"x.7z", sevenZip(t, "encrypted"), "x.7z/node-1/b.log: it is encrypted"},
		{"x.7z", sevenZip(t, "encrypted-names"), "x.7z: it is encrypted"},
		{"x.7z.001", whole[:500], "x.7z.001: it is one part of a split archive: the 7z data is cut off; join the parts first: cat x.7z?* > whole-x.7z"},
		{"x.7z.002", whole[500:], "x.7z.002: it is one part of a split archive"},
		{"x.tar.gz.part-ab", tarball[900:], "join the parts first: cat x.tar.gz?* > whole-x.tar.gz"},
		{"x.z01", "PK\x07\x08" + whole, "zip -s 0 x.zip --out whole.zip"},
		{"x.zip", whole[500:], "x.zip: it is named as an archive but does not start as one"},
		{"x", "Rar!\x1a\x07\x01\x00", "x: it is a RAR archive, which braid cannot read; unpack it first"},
	} {
		w := walkPaths(t, folder(t, file{c.name, c.data}))
		if !strings.Contains(strings.Join(w.Warnings, "\n"), c.want) {
			t.Errorf("warnings are %q, want %q", w.Warnings, c.want)
		}
	}
	if w := walkPaths(t, folder(t, file{"x.tar.gz.1", tarball}, file{"app.log.1", "text\n"})); len(w.Warnings) > 0 || len(w.sources) != 2 {
		t.Errorf("a whole archive with a number gave %d sources and the warnings %q", len(w.sources), w.Warnings)
	}
}

func TestSevenZipLimits(t *testing.T) {
	for want, limits := range map[string]Limits{
		"decoder-window": {DecoderWindow: 8 << 10}, "unpacked-size": {UnpackedSize: 20_000}, "members": {Members: 2},
	} {
		b := newBundle(t, Options{Limits: limits, Exclude: []string{"a.log"}})
		w := walkBundle(t, b, folder(t, file{"x.7z", sevenZip(t, "lzma2")}))
		if !strings.Contains(strings.Join(w.Warnings, "\n"), "past the limit "+want) {
			t.Errorf("%s: warnings are %q", want, w.Warnings)
		}
	}
}
