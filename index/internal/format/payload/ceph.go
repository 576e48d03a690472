package payload

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

var ceph = Format{Name: "ceph", Grouping: WithTraces}

// cutCeph reads what follows the stamp in a Ceph daemon's log, or in its cluster log:
//
//	7f0000000700 -1 ...
//	7f0000000700  0 log_channel(cluster) log [WRN] : ...
//	mon.a (mon.0) 41 : cluster [ERR] ...
func (h *Header) cutCeph(text []byte) (rest []byte, ok bool) {
	const shortestThread, longestOpening = 11, 160
	opening := text[:min(len(text), longestOpening)]
	var mark int
	if thread := scan.SkipClass(text, 0, &isHexDigit); thread >= shortestThread && scan.At(text, thread) == ' ' {
		priority, message, _ := bytes.Cut(scan.TrimIndent(text[thread:]), []byte(" "))
		switch {
		case string(priority) == "-1":
			h.Severity = model.Error
		case len(priority) > 2 || scan.SkipDigits(priority, 0) < len(priority):
			return text, false
		}
		if !scan.HasPrefix(message, "log_channel(") {
			h.Format = &ceph
			return message, true
		}
		mark = bytes.Index(opening, []byte(") log "))
	} else if scan.At(text, 3) == '.' || scan.HasPrefix(text, "client.") {
		mark = bytes.Index(opening, []byte(" : "))
	}
	if mark <= 0 {
		return text, false
	}
	severity, rest := cutLevel(text[mark+max(0, bytes.IndexByte(opening[mark:], '[')):], false)
	if severity == model.Unknown {
		return text, false
	}
	h.Format, h.Severity = &ceph, severity
	return trimDivider(rest), true
}

var isHexDigit = scan.Class(scan.Digits + "abcdef")
