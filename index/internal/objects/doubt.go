package objects

import "bytes"

// isDoubtful reports whether block YAML shows a sign of damage: a tab for indentation, or a value that opens a bracket or
// a quote and does not close it. To check all of every object would take many times as long, so only such a one goes to the library.
func isDoubtful(v Value) bool {
	if v.syntax != blockYAML || pairsUp(v.text) && !bytes.Contains(v.text, []byte("\n\t")) {
		return false
	}
	for line := 0; line < len(v.text); line = lineEnd(v.text, line) {
		whole := v.text[line:lineEnd(v.text, line)]
		entry := bytes.TrimLeft(whole, " -")
		if whole[0] == '\t' {
			return true
		}
		if len(entry) == 0 {
			continue
		}
		key, width := blockKey(entry)
		scalar := bytes.TrimSpace(entry[width:])
		if line > 0 && !isFieldName(key) || len(scalar) == 0 || pairsUp(scalar) {
			continue
		}
		goesOn := isIndentedPast(v.text, line+len(whole), len(whole)-len(entry))
		if scalar[0] == '[' || scalar[0] == '{' || scalar[0] == '"' && !goesOn {
			return true
		}
	}
	return false
}

func pairsUp(text []byte) bool {
	count := func(c byte) int { return bytes.Count(text, []byte{c}) }
	return count('[') == count(']') && count('{') == count('}') && count('"')%2 == 0
}
