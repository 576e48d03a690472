package format

import (
	"bytes"

	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
)

// cutPatience is how many lines Cut reads in one place before it tries further on.
const cutPatience = 16 * streamMemory

// Cut returns where the piece that starts at from should end, at least size bytes on.
//
// Pieces are parsed with no knowledge of each other, so a cut must fall where no record is open. Joining
// the halves afterwards would be a second copy of the grouping rules; instead Cut reads streamMemory lines
// on each side of a boundary, and moves it on while any line after it may continue one before it.
func Cut(data []byte, from Position, size int, dialect Dialect) Position {
	for size < len(data)-from.Offset {
		from = lineAfter(data, from, from.Offset+size, dialect)
		cut, ok := safeCut(data, from, dialect)
		if ok {
			return cut
		}
		from = cut
	}
	return Position{Offset: len(data)}
}

// CutGrowing is Cut for data that will be longer. It reports whether enough lines follow the cut for it to hold whatever comes.
func CutGrowing(data []byte, from Position, size int, dialect Dialect) (Position, bool) {
	to := Cut(data, from, size, dialect)
	f := newFramer(data, to, len(data), dialect)
	for range 2 * streamMemory {
		if !f.next(new(frame)) {
			return to, false
		}
	}
	return to, true
}

// lineAfter returns the start of a line at or after offset, given the start of one before it.
func lineAfter(data []byte, known Position, offset int, dialect Dialect) Position {
	if dialect.Envelope.IsExport() {
		return recordAfter(data, known, offset, dialect)
	}
	if i := bytes.IndexByte(data[offset:min(len(data), offset+longLine)], dialect.lineEnd()); i >= 0 {
		return Position{Offset: offset + i + 1}
	}
	if between := data[known.Offset:offset]; bytes.IndexByte(between, '\n') >= 0 {
		known = Position{Offset: known.Offset + bytes.LastIndexByte(between, '\n') + 1}
	}
	if known.split == noSplit && !dialect.EndsAtCR {
		if length := len(data) - known.Offset; length <= min(longLine, len(data)/2) {
			return Position{Offset: len(data)}
		}
		known.split = splitterFor(data[known.Offset:], dialect)
	}
	f := newFramer(data, Position{offset, known.split}, len(data), dialect)
	_, next := f.lineEnd()
	return next
}

// safeCut returns the first safe boundary after from, or else the place at which it gave up.
func safeCut(data []byte, from Position, dialect Dialect) (Position, bool) {
	var last *cutTrail
	trails := map[uint64]*cutTrail{}
	lines := newLineReader(data, from, dialect)
	l := &lines.line
	cut, cutLine := Position{Offset: len(data)}, streamMemory+1
	for lineNumber, read := 0, 0; lineNumber <= cutLine+streamMemory; read++ {
		at, resumable := lines.position()
		if read > cutPatience && resumable {
			return at, false
		}
		if !lines.next() {
			break
		}
		if last == nil && (&trail{kind: wrapper.Journal}).owns(l) {
			continue // its stream is not known
		}
		owned := last != nil && last.owns(l)
		if !owned {
			key := l.streamKey()
			if last = trails[key]; last == nil {
				last = &cutTrail{trail: trail{lineNumber: -streamMemory - 1}}
				trails[key] = last
			}
		}
		if lineNumber == cutLine {
			cut = at
		}
		crosses := last.lineNumber < cutLine && lineNumber-last.lineNumber <= streamMemory && (owned || last.mayJoin(l, dialect))
		startsEntry := resumable && (!dialect.NewestFirst || l.Kind != wrapper.None)
		if lineNumber >= cutLine && crosses || lineNumber == cutLine && !startsEntry {
			cut, cutLine = Position{Offset: len(data)}, lineNumber+1
		}
		if last.note(l, lineNumber); dialect.NewestFirst && !owned {
			last.reach = l.reach()
		}
		lineNumber++
	}
	return cut, true
}

// cutTrail is a trail with the reach of its last line.
type cutTrail struct {
	trail
	reach int64
}

// mayJoin reports whether l and the stream's line before it can be of one record.
func (t *cutTrail) mayJoin(l *line, dialect Dialect) bool {
	if dialect.NewestFirst {
		return l.Partial || t.gap(l) <= t.reach
	}
	return t.partial || t.gap(l) <= l.reach()
}

// streamKey identifies the writer of the line.
func (l *line) streamKey() uint64 {
	if l.Host == nil && l.Program == nil && l.Stream == nil {
		return l.writerKey
	}
	return scan.Hash(scan.Hash(scan.Hash(l.writerKey, l.Host), l.Program), l.Stream)
}
