package envelope

import (
	"bytes"
	"slices"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

const (
	// SampleSize is how much of a source Detect looks at.
	SampleSize     = 256 << 10
	sampledRecords = 8
	sampledLines   = 40
)

// Detect returns the layout of the source that starts with sample, which may be cut off anywhere.
func Detect(sample []byte) Layout {
	sample, endsAtCR := withNewlines(sample)
	if layout := detectExport(sample, Layout{EndsAtCR: endsAtCR}); layout.IsExport() && (!endsAtCR || layout.Syntax != JournalFields) {
		return layout
	}
	return detectPrefix(sample)
}

// withNewlines replaces the carriage returns of a text that has no newline, and reports whether it did.
func withNewlines(sample []byte) ([]byte, bool) {
	if bytes.IndexByte(sample, '\n') >= 0 || bytes.IndexByte(sample, '\r') < 0 {
		return sample, false
	}
	return bytes.ReplaceAll(sample, []byte("\r"), []byte("\n")), true
}

// detectExport completes a layout that may hold a team's format.
func detectExport(sample []byte, layout Layout) Layout {
	const mostTitleLines = 10
	rest := bytes.TrimPrefix(sample, []byte("\ufeff"))
	for titles := 0; titles < mostTitleLines && len(rest) > 0; rest = rest[lineEnd(rest, 0):] {
		line := bytes.TrimSpace(rest[:lineEnd(rest, 0)])
		switch text := bytes.TrimSpace(rest); {
		case len(line) == 0:
			continue
		case scan.HasPrefix(line, "__CURSOR=") || scan.HasPrefix(line, "__REALTIME_TIMESTAMP=") || isVerboseHeading(line):
			return Layout{Syntax: JournalFields, Name: journalName}
		case scan.HasPrefix(line, "\x1e{"): // journalctl -o json-seq
			return detectJSON(text, 0, layout)
		case line[0] == '{' || line[0] == '[' && opensList(text) || isTaggedObject(line):
			return detectJSON(text, len(line), layout)
		case headerParts(line) > 1:
			return Layout{}
		}
		if found := detectCSV(line, layout); found.IsExport() {
			return found
		}
		titles++
	}
	return Layout{}
}

// headerParts counts which of a stamp and a level a line has, and counts a wrapper as both.
func headerParts(line []byte) (count int) {
	var w wrapper.Wrapper
	var h payload.Header
	if w.Read(line); w.Kind != wrapper.None {
		return 2
	}
	h.Read(line, payload.Outer{})
	if h.Inner.Kind != stamp.None {
		count++
	}
	if h.Severity != model.Unknown {
		count++
	}
	return count
}

func detectCSV(header []byte, layout Layout) Layout {
	const longestHeader = 32 << 10
	for _, separator := range []byte(",;\t|") {
		if len(header) > longestHeader || bytes.IndexByte(header, separator) < 0 && string(bytes.Trim(header, `"`)) != "_raw" {
			continue
		}
		layout.Syntax, layout.Separator, layout.Header = CSV, separator, string(header)
		r, seen := Reader{}, map[string]bool{}
		r.Use(&layout)
		for _, c := range r.plan.columns {
			seen[c.name] = true
		}
		if layout.Custom == "" {
			layout.Name = platformOf(seen)
			r.Use(&layout)
		}
		if r.plan.has(Line) && (r.plan.has(Time) || layout.Name != "" && layout.Name != fluentName || seen["@message"]) {
			return layout
		}
	}
	return Layout{}
}

// detectJSON tells an export from a program's own JSON lines, and from a document that is no log.
func detectJSON(text []byte, firstLine int, layout Layout) Layout {
	layout.Syntax, layout.Batched = JSON, true
	r := Reader{seen: map[string]bool{}}
	r.Use(&layout)
	var records []Record
	for s := r.Split(text, 0, len(text)); len(records) < sampledRecords; {
		record, ok := s.Next()
		if !ok {
			break
		}
		records = append(records, record)
		r.Read(text[record.Start:record.End], nil)
	}
	if len(records) == 0 {
		return Layout{}
	}
	layout.Batched = slices.ContainsFunc(records, func(r Record) bool { return r.Inherited != nil })
	isLines := !layout.Batched && records[0].Start == 0 && records[0].End <= firstLine
	if layout.Custom != "" {
		if isLines {
			return Layout{}
		}
		return layout
	}
	layout.Name = platformOf(r.seen)
	isShipped := r.seen["kubernetes"] || r.seen["_p"] || r.seen["logtag"] || r.seen["date"] // Fluent Bit keeps the keys of Docker's lines
	var w wrapper.Wrapper
	if w.Read(text[:firstLine]); isLines && text[0] == '{' && w.Kind != wrapper.None && !isShipped {
		return Layout{}
	}
	r.Use(&layout)
	var timed, lined, headed int
	for _, record := range records {
		if !r.Read(text[record.Start:record.End], record.Inherited) {
			continue
		}
		hasLine := r.ranks[Line] > 0
		if headerParts(r.Parts[Line]) > 1 && (hasLine || !isLines) {
			headed++
		}
		if r.Stamp.Kind != stamp.None && hasLine {
			timed++
		}
		if r.Stamp.Kind != stamp.None || hasLine {
			lined++
		}
	}
	switch n := len(records); {
	case 2*headed >= n, layout.Name != "" && 2*lined >= n && (layout.Name != fluentName || timed > 0 || r.seen["kubernetes"]), !isLines && n > 1 && 2*timed > n:
		return layout
	}
	return Layout{}
}
