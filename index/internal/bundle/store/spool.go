package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	// One mapping of this size serves many small files. It reaches past the end of the spool, which grows into it.
	windowSize = 64 << 20
	// Large enough to make the system calls cheap, small enough to stay in the processor's cache.
	writeSize = 256 << 10
	// growthStep is a multiple of writeSize, and more than most files hold.
	growthStep = 2 << 20
)

// SpoolError is a failure of the spool's disk, rather than of what was being read.
type SpoolError struct {
	Dir string
	Err error
}

func (e *SpoolError) Error() string {
	return fmt.Sprintf("cannot unpack to %s: %v; choose another folder with --spool-dir", e.Dir, e.Err)
}

func (e *SpoolError) Unwrap() error { return e.Err }

// Spool is a file that has no name, made on first use. It serves one goroutine.
type Spool struct {
	store       *Store
	dir         string
	file        *os.File
	buffer      []byte
	end         int64
	window      []byte
	windowStart int64
}

// NewSpool gives an empty spool.
func (s *Store) NewSpool() *Spool { return &Spool{store: s} }

// Append copies r to the spool and gives the copy, which lasts as long as the store.
// If r fails, it gives what came before with r's error. Its own errors are *SpoolError.
// onGrowth, which may be nil, is given the start of a long copy as it grows.
func (s *Spool) Append(r io.Reader, onGrowth func([]byte)) ([]byte, error) {
	if s.file == nil {
		if err := s.create(); err != nil {
			return nil, s.failure(err)
		}
	}
	start, end := s.end, s.end
	var readErr error
	for readErr == nil {
		var n int
		n, readErr = Fill(r, s.buffer)
		if _, err := s.file.WriteAt(s.buffer[:n], end); err != nil {
			return nil, s.failure(err)
		}
		end += int64(n)
		if onGrowth != nil && readErr == nil && (end-start)%growthStep == 0 && s.mapThrough(start, end) {
			onGrowth(s.inWindow(start, end))
		}
	}
	data, err := s.view(start, end)
	if err != nil {
		return nil, s.failure(err)
	}
	if s.end = end; readErr == io.EOF {
		return data, nil
	}
	return data, readErr
}

// Fill is io.ReadFull, but it leaves r's error as it is, so that an end can be told from a cut.
func Fill(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	return n, err
}

// Drop gives back the space of data, the result of the latest Append.
func (s *Spool) Drop(data []byte) {
	if len(data) > 0 && s.file.Truncate(s.end-int64(len(data))) == nil {
		s.end -= int64(len(data))
	}
}

// Close frees the descriptor. What Append gave stays readable.
func (s *Spool) Close() {
	if s.file != nil {
		s.file.Close()
	}
}

func (s *Spool) view(start, end int64) ([]byte, error) {
	if start == end {
		return nil, nil
	}
	if !s.mapThrough(start, end) { // where nothing can be mapped, only the heap is left
		data := make([]byte, end-start)
		_, err := s.file.ReadAt(data, start)
		return data, err
	}
	return s.inWindow(start, end), nil
}

// mapThrough moves the window over a stretch if it has to. It leaves room for the stretch to grow, as addresses cost nothing.
func (s *Spool) mapThrough(start, end int64) bool {
	if start < s.windowStart || end > s.windowStart+int64(len(s.window)) {
		s.windowStart = start - start%int64(os.Getpagesize())
		s.window = s.store.mapRange(s.file, "", s.windowStart, max(16*(end-s.windowStart), windowSize))
	}
	return s.window != nil
}

func (s *Spool) inWindow(start, end int64) []byte {
	return s.window[start-s.windowStart : end-s.windowStart : end-s.windowStart]
}

func (s *Spool) create() (err error) {
	dirs := []string{s.store.SpoolDir}
	if s.store.SpoolDir == "" {
		dirs = defaultDirs()
	}
	for _, s.dir = range dirs {
		if s.file, err = createUnlinked(s.dir); err == nil {
			s.buffer = make([]byte, writeSize)
			break
		}
	}
	return err
}

// defaultDirs leaves the temporary folder for last, because it may be RAM.
func defaultDirs() []string {
	dirs := []string{"/var/tmp", os.TempDir()}
	if cache, err := os.UserCacheDir(); err == nil {
		if own := filepath.Join(cache, "braid"); os.MkdirAll(own, 0o700) == nil {
			return append([]string{own}, dirs...)
		}
	}
	return dirs
}

func createUnlinked(dir string) (*os.File, error) {
	f, err := os.CreateTemp(dir, "braid-spool-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(f.Name()); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (s *Spool) failure(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the file's name is gone already
	}
	return &SpoolError{Dir: s.dir, Err: err}
}
