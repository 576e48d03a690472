package bundle

import (
	"archive/zip"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"braid/model"
)

// bzipped is line, from bzip2(1): Go has no encoder.
func bzipped(t testing.TB) string {
	data, err := hex.DecodeString("425a6839314159265359e9095f74000007df800010400276100121841026e3cc002000314d1a00d000061e93d261ea8dea11a36a1a5a9298d04802e41b2aa6a7a243ef7c7dea459f9e32d1682fe2ee48a70a121d212bee80")
	must(t, err)
	return string(data)
}

func TestCodecsAreKnownByContent(t *testing.T) {
	long := numbered(40_000) // enough for a goroutine of its own
	for name, c := range map[string]struct{ packed, want string }{
		"gzip":             {gzipped(t, line), line},
		"long gzip":        {gzipped(t, long), long},
		"gzip members":     {gzipped(t, line) + gzipped(t, "") + gzipped(t, long), line + long},
		"padded gzip":      {gzipped(t, line) + strings.Repeat("\x00", 700), line},
		"zstd frames":      {zstded(t, line) + zstded(t, long), line + long},
		"skippable frame":  {"\x50\x2a\x4d\x18\x02\x00\x00\x00ab" + zstded(t, line), line},
		"xz streams":       {xzed(t, line) + xzed(t, line), line + line},
		"bzip2 streams":    {bzipped(t) + bzipped(t), line + line},
		"gzip within zstd": {zstded(t, gzipped(t, line)), line},
		"plain":            {"BZh9 is no magic\n", "BZh9 is no magic\n"},
	} {
		t.Run(name, func(t *testing.T) {
			w := walkPaths(t, folder(t, file{"a.log.gz", c.packed}, file{"b.log", c.packed}))
			for i, path := range []string{"a.log.gz", "b.log"} {
				w.wantText(t, path, c.want)
				w.wantFile(t, path, model.SourceRead, "")
				if w.Files[i].Bytes != int64(len(c.want)) {
					t.Errorf("%s has %d bytes, want %d", path, w.Files[i].Bytes, len(c.want))
				}
			}
		})
	}
}

func TestEmptyContainers(t *testing.T) {
	w := walkPaths(t, folder(t, file{"a.gz", gzipped(t, "")}, file{"b.zst", zstded(t, "")}, file{"c.xz", xzed(t, "")},
		file{"d.gz", ""}, file{"e.zip", zipped(t, zip.Store)}, file{"f.tar", tarred(t)}))
	for _, path := range []string{"a.gz", "b.zst", "c.xz", "d.gz", "e.zip"} {
		w.wantFile(t, path, model.SourceSkipped, "empty")
	}
	w.wantFile(t, "f.tar", model.SourceSkipped, "")
}

func TestNestedArchives(t *testing.T) {
	long := numbered(1000)
	files := []file{
		{"top/a.log", long},
		{"top/inner", zipped(t, zstd.ZipMethodWinZip, file{`deep\b.tar.xz`, xzed(t, tarred(t, file{"./c.log.gz", gzipped(t, line)}))})},
		{"top/plain.tar", tarred(t, file{"d.log", long}, file{"e.log", line})},
		{"top/timestamp", "2021-05-14 12:00:00 +0000 UTC\n"},
	}
	for _, path := range []string{
		folder(t, files...), single(t, "x", tarred(t, files...)), single(t, "x", zstded(t, tarred(t, files...))),
		single(t, "x", zipped(t, zip.Store, files...)), single(t, "x", gzipped(t, zipped(t, zip.Deflate, files...))),
	} {
		w := walkPaths(t, path)
		w.wantSources(t, "top/a.log", "top/inner/deep/b.tar.xz/c.log.gz", "top/plain.tar/d.log", "top/plain.tar/e.log")
		w.wantText(t, "top/inner/deep/b.tar.xz/c.log.gz", line)
		w.wantText(t, "top/plain.tar/d.log", long)
		w.wantFile(t, "top/plain.tar", model.SourceRead, "an archive of 2 files")
		if len(w.Files) != 8 || w.Identities[1].Collected.Year() != 2021 || !w.Identities[1].Modified.Equal(modified) {
			t.Errorf("files %+v, identity %+v", w.Files, w.Identities[1])
		}
	}
}

func TestMemberNamesAreLabels(t *testing.T) {
	archive := single(t, "a.tar", tarred(t,
		file{"../../up.log", line}, file{"/absolute.log", line}, file{"twice.log", "first\n"}, file{"./twice.log", "second\n"},
		file{"same.log == absolute.log", ""}, file{"lost.log == nowhere", ""}, file{"out.log -> ../../secret.log", ""},
		file{"\x1b[2J\n\xff.log", line}, file{strings.Repeat("long/", 50_000) + "x.log", line}))
	w := walkPaths(t, archive)
	if got, want := w.paths()[:6], []string{"up.log", "absolute.log", "twice.log", "twice.log (2)", "same.log", "\x1b[2J\n\xff.log"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if long := w.paths()[6]; len(long) > 2*longestName || !strings.HasSuffix(long, "/x.log") {
		t.Errorf("a long name has %d bytes", len(long))
	}
	w.wantText(t, "same.log", line)
	w.wantFile(t, "lost.log", model.SourceSkipped, "hard link")
	w.wantFile(t, "out.log", model.SourceSkipped, "outside the bundle")
	if beside, _ := os.ReadDir(filepath.Dir(archive)); len(beside) != 1 {
		t.Errorf("the archive's folder now holds %v", beside)
	}
}

func TestArchivesOneAfterAnother(t *testing.T) {
	joined := tarred(t, file{"a.log", numbered(300)}) + tarred(t, file{"b.log", line})
	for _, text := range []string{joined, gzipped(t, joined)} {
		w := walkPaths(t, single(t, "x", text))
		w.wantSources(t, "a.log", "b.log")
		w.wantText(t, "b.log", line)
	}
}

func TestUTF16(t *testing.T) {
	text := strings.Repeat("2024-05-14T10:00:01Z INFO café 節点 🙂\r\n", 500)
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			encode := unicode.UTF16(order, mark).NewEncoder().String
			log, err := encode(text)
			must(t, err)
			node, err := encode("apiVersion: v1\r\nkind: Node\r\nmetadata:\r\n  name: n1\r\n")
			must(t, err)
			w := walkPaths(t, folder(t, file{"plain", log}, file{"packed", gzipped(t, log)}, file{"n1.yaml", node}))
			w.wantText(t, "plain", text)
			w.wantText(t, "packed", text)
			if !slices.Equal(w.Nodes, []string{"n1"}) {
				t.Errorf("nodes: %q", w.Nodes)
			}
		}
	}
}

func TestPipes(t *testing.T) {
	long := numbered(20_000)
	w := walkBundle(t, newBundle(t, Options{Stdin: strings.NewReader(long)}), "-", "-")
	w.wantText(t, "-", long)
	if w.Identities[0].Component != "stdin" {
		t.Errorf("component %q", w.Identities[0].Component)
	}

	archive := gzipped(t, tarred(t, file{"a.log", long}))
	walkBundle(t, newBundle(t, Options{Stdin: strings.NewReader(archive)}), "-").wantText(t, "a.log", long)

	redirected, err := os.Open(single(t, "x", line+line))
	must(t, err)
	defer redirected.Close()
	walkBundle(t, newBundle(t, Options{Stdin: redirected}), "-").wantText(t, "-", line+line)
	_, err = redirected.Seek(int64(len(line)), io.SeekStart)
	must(t, err)
	walkBundle(t, newBundle(t, Options{Stdin: redirected}), "-").wantText(t, "-", line)

	fifo := filepath.Join(t.TempDir(), "fifo")
	must(t, syscall.Mkfifo(fifo, 0o600))
	go os.WriteFile(fifo, []byte(archive), 0o600)
	walkPaths(t, fifo).wantText(t, "a.log", long)
}

func TestCutOffFilesKeepWhatCameBefore(t *testing.T) {
	long := numbered(8000)
	members := []file{{"a.log", line}, {"b.log", long}}
	for name, c := range map[string]struct{ whole, log, reason string }{
		"gzip":       {gzipped(t, long), "x", "gzip data is cut off"},
		"zstd":       {zstded(t, long), "x", "zstd data is cut off"},
		"xz":         {xzed(t, long), "x", "xz data is cut off"},
		"tar":        {tarred(t, members...), "b.log", "tar data is cut off"},
		"tar.gz":     {gzipped(t, tarred(t, members...)), "b.log", "gzip data is cut off"},
		"zip":        {zipped(t, zip.Deflate, members...), "b.log", "zip data is cut off"},
		"stored zip": {zipped(t, zip.Store, members...), "b.log", "zip data is cut off"},
	} {
		t.Run(name, func(t *testing.T) {
			w := walkPaths(t, single(t, "x", c.whole[:len(c.whole)*3/4]))
			w.wantFile(t, "x", model.SourceDamaged, c.reason)
			w.wantFile(t, c.log, model.SourceDamaged, c.reason)
			if got := w.text(c.log); len(got) < len(long)/2 || !strings.HasPrefix(long, got) {
				t.Errorf("kept %d of %d bytes", len(got), len(long))
			}
			if c.log != "x" {
				w.wantText(t, "a.log", line)
			}
		})
	}
}

func TestEveryCutIsReported(t *testing.T) {
	members := []file{{"a.log", line}, {"b.yaml", "a: b\n"}, {"c.log", line}}
	for _, c := range []struct {
		whole       string
		first, step int
	}{
		{gzipped(t, line), 2, 1}, {xzed(t, line), 6, 6}, {zstded(t, line), 4, 3}, {bzipped(t), 10, 7},
		{tarred(t, members...), 512, 256}, {gzipped(t, tarred(t, members...)), 2, 5}, {zipped(t, zip.Deflate, members...), 4, 7},
	} {
		for end := c.first; end < len(c.whole); end += c.step {
			if w := walkBundle(t, newBundle(t, Options{Stdin: strings.NewReader(c.whole[:end])}), "-"); len(w.Warnings) == 0 {
				t.Errorf("no warning for %.6q cut at %d of %d: %+v", c.whole, end, len(c.whole), w.Files)
			}
		}
	}
}

func flipped(text string, at int) string { return text[:at] + string([]byte{^text[at]}) + text[at+1:] }

func TestCorruptFiles(t *testing.T) {
	members := []file{{"a.log", line}, {"b.log", line}, {"c.log", numbered(300)}}
	packed, plain, stored := gzipped(t, tarred(t, members...)), tarred(t, members...), zipped(t, zip.Store, members...)
	w := walkPaths(t, folder(t,
		file{"checksum.tgz", flipped(packed, len(packed)-6)},
		file{"garbled.gz", packed[:10] + "\xff\xff\xff\xff"},
		file{"header.tar", flipped(plain, 1024+1)},
		file{"member.zip", flipped(stored, strings.Index(stored, line))},
		file{"sound.log", line},
		file{"trailer.log.gz", gzipped(t, line) + "this was appended\n"}))
	w.wantSources(t, "checksum.tgz/a.log", "checksum.tgz/b.log", "checksum.tgz/c.log", "header.tar/a.log", "header.tar/c.log",
		"member.zip/a.log", "member.zip/b.log", "member.zip/c.log", "sound.log", "trailer.log.gz")
	w.wantText(t, "header.tar/c.log", members[2].text)
	for path, format := range map[string]string{
		"checksum.tgz": "gzip", "garbled.gz": "gzip", "header.tar": "tar", "member.zip/a.log": "zip", "trailer.log.gz": "gzip",
	} {
		w.wantFile(t, path, model.SourceDamaged, format+" data is corrupt")
	}
}

func TestCutZipDoesNotBorrowTheDirectoryOfOneInIt(t *testing.T) {
	whole := zipped(t, zip.Store, file{"a.log", line}, file{"inner.zip", zipped(t, zip.Deflate, file{"b.log", line})}, file{"c.log", numbered(9)})
	w := walkPaths(t, single(t, "x.zip", whole[:strings.Index(whole, "step 5")]))
	w.wantSources(t, "a.log", "inner.zip/b.log", "c.log")
	w.wantFile(t, "x.zip", model.SourceDamaged, "cut off")
}
