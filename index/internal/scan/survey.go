package scan

import "bytes"

// The parsers want four things of every line: where it ends, whether it has an odd byte, where it says
// "pod", and where it has an ID. Four searches of each line spend most of their time starting and stopping,
// so a Survey finds all four in one pass over a block, as simdjson's first stage does, and lists their places.

// surveyBlock is small enough to stay in the nearest cache until its lines have been read.
const surveyBlock = 8 << 10

// Span is a stretch of text, from Start to End-1.
type Span struct{ Start, End int }

// Landmarks are where a text may speak of a pod. Both lists are in order.
type Landmarks struct {
	PodWords []int  // where "pod" starts, in any case
	IDRuns   []Span // as IDRun finds them
}

// Survey goes through a text a block at a time. Its places count from the start of the data.
type Survey struct {
	Newlines  []int // of the last block
	Landmarks       // of all the blocks so far
	End       int   // of the last block
	OddEnd    int   // Odd finds nothing from here to End

	data     []byte
	runStart int // of the ID bytes that reach End
}

var podWord = NewFoldedLiteral("pod")

// Start begins a survey of data from an offset, and reuses the lists of the last one.
func (s *Survey) Start(data []byte, from int) {
	*s = Survey{s.Newlines[:0], Landmarks{s.PodWords[:0], s.IDRuns[:0]}, from, from, data, from}
}

// Advance surveys the next block, which ends at or before limit. An ID that reaches limit is taken to end there.
func (s *Survey) Advance(limit int) {
	from, to := s.End, min(limit, s.End+surveyBlock)
	s.Newlines, s.End = s.Newlines[:0], to
	s.searchApart(s.searchTogether(from, to), to)
	if to == limit {
		s.endRun(to)
	}
}

// searchApart is the survey as four searches. It does what the vector pass leaves, or all of it on other processors.
func (s *Survey) searchApart(from, to int) {
	if from == to {
		return
	}
	for at := from; ; at++ {
		i := bytes.IndexByte(s.data[at:to], '\n')
		if i < 0 {
			break
		}
		at += i
		s.Newlines = append(s.Newlines, at)
	}
	if Odd(s.data[from:min(len(s.data), to+oddReach)]) < to-from {
		s.OddEnd = s.End
	}
	for at := from; at < to; at++ {
		i := podWord.Index(s.data[at:min(len(s.data), to+len("od"))])
		if i < 0 {
			break
		}
		at += i
		s.PodWords = append(s.PodWords, at)
	}
	s.findRuns(from, to)
}

func (s *Survey) findRuns(from, to int) {
	first := SkipClass(s.data[:to], from, &isIDByte)
	if first == to {
		return
	}
	s.endRun(first)
	for s.runStart = to; isIDByte[s.data[s.runStart-1]]; {
		s.runStart--
	}
	for at := first; ; {
		start, end := IDRun(s.data[at:s.runStart])
		if start < 0 {
			return
		}
		s.IDRuns = append(s.IDRuns, Span{at + start, at + end})
		at += end
	}
}

func (s *Survey) endRun(end int) {
	if end-s.runStart >= minIDRun {
		s.IDRuns = append(s.IDRuns, Span{s.runStart, end})
	}
	s.runStart = end
}
