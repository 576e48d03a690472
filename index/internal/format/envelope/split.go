package envelope

import (
	"bytes"

	"braid/index/internal/scan"
)

// Record is where one envelope of an export stands, or a line between envelopes.
type Record struct {
	Start, End int
	Inherited  *Envelope // what its batch says of it, or nil
	Malformed  bool      // it is cut off, or does not fit the syntax
}

// Splitter divides an export into records.
type Splitter struct {
	reader  *Reader
	data    []byte
	at, end int
	whole   bool     // data is the source, and not the text of records that have been split from it
	pending []Record // the rest of a batch

	sibling  []byte // what starts the next JSON object at the current indent
	unclosed int    // JSON values that were searched to the end of data in vain
}

// Split divides data from from to to, which are 0, len(data) or offsets that a Splitter gave. It uses r while it runs.
func (r *Reader) Split(data []byte, from, to int) Splitter {
	return Splitter{reader: r, data: data, at: from, end: to, whole: true}
}

// SplitRecords divides the text of several records that newlines join.
func (r *Reader) SplitRecords(text []byte) Splitter {
	return Splitter{reader: r, data: text, end: len(text)}
}

// Offset is where the next record is looked for, and whether a new Splitter could start there.
func (s *Splitter) Offset() (offset int, resumable bool) { return s.at, len(s.pending) == 0 }

// Next returns the next record. None is empty.
func (s *Splitter) Next() (Record, bool) {
	for len(s.pending) > 0 || s.at < s.end {
		var record Record
		switch {
		case len(s.pending) > 0:
			record, s.pending = s.pending[0], s.pending[1:]
		case scan.HasPrefix(s.data[s.at:], "\ufeff"):
			s.at += len("\ufeff")
		case s.reader.layout.Syntax == CSV:
			record = s.nextRow()
		case s.reader.layout.Syntax == JournalFields:
			record = s.nextJournalEntry()
		default:
			record = s.nextJSON()
		}
		record.End = record.Start + len(bytes.TrimRight(s.data[record.Start:record.End], " \t\r\n\x00"))
		if record.End > record.Start {
			return record, true
		}
	}
	return Record{}, false
}

// nextLine takes the rest of the line.
func (s *Splitter) nextLine() Record {
	start := s.at
	s.at = lineEnd(s.data, start)
	return Record{Start: start, End: s.at}
}

// lineEnd returns where the line after the one at data[at] starts.
func lineEnd(data []byte, at int) int {
	if i := bytes.IndexByte(data[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(data)
}
