package payload

import (
	"bytes"

	"braid/index/internal/format/stamp"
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
	for _, opening := range ginkgoOpenings[:] {
		if scan.HasPrefix(text, opening.text) {
			return opening.severity, true
		}
	}
	return model.Unknown, false
}

var ginkgo = Format{Name: "ginkgo", Grouping: WithTraces, starts: "S<>[\xe2", read: readGinkgo, indented: true}

// readGinkgo reads a line whose time, if it has one, is at its end: "@ 01/02/06 15:04:05.999".
func readGinkgo(h *Header, text []byte) bool {
	severity, ok := ginkgoOpening(text)
	if !ok {
		return false
	}
	h.Severity, h.Body = severity, text
	first, _, _ := bytes.Cut(text, newline)
	if start := bytes.LastIndexByte(first, '/') - len("01/02"); start >= 0 {
		h.Inner, _ = stamp.ReadGinkgo(first[start:])
	}
	return true
}
