package format

import (
	"bytes"

	"braid/index/internal/scan"
)

const (
	// longLine is the length past which a line may be a whole log that lost its newlines.
	longLine = 64 << 10
	// nulRun is how many NULs end a line. A crash or a copied rotation leaves many; a message may hold one.
	nulRun = 4
)

var byteOrderMark = []byte("\ufeff")

// Position is a place in a source at which a line starts.
type Position struct {
	Offset int
	split  splitter // set inside a line that lost its newlines
}

// frame is one line, without its ending.
type frame struct {
	start, end int
	newlines   int  // that the framer had passed at start
	odd        bool // it may hold colours
	follows    bool // only a newline stands between the frame before and this one
}

// framer divides text into lines: at newlines, at runs of NULs, and at the headers in a line that lost its newlines.
type framer struct {
	data     []byte // the whole source, since whether a line is long does not depend on the piece
	dialect  Dialect
	at       Position
	end      int
	newlines int
	follows  bool

	survey   *scan.Survey // nil where only a few lines are read
	surveyed []int        // the newlines of its last block that have not been passed

	holedEnd int // the end of a stretch that is being divided at NULs, and where to go on from then
	resume   Position
	flat     flatScan
}

func newFramer(data []byte, from Position, end int, dialect Dialect) framer {
	return framer{data: data, dialect: dialect, at: from, end: end}
}

// resumable reports whether a new framer that started here would go on as this one will.
func (f *framer) resumable() bool { return f.holedEnd == 0 }

// next fills fr with the next line.
func (f *framer) next(fr *frame) bool {
	start := f.at.Offset
	if start >= f.end {
		return false
	}
	fr.start, fr.newlines, fr.follows, fr.odd = start, f.newlines, f.follows, false
	if len(f.surveyed) == 0 || f.surveyed[0] < start {
		f.surveyOn()
	}
	if len(f.surveyed) == 0 {
		f.nextUnusual(fr)
		return true
	}
	end := f.surveyed[0]
	if end == start || end-start > min(longLine, len(f.data)/2) || start < f.survey.OddEnd || f.at.split != noSplit || f.holedEnd != 0 ||
		f.data[start] == byteOrderMark[0] || f.data[end-1] == '\r' || f.dialect.EndsAtCR {
		f.nextUnusual(fr)
		return true
	}
	fr.end, f.at.Offset, f.follows, f.surveyed = end, end+1, true, f.surveyed[1:]
	f.newlines++
	return true
}

// surveyOn advances the survey until it has found a newline at or after f.at, or has reached f.end.
func (f *framer) surveyOn() {
	for f.survey != nil {
		for len(f.surveyed) > 0 && f.surveyed[0] < f.at.Offset {
			f.surveyed = f.surveyed[1:]
		}
		if len(f.surveyed) > 0 || f.survey.End == f.end {
			return
		}
		f.survey.Advance(f.end)
		f.surveyed = f.survey.Newlines
	}
}

func (f *framer) nextUnusual(fr *frame) {
	next := f.resume
	if fr.end = f.holedEnd; fr.end == 0 {
		fr.end, next = f.lineEnd()
	}
	f.holedEnd = 0
	if f.survey == nil || fr.start < f.survey.OddEnd || fr.end > f.survey.End {
		fr.odd = scan.Odd(f.data[fr.start:fr.end]) < fr.end-fr.start
	}
	if fr.odd && bytes.IndexByte(f.data[fr.start:fr.end], 0) >= 0 {
		if after, holed := f.cutAtNULs(fr); holed {
			f.at.Offset, f.resume, f.follows = after, next, false
			return
		}
		f.follows = false
	} else {
		f.follows = next.split == noSplit && !f.dialect.EndsAtCR
	}
	if next.split == noSplit && f.data[next.Offset-1] == f.dialect.lineEnd() {
		f.newlines++
	}
	f.at = next
	for fr.end > fr.start && f.data[fr.end-1] == '\r' {
		fr.end--
	}
	if fr.end > fr.start && f.data[fr.start] == byteOrderMark[0] && bytes.HasPrefix(f.data[fr.start:fr.end], byteOrderMark) {
		fr.start, fr.follows = fr.start+len(byteOrderMark), false
	}
}

// lineEnd returns where the line at f.at ends, and where the next starts.
func (f *framer) lineEnd() (int, Position) {
	start, split := f.at.Offset, f.at.split
	if f.dialect.EndsAtCR {
		text, _, _ := bytes.Cut(f.data[start:], []byte("\r"))
		return start + len(bytes.TrimSuffix(text, newline)), Position{Offset: min(start+len(text)+1, len(f.data))}
	}
	if split == noSplit {
		rest := f.data[start:]
		length := bytes.IndexByte(rest[:min(len(rest), longLine+1)], '\n')
		if length >= 0 && length <= len(f.data)/2 {
			return start + length, Position{Offset: start + length + 1}
		}
		if length < 0 && len(rest) <= min(longLine, len(f.data)/2) {
			return len(f.data), Position{Offset: len(f.data)}
		}
		split = splitterFor(rest, f.dialect)
	}
	end, isHeader := f.flat.next(f.data, start, split)
	if isHeader {
		return end - 1, Position{end, split}
	}
	return end, Position{Offset: min(end+1, len(f.data))}
}

// cutAtNULs trims NULs from fr and ends it at the first run of them. It reports whether text follows the run.
func (f *framer) cutAtNULs(fr *frame) (after int, holed bool) {
	text := trimNULs(f.data[fr.start:fr.end])
	fr.start, fr.follows = fr.end-len(text), false
	if i := bytes.Index(text, make([]byte, nulRun)); i >= 0 {
		f.holedEnd, fr.end = fr.end, fr.start+i
		if after = f.holedEnd - len(trimNULs(text[i:])); after < f.holedEnd {
			return after, true
		}
		f.holedEnd = 0
	}
	fr.end = fr.start + len(bytes.TrimRight(f.data[fr.start:fr.end], "\x00\r"))
	return 0, false
}

var zeros [4096]byte

// trimNULs is bytes.TrimLeft, but quick on the gigabytes of a sparse file.
func trimNULs(text []byte) []byte {
	for len(text) >= len(zeros) && bytes.Equal(text[:len(zeros)], zeros[:]) {
		text = text[len(zeros):]
	}
	return bytes.TrimLeft(text, "\x00")
}
