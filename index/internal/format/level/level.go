// Package level reads the ways in which logs spell a severity.
package level

import (
	"strings"

	"braid/index/internal/scan"
	"braid/model"
)

const longestLevel = len("informational")

// Named returns the severity that a level's name stands for, in any case, or Unknown.
func Named(name []byte) model.Severity {
	if len(name) > longestLevel {
		return model.Unknown
	}
	var lower [longestLevel]byte
	for i, c := range name {
		lower[i] = c | 0x20
	}
	switch string(lower[:len(name)]) {
	case "trace", "trac", "trc", "debug", "debu", "dbg", "debg", "dbug", "verbose", "vrb", "fine", "finer", "finest":
		return model.Debug
	case "info", "inf", "information", "informational", "notice", "noti":
		return model.Info
	case "warn", "warning", "wrn":
		return model.Warning
	case "error", "erro", "err", "eror", "severe", "dpanic":
		return model.Error
	case "fatal", "fata", "ftl", "pnc", "panic", "pani", "crit", "critical", "alert", "emer", "emerg", "emergency":
		return model.Fatal
	}
	return model.Unknown
}

// OfValue reads the value of a level key: a name, zap's "Level(-2)", slog's "INFO+2", a letter, or bunyan's number.
func OfValue(value []byte) model.Severity {
	name := value[:scan.SkipLetters(value, 0)]
	switch {
	case len(name) == len("level") && scan.HasPrefix(value[len(name):], "(-"):
		return model.Debug
	case len(value) == 2 && '1' <= value[0] && value[0] <= '6' && value[1] == '0':
		return max(model.Debug, model.Severity(value[0]-'1'))
	case len(name) == 1 && len(value) <= len("D5"):
		return Letters[name[0]]
	case string(name) == "LOG": // PostgreSQL
		return model.Info
	case strings.EqualFold(scan.View(name), "exception"):
		return model.Error
	}
	return Named(name)
}

// Letters is the severity of each letter that stands for a level.
var Letters = [256]model.Severity{'D': model.Debug, 'I': model.Info, 'W': model.Warning, 'E': model.Error, 'F': model.Fatal}

// Klog is the severity of each letter that can start a klog header.
var Klog = [256]model.Severity{'I': model.Info, 'W': model.Warning, 'E': model.Error, 'F': model.Fatal}

// Syslog reads a syslog priority from 0 to 7.
func Syslog(digit byte) model.Severity {
	switch digit {
	case '0', '1', '2':
		return model.Fatal
	case '3':
		return model.Error
	case '4':
		return model.Warning
	case '5', '6':
		return model.Info
	case '7':
		return model.Debug
	}
	return model.Unknown
}

// OpenTelemetry reads a severityNumber, which has four steps to each level from trace on.
func OpenTelemetry(number int) model.Severity {
	if number < 1 || number > 24 {
		return model.Unknown
	}
	return max(model.Debug, model.Severity((number-1)/4))
}
