package bundle

import (
	"context"
	"io"

	"braid/index/internal/parallel"
	"sync/atomic"
)

type failingReader struct{ err error }

func (f failingReader) Read([]byte) (int, error) { return 0, f.err }

type countingReader struct {
	io.Reader
	count *atomic.Int64
}

func (c countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count.Add(int64(n))
	return n, err
}

type cancellableReader struct {
	ctx context.Context
	io.Reader
}

func (c cancellableReader) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}

const (
	aheadChunks    = 8
	aheadChunkSize = 256 << 10
)

// aheadReader reads a stream in a goroutine of its own. That gives a decoder a whole core,
// and lets a walk end while a pipe is silent.
type aheadReader struct {
	ctx     context.Context
	stop    context.CancelFunc
	full    chan chunk
	empty   chan []byte
	current chunk
	taken   int
}

type chunk struct {
	data []byte
	err  error
}

func (w *walk) readAhead(open func() (io.ReadCloser, error)) io.ReadCloser {
	a := &aheadReader{full: make(chan chunk, aheadChunks), empty: make(chan []byte, aheadChunks)}
	a.ctx, a.stop = context.WithCancel(w.ctx)
	for range aheadChunks {
		a.empty <- nil // made on first use
	}
	producer, _ := parallel.NewGroup(a.ctx)
	producer.Go(func() error {
		source, err := open()
		if err != nil {
			a.full <- chunk{err: err}
			return nil
		}
		defer source.Close()
		a.produce(source)
		return nil
	})
	go func() { // the walk cannot wait for a producer that may be stuck in a read
		if panicked := producer.Wait(); panicked != nil {
			w.fail(panicked)
		}
	}()
	return a
}

func (a *aheadReader) produce(source io.Reader) {
	for a.ctx.Err() == nil {
		select {
		case <-a.ctx.Done():
		case buffer := <-a.empty:
			if buffer == nil {
				buffer = make([]byte, aheadChunkSize)
			}
			var c chunk
			// Each handover can wake a thread, so none is made for a small read.
			for c.err == nil && len(c.data) < len(buffer)/2 {
				var n int
				n, c.err = source.Read(buffer[len(c.data):])
				c.data = buffer[:len(c.data)+n]
			}
			a.full <- c
			if c.err != nil {
				return
			}
		}
	}
}

func (a *aheadReader) Read(p []byte) (int, error) {
	for a.taken == len(a.current.data) {
		if a.current.err != nil {
			return 0, a.current.err
		}
		if a.current.data != nil {
			a.empty <- a.current.data[:aheadChunkSize]
		}
		a.taken = 0
		select {
		case a.current = <-a.full:
		case <-a.ctx.Done():
			a.current = chunk{err: a.ctx.Err()}
		}
	}
	n := copy(p, a.current.data[a.taken:])
	a.taken += n
	return n, nil
}

// Close does not wait for the goroutine, which may be stuck in a read.
func (a *aheadReader) Close() error {
	a.stop()
	return nil
}
