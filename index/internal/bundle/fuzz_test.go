package bundle

import (
	"archive/zip"
	"path/filepath"
	"strings"
	"testing"

	"braid/model"
)

// FuzzWalk holds any bytes under any name to the contract that walkBundle checks.
func FuzzWalk(f *testing.F) {
	members := []file{{"a.log", line}, {"b -> a.log", ""}, {"c.gz", gzipped(f, line)}}
	for _, seed := range []string{
		line, "\xff\xfea\x00\n\x00", gzipped(f, line), zstded(f, line), xzed(f, line), bzipped(f), sevenZip(f, "lzma2"), sevenZip(f, "ppmd"),
		tarred(f, members...), zipped(f, zip.Store, members...), zipped(f, zip.Deflate, members...),
	} {
		f.Add("x", []byte(seed))
	}
	fixtures, _ := filepath.Glob(layoutFixtures + "*.txtar")
	for _, fixture := range fixtures {
		for _, each := range fixtureFiles(f, fixture) {
			f.Add(each.name, []byte(each.text))
		}
	}
	spool := f.TempDir()
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		for _, input := range []string{string(data), zipped(t, zip.Store, file{name[:min(len(name), 1000)], string(data)})} {
			limits := Limits{UnpackedSize: 1 << 20, DecoderWindow: 8 << 20}
			w := walkBundle(t, newBundle(t, Options{Stdin: strings.NewReader(input), SpoolDir: spool, Limits: limits}), "-")
			if len(w.Files) == 0 {
				t.Fatal("nothing is accounted for")
			}
			for _, f := range w.Files {
				if f.Status == "" || f.Status != model.SourceRead && f.Reason == "" {
					t.Fatalf("%+v", f)
				}
			}
		}
	})
}
