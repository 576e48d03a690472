package bundle

import (
	"io"
	"sync/atomic"
)

// budget holds one file on disk, with all that is nested in it, to the limits.
type budget struct {
	limits            Limits
	packed            atomic.Int64 // the file's size, or what a pipe has given so far
	unpacked, members int64
	spent             error // once set, nothing more of the file is read
}

func (b *budget) addMember() error {
	if b.members++; b.members > b.limits.Members && b.spent == nil {
		b.spent = membersLimit.exceeded(b.limits)
	}
	return b.spent
}

func (b *budget) addUnpacked(size int64) error {
	b.unpacked += size
	switch {
	case b.spent != nil:
	case b.unpacked > b.limits.UnpackedSize:
		b.spent = unpackedSizeLimit.exceeded(b.limits)
	case b.limits.tooDense(b.packed.Load(), b.unpacked):
		b.spent = ratioLimit.exceeded(b.limits)
	}
	return b.spent
}

func (l Limits) tooDense(packed, unpacked int64) bool {
	return unpacked/l.Ratio > max(packed, leastPacked)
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
	if spent := m.budget.addUnpacked(int64(n)); spent != nil {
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
	if p.budget.packed.Add(int64(n)) > p.budget.limits.UnpackedSize {
		return 0, unpackedSizeLimit.exceeded(p.budget.limits)
	}
	return n, err
}
