package envelope

import (
	"bytes"
	"slices"

	"braid/index/internal/format/colour"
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

// Detect returns the layout of the source that starts with sample.
func Detect(sample []byte) Layout {
	if layout := DetectExport(sample); layout.IsExport() {
		return layout
	}
	return detectPrefix(sample)
}

// DetectExport is Detect for exports alone. The sample may be cut off anywhere.
func DetectExport(sample []byte) Layout { return detectExport(sample, Layout{}) }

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
		case line[0] == '{' || line[0] == '[' && opensList(text) || bytes.IndexByte(line, '{') > 0 && scan.HasSuffix(bytes.TrimSuffix(line, []byte("]")), "}") &&
			(bytes.Count(line, []byte("\t")) == 2 || line[len(line)-1] == ']') && taggedObject().Match(line):
			if titles > 0 && layout.Custom == "" && len(line) > 1 {
				return Layout{}
			}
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
	var w wrapper.Wrapper
	if w.Read(text[:firstLine]); isLines && w.Kind != wrapper.None && !r.seen["kubernetes"] && text[0] == '{' {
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
	case 2*headed > n, layout.Name != "" && lined > 0 && (layout.Name != fluentName || timed > 0 || r.seen["kubernetes"]), !isLines && n > 1 && 2*timed > n:
		return layout
	}
	return Layout{}
}

// detectPrefix returns the prefix behind which the sample's lines say the most of themselves.
func detectPrefix(sample []byte) Layout {
	const enoughOrdinary = 3
	var lines [][]byte
	ordinary := 0
	for line := range bytes.Lines(bytes.TrimPrefix(sample, []byte("\ufeff"))) {
		if line = bytes.TrimSpace(line[:min(len(line), 2*payload.LongestHeader)]); colour.MayBeIn(line) {
			line = colour.AppendStripped(nil, line)
		}
		if len(line) == 0 || wrapper.IsMarker(line) {
			continue
		}
		if startsWithHeader(line) {
			ordinary++
		} else {
			lines = append(lines, line)
		}
		if ordinary == enoughOrdinary && len(lines) < enoughOrdinary || len(lines)+ordinary == sampledLines {
			break
		}
	}
	if len(lines) <= ordinary {
		return Layout{}
	}
	best, bestScore := Layout{}, 0
	for _, p := range prefixes {
		matched, headed, score := 0, 0, 0
		for _, line := range lines {
			if at := prefixNamed(p.name).FindIndex(line); at != nil {
				parts := headerParts(line[at[1]:])
				matched, headed, score = matched+1, headed+min(parts, 1), score+parts
			}
		}
		if p.hint != "" {
			headed, score = matched, score+matched
		}
		if 2*matched > len(lines) && 5*headed >= matched && score > bestScore {
			best, bestScore = Layout{Syntax: Prefix, Name: p.name}, score
		}
	}
	return best
}

// startsWithHeader reports whether a line starts with its own stamp or level, and so has no prefix.
func startsWithHeader(line []byte) bool {
	opening := line[:min(len(line), longestOpening)]
	for _, p := range prefixes {
		if p.hint != "" && bytes.Contains(opening, scan.BytesOf(p.hint)) && prefixNamed(p.name).Match(line) {
			return false
		}
	}
	_, end := stamp.ReadAny(bytes.TrimPrefix(line, []byte("[")), stamp.UsualOrder)
	word := scan.SkipLetters(line, 0)
	return end > 0 || line[0] == '{' || scan.At(line, word) == '=' || scan.SkipCapitals(line, 0) > 0 && headerParts(line) > 0
}

// longestOpening is how far into a line a prefix's hint is looked for.
const longestOpening = 64
