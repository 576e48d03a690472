package coverage

import (
	"bytes"
	"strings"

	"braid/index/internal/columns"
	"braid/index/internal/objects"
)

// refusals start what kubectl, the API server or a kubelet says instead of giving a log.
var refusals = []string{
	"Error from server", "error: the server ", "error: You must be logged in", "error: a container name must be", "error: container ",
	"Unable to connect to the server", "The connection to the server", "Request log error:",
	"unable to retrieve container logs for", "Unable to retrieve container logs for", "failed to try resolving symlinks in path",
	"failed to open log file", "failed to get parse function", "rpc error: code = ", `container "`, `previous terminated container "`,
	"Error: No such container", "Error response from daemon", "No journal files were found",
}

// failureIn gives the error that a "log" holds in the place of any record, or "".
func failureIn(src *columns.Source) string {
	const longest, mostLines = 2 << 10, 3
	if len(src.Data) > longest || src.Places != nil || src.Covered != nil {
		return ""
	}
	text := bytes.TrimSpace(objects.Copy(src.Data))
	if bytes.Count(text, []byte("\n")) >= mostLines {
		return ""
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "Defaulted container") {
			continue
		}
		for _, refusal := range refusals {
			if strings.HasPrefix(line, refusal) {
				return strings.TrimSpace(line)
			}
		}
		break
	}
	return ""
}
