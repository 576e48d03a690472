package bundle

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// readDiskFile reads one listed file, and all that is in it.
func (r *reader) readDiskFile(d diskFile) {
	r.fileProgress = &fileProgress{whole: &r.progress}
	defer r.fileProgress.reach(1, 1)
	r.budget = &budget{limits: r.limits}
	f := r.admit(d.entry)
	switch {
	case f.decided():
		if info, err := os.Lstat(d.osPath); err == nil && info.Mode().IsRegular() {
			f.Bytes = info.Size()
		}
	case d.err != nil:
		f.damage(d.err)
	case d.osPath == stdinPath:
		r.readStdin(f)
	case d.mode.IsRegular():
		r.readRegular(f, d.osPath)
	case d.mode&fs.ModeSymlink != 0:
		r.readSymlink(f, d.osPath)
	case d.mode&fs.ModeNamedPipe != 0 && d.isRoot:
		// Opening waits for a writer, so it is left to the goroutine that nobody has to wait for.
		r.readPipe(f, func() (io.ReadCloser, error) { return os.Open(d.osPath) })
	default:
		f.skip(describeSpecial(d.mode))
	}
	r.publish(f)
}

func describeSpecial(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeNamedPipe != 0:
		return "a named pipe, not a file"
	case mode&fs.ModeSocket != 0:
		return "a socket, not a file"
	case mode&fs.ModeDevice != 0:
		return "a device, not a file"
	}
	return "not a regular file"
}

func (r *reader) readRegular(f *fileResult, osPath string) {
	// Since the listing, the file may have become a pipe, which would block, or a link.
	flags := os.O_RDONLY | syscall.O_NONBLOCK
	if !f.isRoot {
		flags |= syscall.O_NOFOLLOW
	}
	file, err := os.OpenFile(osPath, flags, 0)
	if err != nil {
		f.damage(err)
		return
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil:
		f.damage(err)
	case info.Mode().IsRegular():
		r.readOpenFile(f, file, info)
	default:
		f.skip(describeSpecial(info.Mode()))
	}
}

// readOpenFile reads as much as the file has now, even if it goes on growing.
func (r *reader) readOpenFile(f *fileResult, file *os.File, info fs.FileInfo) {
	size := info.Size()
	f.modified = info.ModTime()
	r.budget.packed.Store(size)
	c := content{Reader: io.NewSectionReader(watchedFile{file, size, r.fileProgress}, 0, size), size: size}
	// A copy of a tiny file is cheaper than a mapping, but only thousands of them are worth a spool.
	const tiny, many = 4 << 10, 4096
	if size > tiny || r.turn < many {
		c.mapped = sync.OnceValue(func() []byte { return r.store.MapFile(file, size) })
	}
	r.read(f, c)
}

func (r *reader) readStdin(f *fileResult) {
	stdin := r.stdin
	if stdin == nil {
		stdin = os.Stdin
	}
	if file, ok := stdin.(*os.File); ok {
		info, err := file.Stat()
		if err == nil && info.Mode().IsRegular() {
			if position, err := file.Seek(0, io.SeekCurrent); err == nil && position == 0 {
				r.readOpenFile(f, file, info)
				return
			}
		}
	}
	r.readPipe(f, func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil })
}

func (r *reader) readPipe(f *fileResult, open func() (io.ReadCloser, error)) {
	r.progress.unsized.Add(1)
	defer r.progress.unsized.Add(-1)
	f.modified = time.Now()
	pipe := r.readAhead(open)
	defer pipe.Close()
	r.read(f, content{Reader: &pipeReader{pipe, r.budget}, size: unknownSize})
}

func (r *reader) readSymlink(f *fileResult, osPath string) {
	target, err := os.Readlink(osPath)
	if err != nil {
		f.damage(err)
		return
	}
	for _, folder := range []string{f.root.real, f.outer} {
		if within, found := strings.CutPrefix(target, folder+"/"); found {
			target, _ = filepath.Rel(path.Dir(f.inner), path.Clean(within)) // both are relative
			break
		}
	}
	f.link(target)
}
