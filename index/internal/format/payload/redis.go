package payload

import (
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

var redis = Format{Name: "redis", Grouping: WithTraces, starts: scan.Digits, read: readRedis}

var redisLevels = [256]model.Severity{'.': model.Debug, '-': model.Debug, '*': model.Info, '#': model.Warning}

// readRedis reads "1:M 14 May 2024 10:00:01.250 # ": a pid, a role, the time, and a mark for the level.
func readRedis(h *Header, text []byte) bool {
	pid := scan.SkipDigits(text, 0)
	if scan.At(text, pid) != ':' || scan.At(text, pid+2) != ' ' {
		return false
	}
	when, rest := h.cutStamp(text[pid+len(":M "):])
	if when.Kind == stamp.None {
		return false
	}
	h.Inner, h.Body = when, scan.TrimIndent(rest)
	if severity := redisLevels[scan.At(h.Body, 0)]; severity != model.Unknown && scan.At(h.Body, 1) == ' ' {
		h.Severity, h.Body = severity, h.Body[2:]
	}
	return true
}
