package model

import (
	"fmt"
	"strings"
)

// Severity is the level that a line declares. A greater value is worse.
type Severity uint8

// The severities, in order.
const (
	Unknown Severity = iota
	Debug
	Info
	Warning
	Error
	Fatal
)

// NumSeverities is the length of an array indexed by Severity.
const NumSeverities = int(Fatal) + 1

var severityNames = [NumSeverities]string{"unknown", "debug", "info", "warning", "error", "fatal"}

func (s Severity) String() string { return severityNames[s] }

// Letter is the severity in one column.
func (s Severity) Letter() byte { return "-DIWEF"[s] }

// ParseSeverity reads a severity's name, or the start of it ("warn", "e"), in any case.
func ParseSeverity(text string) (Severity, error) {
	for s, name := range severityNames {
		if text != "" && strings.HasPrefix(name, strings.ToLower(text)) {
			return Severity(s), nil
		}
	}
	return Unknown, fmt.Errorf("%q is not a severity: use one of %s", text, strings.Join(severityNames[:], ", "))
}
