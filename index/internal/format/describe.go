package format

import (
	"cmp"
	"slices"
	"strings"
)

// Describe names the commonest format among the first lines of a source, from the outside in: "splunk csv, journal, klog".
func Describe(data []byte, dialect Dialect) string {
	const sampled, enough = 16, 3
	type layers struct{ envelope, wrapper, supervisor, payload string }
	counts := map[layers]int{}
	var commonest layers
	for l := range firstLines(data, dialect, sampled) {
		var found layers
		if l.enclosed {
			found.envelope = dialect.Envelope.String()
		}
		if l.Wrapper.Format != nil && !strings.HasPrefix(found.envelope, "journal") {
			found.wrapper = l.Wrapper.Format.Name
		}
		if l.escaped && !dialect.Envelope.IsExport() {
			found.supervisor = "supervisor"
		}
		if l.Header.Format != nil {
			found.payload = l.Header.Format.Name
		}
		if found == (layers{}) {
			continue
		}
		if counts[found]++; counts[found] > counts[commonest] {
			commonest = found
		}
		if counts[found] == enough {
			break
		}
	}
	names := []string{commonest.envelope, commonest.wrapper, commonest.supervisor, commonest.payload}
	return cmp.Or(strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), ", "), "unknown")
}
