package payload

import (
	"bytes"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

var openVSwitch = Format{Name: "ovs", Grouping: WithTraces, starts: scan.Digits + "o", read: readOVS}

// readOVS reads Open vSwitch's and OVN's "time|00012|module(thread)|LEVEL|". In a journal the time is "ovs".
func readOVS(h *Header, text []byte) bool {
	when, at := stamp.Stamp{}, len("ovs")
	if !scan.HasPrefix(text, "ovs|") {
		when, at = stamp.ReadISO(text)
	}
	sequenceEnd := scan.SkipDigits(text, at+1)
	if at == 0 || scan.At(text, at) != '|' || sequenceEnd == at+1 || scan.At(text, sequenceEnd) != '|' {
		return false
	}
	module, rest, _ := bytes.Cut(text[sequenceEnd+1:], []byte("|"))
	word, body, _ := bytes.Cut(rest, []byte("|"))
	severity := level.Named(word)
	if severity == model.Unknown {
		return false
	}
	h.Severity, h.Inner, h.Body = severity, when, body
	h.Subsystem, _, _ = bytes.Cut(module, []byte("("))
	return true
}
