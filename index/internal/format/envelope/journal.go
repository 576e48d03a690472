package envelope

import (
	"bytes"
	"encoding/binary"
	"strings"

	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
)

// journalctl writes an entry's fields one to a line in two of its forms:
//
//	-o export                              -o verbose
//	__CURSOR=s=...                         Tue 2024-05-14 10:00:00.250000 UTC [s=...]
//	__REALTIME_TIMESTAMP=1715680800250000      _HOSTNAME=node-a
//	MESSAGE=...                                MESSAGE=...

var isJournalKeyByte = scan.Class(scan.Capitals + scan.Digits + "_")

const verboseIndent = "    "

func isVerboseHeading(line []byte) bool {
	return stamp.StartsWithWeekday(line) && bytes.Contains(line, []byte(" [s="))
}

// cutJournalField returns the field that text starts with and its length, which is 0 where there is none.
func cutJournalField(text []byte) (name, value []byte, length int) {
	start := 0
	if scan.HasPrefix(text, verboseIndent) {
		start = len(verboseIndent)
	}
	end := scan.SkipClass(text, start, &isJournalKeyByte)
	const sizeLength = 8
	switch name = text[start:end]; {
	case end == start:
	case scan.At(text, end) == '=':
		length = lineEnd(text, end)
		for start > 0 && scan.HasPrefix(text[length:], verboseIndent+" ") { // a value of several lines
			length = lineEnd(text, length)
		}
		return name, bytes.TrimRight(text[end+1:length], " \t\r\n"), length
	case scan.At(text, end) == '\n' && start == 0 && len(text) >= end+1+sizeLength: // a value that holds newlines has its size before it
		rest := text[end+1+sizeLength:]
		size := int(min(binary.LittleEndian.Uint64(text[end+1:]), uint64(len(rest))))
		if text[end+sizeLength] == 0 {
			return name, rest[:size], min(len(text), len(text)-len(rest)+size+1)
		}
	}
	return nil, nil, 0
}

// nextJournalEntry takes an entry, which ends before a line that is no field or that repeats its first key.
func (s *Splitter) nextJournalEntry() Record {
	start := s.at
	first, _, length := cutJournalField(s.data[start:])
	if length == 0 {
		heading := s.nextLine()
		if !isVerboseHeading(s.data[start:heading.End]) {
			return heading
		}
	}
	for s.at += length; ; s.at += length {
		var name []byte
		if name, _, length = cutJournalField(s.data[s.at:]); length == 0 || bytes.Equal(name, first) {
			return Record{Start: start, End: s.at}
		}
	}
}

func (r *Reader) readJournalFields(text []byte) bool {
	if heading := lineEnd(text, 0); isVerboseHeading(text[:heading]) {
		r.Stamp, _ = stamp.ReadJournalFull(text)
		text = text[heading:]
	}
	for {
		name, value, length := cutJournalField(text)
		if length == 0 {
			return r.ranks[Line] > 0
		}
		if text[0] == ' ' && bytes.IndexByte(value, '\n') >= 0 {
			value = bytes.ReplaceAll(value, []byte("\n"+strings.Repeat(" ", len(verboseIndent)+len(name)+1)), []byte("\n"))
		}
		r.canonical = appendCanonical(r.canonical[:0], name, false)
		k := r.lookUp(r.canonical)
		r.offer(k, value)
		r.keep(scan.View(name), k, value, false)
		text = text[length:]
	}
}
