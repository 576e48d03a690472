package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"braid/model"
)

const line = "2024-05-14T10:00:01Z INFO something happened\n"

var modified = time.Date(2024, 5, 14, 12, 0, 0, 0, time.UTC)

// file is a regular file, or a symbolic link if its name is "NAME -> TARGET".
type file struct{ name, text string }

func (f file) link() (name, target string, isLink bool) { return strings.Cut(f.name, " -> ") }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder writes files into a new folder.
func folder(t testing.TB, files ...file) string {
	t.Helper()
	dir := t.TempDir()
	for _, f := range files {
		name, target, isLink := f.link()
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if isLink {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(f.text), 0o644))
		}
	}
	return dir
}

// single writes one file, and gives its path.
func single(t testing.TB, name, text string) string {
	return filepath.Join(folder(t, file{name, text}), name)
}

func tarred(t testing.TB, files ...file) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Size: int64(len(f.text)), ModTime: modified}
		if name, target, isLink := f.link(); isLink {
			header.Name, header.Linkname, header.Typeflag = name, target, tar.TypeSymlink
		} else if name, target, isLink := strings.Cut(f.name, " == "); isLink {
			header.Name, header.Linkname, header.Typeflag = name, target, tar.TypeLink
		}
		must(t, w.WriteHeader(header))
		io.WriteString(w, f.text)
	}
	must(t, w.Close())
	return out.String()
}

func zipped(t testing.TB, method uint16, files ...file) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	w.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: method, Modified: modified}
		if name, target, isLink := f.link(); isLink {
			header.Name, f.text = name, target
			header.SetMode(fs.ModeSymlink)
		}
		member, err := w.CreateHeader(header)
		must(t, err)
		io.WriteString(member, f.text)
	}
	must(t, w.Close())
	return out.String()
}

func compressed[W io.WriteCloser](t testing.TB, text string, open func(io.Writer) (W, error)) string {
	var out bytes.Buffer
	w, err := open(&out)
	must(t, err)
	io.WriteString(w, text)
	must(t, w.Close())
	return out.String()
}

func gzipped(t testing.TB, text string) string {
	return compressed(t, text, func(w io.Writer) (*gzip.Writer, error) { return gzip.NewWriterLevel(w, gzip.BestSpeed) })
}

func zstded(t testing.TB, text string) string {
	return compressed(t, text, func(w io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(w, zstd.WithZeroFrames(true)) })
}

func xzed(t testing.TB, text string) string { return compressed(t, text, xz.NewWriter) }

// numbered is a log of n different lines.
func numbered(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "2024-05-14T10:00:01Z INFO step %d of %x\n", i, uint32(i)*2654435761)
	}
	return text.String()
}

// walked is the outcome of a walk.
type walked struct {
	Facts
	sources []*Source
}

func newBundle(t testing.TB, opts Options) *Bundle {
	t.Helper()
	if opts.SpoolDir == "" {
		opts.SpoolDir = t.TempDir()
	}
	b, err := New(opts)
	must(t, err)
	t.Cleanup(func() { must(t, b.Close()) })
	return b
}

func walkBundle(t testing.TB, b *Bundle, paths ...string) (w walked) {
	t.Helper()
	must(t, b.Walk(t.Context(), paths, func(s *Source) {
		if !s.Growing {
			w.sources = append(w.sources, s)
		}
	}))
	w.Facts = b.Facts()
	for i, s := range w.sources {
		if s.ID != i || len(s.Data) == 0 || w.Files[s.File].Path != s.Path || w.Identities[i].Component == "" {
			t.Fatalf("source %d (%s) breaks the contract: ID %d, %d bytes, %+v", i, s.Path, s.ID, len(s.Data), w.Identities[i])
		}
	}
	return w
}

func walkPaths(t testing.TB, paths ...string) walked {
	t.Helper()
	return walkBundle(t, newBundle(t, Options{}), paths...)
}

// text joins the sources of a path.
func (w walked) text(path string) (text string) {
	for _, s := range w.sources {
		if s.Path == path {
			text += string(s.Data)
		}
	}
	return text
}

func (w walked) paths() (paths []string) {
	for _, s := range w.sources {
		paths = append(paths, s.Path)
	}
	return paths
}

func (w walked) wantSources(t *testing.T, paths ...string) {
	t.Helper()
	if got := w.paths(); !slices.Equal(got, paths) {
		t.Errorf("sources are %q, want %q; files: %+v", got, paths, w.Files)
	}
}

func (w walked) wantText(t *testing.T, path, text string) {
	t.Helper()
	if got := w.text(path); got != text {
		t.Errorf("%s has %d bytes, %.80q; want %d, %.80q; files: %+v", path, len(got), got, len(text), text, w.Files)
	}
}

// wantFile also checks that a damaged file, and no other, has a warning.
func (w walked) wantFile(t *testing.T, path string, status model.SourceStatus, reason string) {
	t.Helper()
	i := slices.IndexFunc(w.Files, func(f model.Source) bool { return f.Path == path })
	if i < 0 || w.Files[i].Status != status || !strings.Contains(w.Files[i].Reason, reason) {
		t.Errorf("want %s %s for %q; files: %+v", path, status, reason, w.Files)
		return
	}
	if slices.Contains(w.Warnings, path+": "+w.Files[i].Reason) != (status == model.SourceDamaged) {
		t.Errorf("%s is %s, but the warnings are %q", path, status, w.Warnings)
	}
}
