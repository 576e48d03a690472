package objects

import (
	"bytes"

	"braid/index/internal/jsonwalk"
)

// DeeperThan reports whether data nests more than limit levels.
// YAML is judged line by line, at two columns of indentation or one opening bracket a level.
func DeeperThan(data []byte, limit int) bool {
	for document := range Documents(data) {
		if StartsJSON(document) {
			if _, depth, _ := jsonwalk.Measure(document); depth > limit {
				return true
			}
			continue
		}
		for line := range bytes.Lines(document) {
			if len(line) > limit && lineDepth(line) > limit {
				return true
			}
		}
	}
	return false
}

func lineDepth(line []byte) int {
	content := bytes.TrimLeft(line, " -")
	depth := (len(line)-len(content))/2 + 1
	if len(content) > 0 {
		_, width := blockKey(content)
		content = bytes.TrimLeft(content[width:], " ")
	}
	if len(content) > 0 && (content[0] == '[' || content[0] == '{') {
		_, flow, _ := jsonwalk.Measure(content)
		depth += flow
	}
	return depth
}
