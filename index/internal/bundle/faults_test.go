package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"braid/index/internal/mmap"
	"braid/model"
)

// lowerLimit holds until it is undone or the test ends. No test of this package runs in parallel.
func lowerLimit(t *testing.T, resource int, value uint64) (undo func()) {
	var old syscall.Rlimit
	must(t, syscall.Getrlimit(resource, &old))
	must(t, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: value, Max: old.Max}))
	undo = func() { must(t, syscall.Setrlimit(resource, &old)) }
	t.Cleanup(undo)
	return undo
}

func TestManyFilesWithFewDescriptorsAndMappings(t *testing.T) {
	const count, mappings = 20_000, 500
	dir := folder(t, file{"plain", numbered(120)}, file{"packed", gzipped(t, line)})
	for i := range count - 2 {
		must(t, os.Link(filepath.Join(dir, []string{"plain", "plain", "plain", "packed"}[i%4]), filepath.Join(dir, fmt.Sprint(i, ".log"))))
	}
	b := newBundle(t, Options{})
	made := make(chan struct{}, count)
	b.store.FileMappings = mappings
	b.store.Map = func(f *os.File, offset, length int64) ([]byte, error) {
		made <- struct{}{}
		return mmap.Map(f, offset, length)
	}
	lowerLimit(t, syscall.RLIMIT_NOFILE, 64)
	w := walkBundle(t, b, dir)
	if len(w.sources) != count || len(w.Warnings) > 0 || len(made) > mappings+2*maxReaders {
		t.Fatalf("%d sources, %d warnings, %d mappings", len(w.sources), len(w.Warnings), len(made))
	}
	w.wantText(t, "9996.log", numbered(120))
	w.wantText(t, "9999.log", line)
}

func TestReadsWhereMappingFails(t *testing.T) {
	long := numbered(1000)
	dir := folder(t, file{"a.log", long}, file{"b.tar", tarred(t, file{"c.log", long})}, file{"d.zip", zipped(t, zip.Deflate, file{"e.log", long})})
	for _, spoolToo := range []bool{false, true} {
		b := newBundle(t, Options{})
		b.store.Map = func(f *os.File, offset, length int64) ([]byte, error) {
			if spoolToo || !strings.Contains(f.Name(), "spool-") {
				return nil, syscall.ENODEV
			}
			return mmap.Map(f, offset, length)
		}
		w := walkBundle(t, b, dir)
		for _, path := range []string{"a.log", "b.tar/c.log", "d.zip/e.log"} {
			w.wantText(t, path, long)
		}
	}
}

func TestSpecialFilesNeverHang(t *testing.T) {
	dir := folder(t, file{"a.log", line})
	t.Chdir(dir) // a socket's path must be short
	must(t, syscall.Mkfifo("fifo.log", 0o600))
	socket, err := net.Listen("unix", "socket.log")
	must(t, err)
	defer socket.Close()
	w := walkPaths(t, dir)
	w.wantSources(t, "a.log")
	w.wantFile(t, "fifo.log", model.SourceSkipped, "a named pipe")
	w.wantFile(t, "socket.log", model.SourceSkipped, "a socket")
	walkPaths(t, os.DevNull).wantFile(t, "null", model.SourceSkipped, "a device")
}

func TestUnreadableFiles(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read anything")
	}
	dir := folder(t, file{"a.log", line}, file{"b.log", line}, file{"c/d.log", line})
	for _, name := range []string{"a.log", "c"} {
		must(t, os.Chmod(filepath.Join(dir, name), 0))
		defer os.Chmod(filepath.Join(dir, name), 0o700)
	}
	w := walkPaths(t, dir)
	w.wantSources(t, "b.log")
	w.wantFile(t, "a.log", model.SourceDamaged, "permission denied")
	w.wantFile(t, "c", model.SourceDamaged, "permission denied")
}

func TestSpool(t *testing.T) {
	log, spool := single(t, "a.log.gz", gzipped(t, numbered(20_000))), t.TempDir()
	walk := func(dir string) error {
		return newBundle(t, Options{SpoolDir: dir}).Walk(t.Context(), []string{log}, func(*Source) {
			if left, _ := os.ReadDir(spool); len(left) > 0 {
				t.Errorf("the spool has a name: %v", left)
			}
		})
	}
	must(t, walk(spool))
	if err := walk(spool + "/absent"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing folder gave %v", err)
	}
	undo := lowerLimit(t, syscall.RLIMIT_FSIZE, 300_000) // a write then fails as on a full disk
	err := walk(spool)
	undo()
	if want := "cannot unpack to " + spool + ": file too large; choose another folder with --spool-dir"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestOnlyWhatIsKeptOfPackedFilesIsSpooled(t *testing.T) {
	emptyList := file{"pods.yaml", "apiVersion: apps/v1\nitems: []\nkind: DeploymentList\n"}
	other := file{"values.yaml", "replicas: 1\n" + strings.Repeat("# filler\n", 5000)}
	dir := folder(t, file{"a.log", line}, file{"b.tar", tarred(t, file{"c.log", line})}, file{"d.tgz", gzipped(t, tarred(t, emptyList, other))})
	w := walkBundle(t, newBundle(t, Options{SpoolDir: filepath.Join(dir, "absent")}), dir)
	w.wantSources(t, "a.log", "b.tar/c.log")
}

func TestFileShrinksDuringTheWalk(t *testing.T) {
	long := numbered(2000)
	for _, f := range []file{
		{"dump.txt", dumpStart + "a/b ====\n" + long},
		{"a.zip", zipped(t, zip.Store, file{"a.log", long})},
		{"a.tar", tarred(t, file{"a.log", long}, file{"b.log", long})},
	} {
		b := newBundle(t, Options{})
		b.store.Map = func(file *os.File, offset, length int64) ([]byte, error) {
			if filepath.Base(file.Name()) == f.name {
				defer os.Truncate(file.Name(), 100)
			}
			return mmap.Map(file, offset, length)
		}
		w := walkBundle(t, b, folder(t, f, file{"sound.log", line}))
		w.wantFile(t, f.name, model.SourceDamaged, "shrank")
		w.wantText(t, "sound.log", line)
	}
}

// signalling is a pipe that says when it is read.
type signalling struct {
	io.Reader
	signal func()
}

func (s signalling) Read(p []byte) (int, error) {
	s.signal()
	return s.Reader.Read(p)
}

func TestCancelWhileAPipeIsSilent(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	err := newBundle(t, Options{Stdin: signalling{silent, cancel}}).Walk(ctx, []string{"-"}, func(*Source) {})
	if err != context.Canceled {
		t.Errorf("got %v", err)
	}
}

func TestPanicsBecomeErrors(t *testing.T) {
	boom := func() { panic("boom") }
	inPipe := newBundle(t, Options{Stdin: signalling{nil, boom}}).Walk(t.Context(), []string{"-"}, func(*Source) {})
	inEmit := newBundle(t, Options{}).Walk(t.Context(), []string{folder(t, file{"a.log", line}, file{"b.log", line})}, func(*Source) { boom() })
	for _, err := range []error{inPipe, inEmit} {
		if !strings.Contains(fmt.Sprint(err), "boom") {
			t.Errorf("got %v", err)
		}
	}
}

func TestOffsetsPast4GiB(t *testing.T) {
	const hole = 5 << 30 // takes no room on disk
	var header bytes.Buffer
	must(t, tar.NewWriter(&header).WriteHeader(&tar.Header{Name: "disk.img", Size: hole}))
	path := single(t, "big.tar", header.String())
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	must(t, err)
	_, err = f.WriteAt([]byte(tarred(t, file{"a.log", line})), int64(header.Len())+hole)
	must(t, errors.Join(err, f.Close()))
	w := walkPaths(t, path)
	if w.wantText(t, "a.log", line); w.Files[0].Bytes != hole {
		t.Errorf("files: %+v", w.Files)
	}
}
