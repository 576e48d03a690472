package payload

import (
	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

var dmesg = Format{Name: "dmesg", Grouping: WithTraces, starts: "[<", read: readKernel}

// readKernel reads dmesg's "[   12.345678] ", with the "<4>" before it that dmesg --raw adds.
func readKernel(h *Header, text []byte) bool {
	severity := model.Unknown
	if text[0] == '<' && scan.At(text, 2) == '>' {
		severity, text = level.Syslog(text[1]), text[3:]
	}
	when, end := stamp.ReadUptime(text)
	if end == 0 {
		if severity != model.Unknown && len(text) > 0 { // a service's prefix for the journal
			h.Severity, h.Body = severity, text
		}
		return severity != model.Unknown && len(text) > 0
	}
	h.Severity, h.Inner, h.Body = severity, when, text[scan.SkipSpaces(text, end):]
	if len(h.Body) == 0 {
		h.Body = text
	}
	return true
}
