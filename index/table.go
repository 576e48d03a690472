package index

import (
	"iter"

	"braid/index/internal/format"
	"braid/index/internal/mmap"
	"braid/model"
)

const (
	chunkBits = 14
	chunkRows = 1 << chunkBits
)

// chunk is a stretch of every column. Fixed-size chunks let the table grow without copying,
// and hold no pointer for the collector to scan.
type chunk struct {
	time   [chunkRows]int64
	offset [chunkRows]uint32 // the low half; the origin has the high half
	length [chunkRows]uint32 // of the first span
	line   [chunkRows]uint32 // newlines before it: in its piece, and once settled in its source
	origin [chunkRows]uint32
	pod    [chunkRows]uint32 // a pods.Key, and once settled a pods.ID
	state  [chunkRows]state
}

// state packs a record's severity, the kind of its stamp, and two flags.
type state uint8

const (
	severityMask   state = 7
	stampKindShift       = 3
	wholeSecond    state = 1 << 6 // its stamp has no fraction
	scattered      state = 1 << 7 // its piece has further spans for it
)

func newState(severity model.Severity, stamp format.Stamp) state {
	s := state(severity) | state(stamp.Kind)<<stampKindShift
	if stamp.Digits == 0 && stamp.Kind != format.NoStamp {
		s |= wholeSecond
	}
	return s
}

func (s state) severity() model.Severity    { return model.Severity(s & severityMask) }
func (s state) stampKind() format.StampKind { return format.StampKind(s >> stampKindShift & 7) }
func (s state) withoutStamp() state         { return s & (severityMask | scattered) }

// row is one record on its way into the table.
type row struct {
	time                              int64
	offset, length, line, origin, pod uint32
	state                             state
}

// table holds the records in the order in which their pieces were finished.
type table struct {
	chunks []*chunk
	size   int
	spare  []chunk
}

// slabChunks is how many chunks a large table takes at once: enough for huge pages to be of use.
const slabChunks = 32

func (t *table) grow() {
	if len(t.spare) == 0 {
		t.spare = make([]chunk, min(1+len(t.chunks), slabChunks))
		mmap.PreferHugePages(t.spare)
	}
	t.chunks, t.spare = append(t.chunks, &t.spare[0]), t.spare[1:]
}

func (t *table) locate(id uint32) (*chunk, uint32) { return t.chunks[id>>chunkBits], id % chunkRows }

func (t *table) timeOf(id uint32) int64 { return t.chunks[id>>chunkBits].time[id%chunkRows] }

// reserve gives a piece its ids, and returns a table that reaches them whatever t does next.
func (t *table) reserve(p *piece, records int) table {
	p.first, p.count = t.size, records
	for t.size += records; len(t.chunks)*chunkRows < t.size; {
		t.grow()
	}
	return *t
}

func (t *table) fill(p *piece, rows []row) {
	for st := range t.stretches(p) {
		for i := st.from; i < st.to; i++ {
			r := &rows[st.base+i-p.first]
			st.time[i], st.offset[i], st.length[i], st.line[i] = r.time, r.offset, r.length, r.line
			st.origin[i], st.pod[i], st.state[i] = r.origin, r.pod, r.state
		}
	}
}

func (t *table) clone() table {
	clone := table{chunks: make([]*chunk, len(t.chunks)), size: t.size}
	for i, c := range t.chunks {
		clone.chunks[i] = new(*c)
	}
	return clone
}

// stretch is the rows of one chunk from from to to-1. Row i has the id base+i.
type stretch struct {
	*chunk
	base, from, to int
}

// stretches yields the records of the pieces, in order.
func (t *table) stretches(pieces ...*piece) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for _, p := range pieces {
			for id := p.first; id < p.end(); {
				base := id - id%chunkRows
				s := stretch{t.chunks[id>>chunkBits], base, id - base, min(chunkRows, p.end()-base)}
				if !yield(s) {
					return
				}
				id = base + s.to
			}
		}
	}
}
