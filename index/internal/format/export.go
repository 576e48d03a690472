package format

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"braid/index/internal/format/envelope"
)

// lineReader reads the lines of a source from some place on, whether newlines or an export's syntax divide them.
type lineReader struct {
	line
	dialect  Dialect
	data     []byte
	framer   framer
	splitter envelope.Splitter
}

func newLineReader(data []byte, from Position, dialect Dialect) *lineReader {
	r := &lineReader{dialect: dialect, data: data}
	if dialect.Envelope.IsExport() {
		r.splitter = splitExport(data, from.Offset, len(data), &dialect)
	} else {
		r.framer = newFramer(data, from, len(data), dialect)
	}
	return r
}

func splitExport(data []byte, from, to int, dialect *Dialect) envelope.Splitter {
	var r envelope.Reader
	r.Use(&dialect.Envelope)
	return r.Split(data, from, to)
}

// position is where the next line is looked for, and whether a new reader that started there would go on as this one will.
func (r *lineReader) position() (at Position, resumable bool) {
	if r.dialect.Envelope.IsExport() {
		at.Offset, resumable = r.splitter.Offset()
		return at, resumable
	}
	return r.framer.at, r.framer.resumable()
}

// next reads the next line into r.line.
func (r *lineReader) next() bool {
	var fr frame
	var ok bool
	if r.dialect.Envelope.IsExport() {
		var record envelope.Record
		record, ok = r.splitter.Next()
		fr.start, fr.end, r.inherited = record.Start, record.End, record.Inherited
	} else {
		ok = r.framer.next(&fr)
	}
	if ok {
		r.read(r.data[fr.start:fr.end], r.dialect, fr.odd)
	}
	return ok
}

// firstLines yields up to limit lines that are not blank.
func firstLines(data []byte, dialect Dialect, limit int) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		for r := newLineReader(data, Position{}, dialect); limit > 0 && r.next(); {
			if r.Blank {
				continue
			}
			if limit--; !yield(&r.line) {
				return
			}
		}
	}
}

// recordAfter returns the first boundary of an export at or after offset. Only a walk from a known one can find it.
func recordAfter(data []byte, known Position, offset int, dialect Dialect) Position {
	for s := splitExport(data, known.Offset, len(data), &dialect); ; {
		_, more := s.Next()
		if at, resumable := s.Offset(); !more || resumable && at >= offset {
			return Position{Offset: at}
		}
	}
}

// addExport adds the records of an export from from to to, and returns the newlines in that stretch.
func (p *Parser) addExport(data []byte, from, to int, dialect Dialect) (newlines int) {
	type numbered struct {
		envelope.Record
		newlines int
	}
	var records []numbered
	for s := splitExport(data, from, to, &dialect); ; {
		record, ok := s.Next()
		if !ok {
			break
		}
		newlines, from = newlines+bytes.Count(data[from:record.Start], newline), record.Start
		records = append(records, numbered{record, newlines})
		if record.Malformed {
			p.Doubts.noteMalformed(newlines)
		}
	}
	if dialect.NewestFirst {
		slices.Reverse(records)
	}
	for n, record := range records {
		p.line.inherited = record.Inherited
		p.line.read(data[record.Start:record.End], dialect, false)
		p.add(&frame{start: record.Start, end: record.End, newlines: record.newlines}, n)
		p.payloads.keep(record.Start, p.line.Payload)
	}
	p.line.inherited = nil
	slices.SortFunc(p.Entries, func(a, b Entry) int { return cmp.Compare(a.Start, b.Start) })
	return newlines + bytes.Count(data[from:to], newline)
}

// payloadCache keeps the payloads of a piece's envelopes, since reading one a second time costs as much as the first.
type payloadCache struct {
	text    []byte
	byStart map[int]Span
}

func (c *payloadCache) reset() {
	c.text = c.text[:0]
	clear(c.byStart)
}

func (c *payloadCache) keep(start int, payload []byte) {
	if c.byStart == nil {
		c.byStart = map[int]Span{}
	}
	c.byStart[start] = Span{Start: len(c.text), End: len(c.text) + len(payload)}
	c.text = append(c.text, payload...)
}

// Payload is Decoder.Payload for an entry, whose lines are raw. It holds until the next call.
func (p *Parser) Payload(e *Entry, raw []byte, dialect Dialect) []byte {
	if kept, ok := p.payloads.byStart[e.Start]; ok && e.further == 0 {
		return p.payloads.text[kept.Start:kept.End]
	}
	return p.decoder.Payload(raw, dialect)
}
