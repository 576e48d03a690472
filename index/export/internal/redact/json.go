package redact

import (
	"encoding/json"
	"strings"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

// JSON is Summary for each string of a valid document. Whatever else is in the document stays as it is.
func (r *Redactor) JSON(document string) string {
	// A string can be a secret for its place alone: under a key, or beside a name.
	whole := scanner{nodes: r.scanner.nodes}
	secretAt := map[[2]int]kind{}
	for _, m := range whole.scan(document) {
		if m.kind.isSecret() {
			secretAt[[2]int{m.start, m.end}] = m.kind
		}
	}
	var out strings.Builder
	for i := 0; ; {
		quote := strings.IndexByte(document[i:], '"')
		if quote < 0 {
			return out.String() + document[i:]
		}
		start := i + quote + 1
		end := whole.quotedEnd(start, `"`)
		out.WriteString(document[i:start])
		text := scan.View(jsonwalk.AppendUnescaped(nil, scan.BytesOf(document[start:end])))
		var redacted string
		if k, isSecret := secretAt[[2]int{start, end}]; isSecret {
			redacted = r.standIn(value{k, text})
		} else if strings.HasPrefix(document[end:], `":`) {
			redacted = r.Text(text)
		} else {
			redacted = r.Summary(text)
		}
		if redacted == text {
			out.WriteString(document[start:end])
		} else {
			out.WriteString(escapeJSON(redacted))
		}
		out.WriteByte('"')
		i = min(end+1, len(document))
	}
}

func escapeJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always can be
	return quoted.String()[1 : quoted.Len()-len("\"\n")]
}
