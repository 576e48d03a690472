package bundle

import (
	"bytes"
	"io"
	"sync/atomic"
)

// volume measures unpacked text.
type volume struct{ bytes, lines int64 }

func volumeOf(text []byte) volume {
	return volume{int64(len(text)), int64(bytes.Count(text, []byte{'\n'}))}
}

func (v *volume) add(more volume) { v.bytes, v.lines = v.bytes+more.bytes, v.lines+more.lines }

// budget holds one file on disk, with all that is nested in it, to the limits.
type budget struct {
	limits   Limits
	packed   atomic.Int64 // the file's size, or what a pipe has given so far
	unpacked volume
	members  int64
	spent    error // once set, nothing more of the file is read
}

func (b *budget) addMember() error {
	b.members++
	if b.members > b.limits.Members && b.spent == nil {
		b.spent = membersLimit.exceeded(b.limits)
	}
	return b.spent
}

func (b *budget) addUnpacked(more volume) error {
	b.unpacked.add(more)
	switch {
	case b.spent != nil:
	case b.unpacked.bytes > b.limits.UnpackedSize:
		b.spent = unpackedSizeLimit.exceeded(b.limits)
	case b.limits.tooDense(b.packed.Load(), b.unpacked):
		b.spent = ratioLimit.exceeded(b.limits)
	}
	return b.spent
}

func (l Limits) tooDense(packed int64, unpacked volume) bool {
	return max(unpacked.bytes, unpacked.lines*leastLine)/l.Ratio > max(packed, leastPacked)
}

// meteredReader charges a budget for bytes that take no room in the file on disk.
type meteredReader struct {
	io.Reader
	budget *budget
}

func (r *reader) metered(source io.Reader) io.Reader {
	return meteredReader{cancellableReader{r.ctx, source}, r.budget}
}

func (m meteredReader) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if spent := m.budget.addUnpacked(volumeOf(p[:n])); spent != nil {
		return 0, spent
	}
	return n, err
}

// pipeReader holds a pipe, which has no size, to the limit on what is unpacked. A decoder's goroutine may read it.
type pipeReader struct {
	io.Reader
	budget *budget
}

func (p *pipeReader) Read(buffer []byte) (int, error) {
	n, err := p.Reader.Read(buffer)
	packed := p.budget.packed.Add(int64(n))
	if packed > p.budget.limits.UnpackedSize {
		return 0, unpackedSizeLimit.exceeded(p.budget.limits)
	}
	return n, err
}
