package casefile

import (
	"iter"
	"path"
	"strings"
	"time"

	"braid/index"
	"braid/index/casefile/internal/state"
	"braid/index/internal/columns"
	"braid/model"
)

// A mark says where its record is (a place in a file of known content) and what it is (a time, a writer
// and a message). The place finds it while that file is there. The rest finds it in a file that has
// grown, in a slice, or in another file that holds the same line.

// provenance is whether a mark was stored for exactly these logs, so that its place needs no checking.
type provenance bool

const foreign provenance = false

// finder finds marks in one index.
type finder struct {
	ix     *index.Index
	table  *columns.Table
	reader *columns.Reader
}

func newFinder(ix *index.Index) finder { return finder{ix, tableOf(ix), tableOf(ix).NewReader()} }

func (f finder) find(mark state.Mark, from provenance) (index.Row, bool) {
	id, placed := f.table.RecordAt(columns.Anchor(mark.Anchor()))
	if !placed {
		return f.findRecord(mark.Record, mark.Source)
	}
	there := f.describeID(id)
	if from == foreign && mark.Record.Digest != "" && there.Digest != mark.Record.Digest {
		return f.findRecord(mark.Record, mark.Source)
	}
	if row, shown := f.table.RowOf(id); shown {
		return index.Row(row), true
	}
	return f.findRecord(there, mark.Source) // it is a duplicate here
}

func (f finder) holds(place *state.Place) bool {
	if place == nil {
		return false
	}
	_, found := f.ix.Find(place.Anchor())
	return found
}

// findRecord prefers, among records that are alike, one on the same line of a file of the same name.
func (f finder) findRecord(want state.Record, source string) (best index.Row, found bool) {
	bestScore := -1
	for row := range f.rowsAt(want.Time) {
		h := f.ix.Header(row)
		if !agree(hostOf(h.Node), hostOf(want.Node)) {
			continue
		}
		got := f.describe(row)
		if got.Digest != want.Digest || !agree(got.Pod, want.Pod) {
			continue
		}
		score := 0
		for _, same := range [...]bool{got.Time.Equal(want.Time), path.Base(h.Source) == path.Base(source), got.Line == want.Line} {
			if score *= 2; same {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = row, score
		}
	}
	return best, bestScore >= 0
}

// rowsAt yields the rows that may have been written at a time, wherever a shift of a clock has put them.
func (f finder) rowsAt(written time.Time) iter.Seq[index.Row] {
	return func(yield func(index.Row) bool) {
		second := written.Truncate(time.Second)
		for _, shift := range append(f.ix.Shifts(), index.Shift{}) {
			for row, end := f.ix.RowAt(second.Add(shift.By)), f.ix.RowAt(second.Add(shift.By+time.Second)); row < end; row++ {
				if sameInstant(f.ix.Header(row).Time.Add(-shift.By), written) && !yield(row) {
					return
				}
			}
		}
	}
}

// sameInstant allows for two files that give one line's time with more and fewer digits.
func sameInstant(a, b time.Time) bool {
	for _, unit := range [...]time.Duration{time.Microsecond, time.Millisecond, time.Second} {
		if a.Truncate(unit).Equal(b) || b.Truncate(unit).Equal(a) {
			return true
		}
	}
	return a.Equal(b)
}

// agree allows for a name that only the fuller of two copies of a bundle can tell.
func agree(a, b string) bool { return a == b || a == "" || b == "" }

func hostOf(node string) string {
	if host, domain, _ := strings.Cut(node, "."); strings.Trim(domain, "0123456789.") != "" {
		return host
	}
	return node
}

func (f finder) describe(row index.Row) state.Record { return f.describeID(f.table.Order[row]) }

func (f finder) describeID(id uint32) state.Record {
	r, err := f.reader.ReadID(id)
	if err != nil {
		r = &model.Record{}
	}
	return state.RecordOf(r)
}
