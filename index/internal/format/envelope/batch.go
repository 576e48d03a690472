package envelope

import (
	"bytes"
	"cmp"
	"slices"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

// batchKeys hold lists of records, or lead to them, in the answers of the platforms' APIs.
var batchKeys = []string{
	"resourceLogs", "scopeLogs", "instrumentationLibraryLogs", "logRecords", "resource_logs", "scope_logs", "log_records", // OTLP
	"hits", "responses", "rawResponse", // Elasticsearch
	"events", "logEvents", "results", // CloudWatch, Splunk
	"data", "result", "streams", "values", // Loki
	"entries", "records", "logs",
}

var isPunctuation = scan.Class(" \t\r\n\x00\x1e,]}")

// nextJSON takes the next value at the top level, where a list of records counts only as punctuation.
// So JSON Lines, an array and objects that are spread over lines are all one syntax.
func (s *Splitter) nextJSON() Record {
	data, start := s.data, s.at
	switch c := data[start]; {
	case isPunctuation[c] || c == '[' && opensList(data[start:]):
		s.at++
		return Record{}
	case c != '{' && (c != '[' || !isPair(data[start:])):
		if before := bytes.TrimRight(data[:start], " \t"); len(before) == 0 || before[len(before)-1] == '\n' {
			s.at = len(before) // a line of text keeps its indent
		}
		return s.nextLine()
	}
	end, whole := s.valueEnd(start)
	s.at = end
	if s.whole && s.reader.layout.Batched && s.addBatch(start, end, nil, 0) {
		if n := len(s.pending); n > 0 && !whole {
			s.pending[n-1].Malformed = true
		}
		return Record{}
	}
	return Record{Start: start, End: end, Malformed: !whole}
}

// isPair reports whether an array is itself one record: a time and a line, or CloudWatch's list of fields.
func isPair(array []byte) bool {
	first := array[jsonwalk.SkipSpace(array, 1):]
	if scan.At(first, 0) == '{' {
		return scan.HasPrefix(first[jsonwalk.SkipSpace(first, 1):], `"field"`)
	}
	when := jsonwalk.Items(array[:min(len(array), payload.LongestHeader)])
	return when.Next() && scan.At(array, jsonwalk.SkipSpace(array, when.End)) == ',' && stamp.OfValue(when.Value).Kind != stamp.None
}

func opensList(array []byte) bool {
	first := scan.At(array, jsonwalk.SkipSpace(array, 1))
	return (first == '{' || first == '[' || first == ']') && !isPair(array)
}

// valueEnd returns where the value at start ends. A damaged one ends before the next line that opens an object
// at its own indent, so that it does not take the rest of the file with it.
func (s *Splitter) valueEnd(start int) (end int, whole bool) {
	lineStart := len(bytes.TrimRight(s.data[:start], " \t"))
	text := s.data[start:]
	if lineStart == 0 || s.data[lineStart-1] == '\n' {
		s.sibling = append(append(append(s.sibling[:0], '\n'), s.data[lineStart:start]...), '{')
		if i := bytes.Index(text, s.sibling); i >= 0 {
			text = text[:i]
		}
	}
	length, _, whole := jsonwalk.Measure(text)
	// A batch may put its records on lines of their own with no indent. The count keeps a file of damaged ones from costing quadratic time.
	const mostUnclosed = 8
	if !whole && s.unclosed < mostUnclosed && scan.HasSuffix(bytes.TrimSpace(text), "[") {
		if length, _, whole := jsonwalk.Measure(s.data[start:]); whole {
			return start + length, true
		}
		s.unclosed++
	}
	return start + length, whole
}

// addBatch adds the records of the value from start to end to s.pending, and reports whether that value is a batch.
func (s *Splitter) addBatch(start, end int, inherited *Envelope, depth int) bool {
	const deepestBatch = 10
	value := s.data[start:end]
	if depth > deepestBatch {
		return false
	}
	if value[0] == '[' {
		if !opensList(value) {
			return false
		}
		for _, item := range spansOf(jsonwalk.Items(value), value, start) {
			if !s.addBatch(item.start, item.end, inherited, depth+1) {
				s.pending = append(s.pending, Record{Start: item.start, End: item.end, Inherited: inherited})
			}
		}
		return true
	}
	members := spansOf(jsonwalk.Members(value), value, start)
	isBatch := func(m span) bool {
		return slices.Contains(batchKeys, scan.View(m.key)) && (s.data[m.start] == '[' || s.data[m.start] == '{')
	}
	if !slices.ContainsFunc(members, isBatch) {
		return false
	}
	r := s.reader
	r.Envelope, r.buffer, r.canonical = *cmp.Or(inherited, &Envelope{}), nil, r.canonical[:0]
	w := walk{Reader: r}
	for _, m := range members {
		if !isBatch(m) {
			w.member(m.key, s.data[m.start:m.end], "", 1)
		} else if r.seen != nil {
			r.seen[string(m.key)] = true
		}
	}
	if r.ranks[Line] > 0 && r.ranks[Time] > 0 { // a record that has a list among its fields
		return false
	}
	shared := r.Envelope
	r.buffer = nil // shared points into it
	shared.Parts[Line], shared.UnknownLevel = nil, nil
	clear(shared.ranks[:Level+1]) // a record's own time and level come first
	found := false
	for _, m := range members {
		if isBatch(m) && s.addBatch(m.start, m.end, &shared, depth+1) {
			found = true
		}
	}
	return found
}

// span is a member or item, by its place in the source.
type span struct {
	key        []byte
	start, end int
}

// spansOf returns all that w walks in a value that stands at offset. The last may be cut off.
func spansOf(w jsonwalk.Walker, value []byte, offset int) (spans []span) {
	for w.Next() {
		spans = append(spans, span{w.Key, offset + w.Start, offset + w.End})
	}
	if key, rest := w.CutOff(); !w.Closed() && len(rest) > 0 {
		spans = append(spans, span{key, offset + len(value) - len(rest), offset + len(value)})
	}
	return spans
}
