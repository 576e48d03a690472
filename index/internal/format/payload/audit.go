package payload

import (
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// Audit is the variant of JSON that holds an API server's audit event.
var Audit = Format{Name: "audit", Grouping: Alone, decode: (*Decoder).decodeAudit}

// readAudit reads an API server's audit event. Its "level" says how much was recorded, so the
// severity comes from the response code.
func readAudit(h *Header, text []byte) {
	h.Format, h.Severity, h.Body = &Audit, model.Info, text
	for m := jsonwalk.Members(text); m.Next(); {
		switch string(m.Key) {
		case "responseStatus":
			switch scan.At(jsonwalk.Member(m.Value, "code"), 0) {
			case '4':
				h.Severity = model.Warning
			case '5':
				h.Severity = model.Error
			}
		case "requestReceivedTimestamp", "timestamp":
			if h.Inner.Kind == stamp.None {
				h.Inner, _ = stamp.ReadISO(m.Value)
			}
		case "stageTimestamp":
			h.Inner, _ = stamp.ReadISO(m.Value)
		}
	}
}

// decodeAudit says "verb requestURI code", and leaves out the keys that are the same in every event.
func (d *Decoder) decodeAudit(body []byte, r *model.Record) {
	var verb, uri, code []byte
	m := jsonwalk.Members(body)
	for m.Next() {
		switch string(m.Key) {
		case "kind", "apiVersion":
			continue
		case "verb":
			verb = m.Value
		case "requestURI":
			uri = m.Value
		case "responseStatus":
			code = jsonwalk.Member(m.Value, "code")
		case "user":
			r.Fields = append(r.Fields, model.Field{Key: "username", Value: d.unescape(jsonwalk.Member(m.Value, "username"), true)})
		}
		if key := string(m.Key); key == "verb" || key == "requestURI" {
			r.Fields = append(r.Fields, model.Field{Key: scan.View(m.Key), Value: d.unescape(m.Value, true)})
		} else {
			d.addMember(&m, r)
		}
	}
	start := len(d.values)
	d.values = jsonwalk.AppendUnescaped(append(append(d.values, verb...), ' '), uri)
	if code != nil {
		r.Fields = append(r.Fields, model.Field{Key: "code", Value: scan.View(code)})
		d.values = append(append(d.values, ' '), code...)
	}
	r.Text = scan.View(d.values[start:])
	d.finishMessage(m.Rest(), r)
}

var auditd = Format{Name: "auditd", Grouping: WithTraces, starts: "t", read: readAuditd}

// readAuditd reads the Linux audit log's "type=X msg=audit(1715680801.123:7): ".
func readAuditd(h *Header, text []byte) bool {
	const opening = " msg=audit("
	if !scan.HasPrefix(text, "type=") {
		return false
	}
	at := scan.SkipClass(text, len("type="), &logfmt.IsKeyByte)
	if !scan.HasPrefix(text[at:], opening) {
		return false
	}
	when, end := stamp.ReadEpoch(text[at+len(opening):])
	if end > 0 {
		h.Inner = when
	}
	return end > 0
}
