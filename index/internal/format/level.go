package format

import (
	"braid/index/internal/scan"
	"braid/model"
)

const longestLevel = len("informational")

// levelNamed returns the severity that a level's name stands for, in any case, or Unknown.
func levelNamed(name []byte) model.Severity {
	if len(name) > longestLevel {
		return model.Unknown
	}
	var lower [longestLevel]byte
	for i, c := range name {
		lower[i] = c | 0x20
	}
	switch string(lower[:len(name)]) {
	case "trace", "trac", "trc", "debug", "debu", "dbg", "verbose", "fine":
		return model.Debug
	case "info", "inf", "information", "informational", "notice":
		return model.Info
	case "warn", "warning", "wrn":
		return model.Warning
	case "error", "erro", "err", "eror", "severe", "dpanic":
		return model.Error
	case "fatal", "fata", "ftl", "panic", "pani", "crit", "critical", "alert", "emer", "emerg", "emergency":
		return model.Fatal
	}
	return model.Unknown
}

// levelValue reads the value of a level key: a name, zap's "Level(-2)", slog's "INFO+2", or bunyan's number.
func levelValue(value []byte) model.Severity {
	name := value[:skipClass(value, 0, &isLetterByte)]
	switch {
	case len(name) == len("level") && scan.HasPrefix(value[len(name):], "(-"):
		return model.Debug
	case len(value) == 2 && '1' <= value[0] && value[0] <= '6' && value[1] == '0':
		return max(model.Debug, model.Severity(value[0]-'1'))
	}
	return levelNamed(name)
}

var isLetterByte = scan.Class(letters)

// syslogLevel reads a syslog priority from 0 to 7.
func syslogLevel(digit byte) model.Severity {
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
