package envelope

import (
	"bytes"

	"braid/index/internal/format/colour"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
)

// detectPrefix returns the prefix behind which the sample's lines say the most of themselves.
func detectPrefix(sample []byte) Layout {
	const enoughOrdinary = 3
	var lines [][]byte
	ordinary := 0
	for line := range bytes.Lines(bytes.TrimPrefix(sample, []byte("\ufeff"))) {
		if line = bytes.TrimSpace(line[:min(len(line), 2*payload.LongestHeader)]); colour.MayBeIn(line) {
			line = colour.AppendStripped(nil, line)
		}
		if bytes.Contains(line, []byte(scan.NoBreakSpace)) {
			line = bytes.ReplaceAll(line, []byte(scan.NoBreakSpace), []byte(" "))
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
	for i, p := range prefixes {
		matched, headed, score := 0, 0, 0
		for _, line := range lines {
			if at := prefixRegexps[i]().FindIndex(line); at != nil {
				parts := headerParts(line[at[1]:])
				if p.proof == newHeaders && headerParts(line) > 0 {
					parts = 0
				}
				matched, headed, score = matched+1, headed+min(parts, 1), score+parts
			}
		}
		isProven := 5*headed >= matched
		switch p.proof {
		case itself:
			isProven, score = true, score+1
		case allHeaders:
			isProven = matched > 1 && 2*score > 3*matched
		}
		if 2*matched > len(lines) && isProven && score > bestScore {
			best, bestScore = Layout{Syntax: Prefix, Prefix: uint8(i), Name: p.name}, score
		}
	}
	return best
}

// startsWithHeader reports whether a line starts with its own stamp or level, and so has no prefix.
func startsWithHeader(line []byte) bool {
	opening := line[:min(len(line), longestOpening)]
	for i, p := range prefixes {
		if p.hint != "" && bytes.Contains(opening, scan.BytesOf(p.hint)) && prefixRegexps[i]().Match(line) {
			return false
		}
	}
	_, end := stamp.ReadAny(bytes.TrimPrefix(line, []byte("[")), stamp.UsualOrder)
	word := scan.SkipLetters(line, 0)
	return end > 0 || line[0] == '{' || scan.At(line, word) == '=' || scan.SkipCapitals(line, 0) > 0 && headerParts(line) > 0
}

// longestOpening is how far into a line a prefix's hint is looked for.
const longestOpening = 64
