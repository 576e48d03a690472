package bundle

import (
	"io"
	"sync/atomic"
)

// stepsPerFile weighs all files alike, since asking for their sizes first would cost as much as mapping them.
const stepsPerFile = 1 << 20

type progress struct {
	total, done atomic.Int64
	unsized     atomic.Int64 // listings and pipes that have not ended
}

func (p *progress) share() float64 {
	if p.unsized.Load() > 0 {
		return -1
	}
	return float64(p.done.Load()) / float64(max(p.total.Load(), 1))
}

// fileProgress is one file's part of the whole.
type fileProgress struct {
	whole *progress
	steps atomic.Int64
}

// reach notes that the file has been read up to a position. It never goes back.
func (f *fileProgress) reach(position, size int64) {
	steps := int64(min(float64(position)/float64(max(size, 1)), 1) * stepsPerFile)
	if before := f.steps.Load(); steps > before && f.steps.CompareAndSwap(before, steps) {
		f.whole.done.Add(steps - before)
	}
}

// watchedFile reports how far a file has been read.
type watchedFile struct {
	io.ReaderAt
	size     int64
	progress *fileProgress
}

func (w watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	w.progress.reach(offset, w.size)
	n, err := w.ReaderAt.ReadAt(p, offset)
	if err == io.EOF && offset+int64(n) < w.size {
		err = errShrank
	}
	return n, err
}
