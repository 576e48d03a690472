package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// ginkgoOpenings start the lines of Ginkgo's timeline. Its "Jan 2 15:04:05.000: INFO: " lines are plain ones.
var ginkgoOpenings = [...]struct {
	text     string
	severity model.Severity
}{
	{"STEP: ", model.Unknown}, {"> Enter [", model.Unknown}, {"< Exit [", model.Unknown}, {"[SKIPPED]", model.Unknown},
	{"[FAILED]", model.Error}, {"[FAIL]", model.Error}, {"[PANICKED]", model.Error}, {"[PANICKED!]", model.Error},
	{"[TIMEDOUT]", model.Error}, {"[INTERRUPTED]", model.Error},
}

func ginkgoOpening(text []byte) (model.Severity, bool) {
	text = bytes.TrimPrefix(text, []byte("• "))
	for _, opening := range ginkgoOpenings {
		if scan.HasPrefix(text, opening.text) {
			return opening.severity, true
		}
	}
	return model.Unknown, false
}

func isGinkgo(text []byte) bool {
	_, ok := ginkgoOpening(text)
	return ok
}

// readGinkgo reads a line whose time, if it has one, is at its end: "@ 01/02/06 15:04:05.999".
func readGinkgo(l *line, text []byte) bool {
	severity, ok := ginkgoOpening(text)
	if !ok {
		return false
	}
	l.form, l.severity, l.body = textForm, severity, text
	const dateLength = len("01/02/06 ")
	first, _, _ := bytes.Cut(text, newline)
	start := bytes.LastIndexByte(first, '/') - len("01/02")
	if start < 0 || len(first) < start+dateLength || first[start+2] != '/' {
		return true
	}
	date, ok := midnight(2000+twoDigits(first[start+6:]), twoDigits(first[start:]), twoDigits(first[start+3:]))
	if stamp, end := readClock(first, start+dateLength, date, Zoneless); ok && end > 0 {
		l.inner = stamp
	}
	return true
}
