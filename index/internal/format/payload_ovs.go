package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// readOVS reads Open vSwitch's and OVN's "time|00012|module(thread)|LEVEL|". In a journal the time is "ovs".
func readOVS(l *line, text []byte) bool {
	stamp, at := Stamp{}, len("ovs")
	if !scan.HasPrefix(text, "ovs|") {
		stamp, at = readISO(text)
	}
	sequenceEnd := skipDigits(text, at+1)
	if at == 0 || byteAt(text, at) != '|' || sequenceEnd == at+1 || byteAt(text, sequenceEnd) != '|' {
		return false
	}
	module, rest, _ := bytes.Cut(text[sequenceEnd+1:], []byte("|"))
	level, body, _ := bytes.Cut(rest, []byte("|"))
	severity := levelNamed(level)
	if severity == model.Unknown {
		return false
	}
	l.form, l.severity, l.inner, l.body = textForm, severity, stamp, body
	l.subsystem, _, _ = bytes.Cut(module, []byte("("))
	return true
}
