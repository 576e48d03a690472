package format

import (
	"iter"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

// Span is a stretch of a source, from Start to End-1.
type Span = scan.Span

// Entry is what the index keeps of a record.
type Entry struct {
	Span            // its first line, and those that directly follow it
	Line     uint32 // newlines between the start of the piece and the record
	Labels   uint32 // index into Parser.Labels
	Stamp    stamp.Stamp
	Severity model.Severity
	Traits   Traits
	further  uint32 // 1 + index into Parser.further
}

// Traits are flags for the records whose message is not simply one stretch of the source.
type Traits uint8

// The traits.
const (
	Scattered Traits = 1 << iota // it has further spans
	Encoded                      // it must be decoded before it is searched, as colours can split a word
	Escaped                      // its payload is a JSON string
	Exported                     // it is a line of braid's own JSONL
	partial
)

// Parser groups the lines of a piece into entries. Its results hold until the next Parse. The zero value is ready.
type Parser struct {
	Entries  []Entry
	Labels   []Labels
	Newlines int
	Doubts   Doubts

	survey                  scan.Survey
	further                 [][]Span
	line                    line
	decoder                 Decoder
	streams                 map[uint64]*stream
	last                    *stream
	labelID                 map[uint64]uint32
	raw                     []byte
	memo                    memo
	combined, hasTeamFormat bool // as the dialect says
	openings                openings
	payloads                payloadCache
	withoutMemo             bool // for the test that the memo changes nothing
}

// stream is one writer's state within a piece.
type stream struct {
	trail
	openRecord
	key        uint64
	writer     Labels
	writerHash uint64
	combined   bool   // the writer holds several components
	entry      int    // the open record, or -1
	blanks     []Span // lines that belong to the open record only if more of it follows
	adjacent   bool   // every line since the end of the open record is one of those
}

// batchLines is few enough that a batch's text is still in the core's cache when its entries are handed on.
const batchLines = 2 * streamMemory

// Parse reads data from from to to. Cut must have chosen both.
// It yields each entry once, in order, as soon as no later line can join it.
func (p *Parser) Parse(data []byte, from, to Position, dialect Dialect) iter.Seq[[]Entry] {
	return func(yield func([]Entry) bool) {
		p.reset()
		p.survey.Start(data, from.Offset)
		f := newFramer(data, from, to.Offset, dialect)
		f.survey = &p.survey
		p.combined, p.hasTeamFormat = dialect.Combined, dialect.Envelope.Custom != ""
		if dialect.Envelope.IsExport() {
			p.Newlines = p.addExport(data, from.Offset, to.Offset, dialect)
			p.rereadPartials(p.Entries, data, dialect)
			yield(p.Entries)
			return
		}
		if dialect.NewestFirst {
			p.addBackwards(&f, dialect)
		}
		for lineNumber, yielded, more := 0, 0, true; more; lineNumber += batchLines {
			more = p.addForwards(&f, dialect, lineNumber)
			closed := len(p.Entries)
			if more {
				closed = p.firstOpenEntry(lineNumber + batchLines)
			} else {
				f.surveyOn()
			}
			batch := p.Entries[yielded:closed]
			p.Newlines, yielded = f.newlines, closed
			p.rereadPartials(batch, data, dialect)
			more = yield(batch) && more
		}
	}
}

// Landmarks are those of the text that Parse has read so far.
func (p *Parser) Landmarks() *scan.Landmarks { return &p.survey.Landmarks }

// firstOpenEntry returns the first entry that the line with this number, or a later one, may join.
func (p *Parser) firstOpenEntry(lineNumber int) int {
	first := len(p.Entries)
	for _, s := range p.streams {
		if s.entry >= 0 && lineNumber-s.lineNumber <= streamMemory {
			first = min(first, s.entry)
		}
	}
	return first
}

func (p *Parser) reset() {
	if p.streams == nil {
		p.streams, p.labelID = map[uint64]*stream{}, map[uint64]uint32{}
	}
	clear(p.streams)
	clear(p.labelID)
	p.Entries, p.Labels, p.further, p.last = p.Entries[:0], p.Labels[:0], p.further[:0], nil
	p.Doubts = Doubts{}
	p.payloads.reset()
	p.memo.forget()
	p.openings.forget()
}

// addForwards adds a batch of lines, and reports whether it was a full one.
func (p *Parser) addForwards(f *framer, dialect Dialect, firstLine int) bool {
	mayMemo := dialect == Dialect{} && !p.withoutMemo
	var fr frame
	var shape headerShape
	for lineNumber := firstLine; lineNumber < firstLine+batchLines; lineNumber++ {
		if !f.next(&fr) {
			return false
		}
		text := f.data[fr.start:fr.end]
		var start *lineStart
		if !fr.odd && mayMemo && len(f.data)-fr.start >= len(lineStart{}) {
			start = (*lineStart)(f.data[fr.start:])
		}
		hasClock := start != nil && shape.readClock(start)
		isKlog := hasClock && shape.readKlog(start, len(text), p.memo.generation)
		if isKlog && p.addKnown(&shape, &fr, text, lineNumber) || hasClock && !isKlog && p.addOpened(&shape, &fr, f.data, lineNumber) {
			continue
		}
		p.line.read(text, dialect, fr.odd)
		p.add(&fr, lineNumber)
		if isKlog {
			p.remember(&shape, &fr, text)
		} else if hasClock && p.line.Grouping == payload.Alone {
			p.rememberOpening(&shape, &fr, text)
		}
	}
	return true
}

func (p *Parser) add(fr *frame, lineNumber int) {
	l := &p.line
	s := p.streamOf(l)
	if lineNumber-s.lineNumber > streamMemory {
		s.entry, s.trail = -1, trail{}
	}
	s.adjacent = s.adjacent && fr.follows && s.lineNumber == lineNumber-1
	switch {
	case l.Blank && !s.partial:
		s.afterBlank = true
		if s.entry >= 0 && len(s.blanks) < streamMemory {
			s.blanks = append(s.blanks, Span{Start: fr.start, End: fr.end})
		}
	case s.entry >= 0 && s.continues(&s.trail, l):
		p.extend(s, fr)
	case !l.Blank:
		p.start(s, fr)
	}
	s.note(l, lineNumber)
}

func (p *Parser) streamOf(l *line) *stream {
	if p.last != nil && p.last.owns(l) {
		return p.last
	}
	key := l.streamKey()
	if p.last == nil || p.last.key != key {
		if p.last = p.streams[key]; p.last == nil {
			s := &stream{key: key, entry: -1, writer: l.writer()}
			s.writerHash = s.writer.writerHash()
			s.combined = isCombined(s.writer.Program) || p.combined && s.writer.Program == ""
			p.last, p.streams[key] = s, s
		}
	}
	return p.last
}

func (p *Parser) start(s *stream, fr *frame) {
	l := &p.line
	s.openRecord.start(l)
	e := p.open(s, fr)
	e.Labels, e.Stamp, e.Severity, e.Traits = p.labelsOf(s, l), l.stamp(), l.level(), l.traits()
	if e.Severity == model.Unknown || e.Stamp.Kind == stamp.None {
		p.Doubts.note(l, e)
	}
	if p.hasTeamFormat && !l.declared {
		p.Doubts.Unmatched++
	}
}

// open adds an entry, which becomes the stream's open record.
func (p *Parser) open(s *stream, fr *frame) *Entry {
	s.entry, s.blanks, s.adjacent = len(p.Entries), s.blanks[:0], true
	p.Entries = append(p.Entries, Entry{})
	e := &p.Entries[s.entry]
	e.Start, e.End, e.Line = fr.start, fr.end, uint32(fr.newlines)
	return e
}

func (l *line) traits() Traits {
	var t Traits
	switch l.Kind {
	case wrapper.Docker, wrapper.JournalJSON:
		t = Escaped
	case wrapper.Slice:
		return Exported
	}
	if l.escaped {
		t |= Escaped
	}
	if l.Partial {
		t |= partial | Encoded
	}
	if l.Encoded {
		t |= Encoded
	}
	return t
}

func (p *Parser) extend(s *stream, fr *frame) {
	e := &p.Entries[s.entry]
	e.Traits |= p.line.traits()
	if s.adjacent && e.further == 0 {
		e.End = fr.end
	} else {
		if e.further == 0 {
			p.further = append(p.further, nil)
			e.further, e.Traits = uint32(len(p.further)), e.Traits|Scattered
		}
		spans := &p.further[e.further-1]
		if s.adjacent {
			(*spans)[len(*spans)-1].End = fr.end
		} else {
			*spans = append(append(*spans, s.blanks...), Span{Start: fr.start, End: fr.end})
		}
	}
	s.blanks, s.adjacent = s.blanks[:0], true
	s.openRecord.extend(&p.line)
}

// rereadPartials reads again the headers that may have been cut in two.
func (p *Parser) rereadPartials(batch []Entry, data []byte, dialect Dialect) {
	for i := range batch {
		e := &batch[i]
		if e.Traits&partial == 0 {
			continue
		}
		p.decoder.readRecord(p.Raw(data, e), dialect)
		labels := p.Labels[e.Labels]
		e.Severity, e.Labels = p.decoder.level(), p.intern(&labels, labels.writerHash(), p.decoder.Subsystem)
		e.Traits &^= partial
	}
}

// Further returns the spans of e after its first.
func (p *Parser) Further(e *Entry) []Span {
	if e.further == 0 {
		return nil
	}
	return p.further[e.further-1]
}

// Raw returns the lines of e. It holds until the next call.
func (p *Parser) Raw(data []byte, e *Entry) []byte {
	if e.further == 0 {
		return data[e.Start:e.End]
	}
	p.raw = AppendSpans(append(p.raw[:0], data[e.Start:e.End]...), data, p.Further(e))
	return p.raw
}

// AppendSpans appends each span as a further line.
func AppendSpans(raw, data []byte, spans []Span) []byte {
	for _, s := range spans {
		raw = append(append(raw, '\n'), data[s.Start:s.End]...)
	}
	return raw
}
