package format

import (
	"braid/index/internal/scan"
	"braid/model"
)

// readAudit reads an API server's audit event. Its "level" says how much was recorded, so the
// severity comes from the response code.
func readAudit(l *line, text []byte) {
	l.form, l.severity, l.body = auditForm, model.Info, text
	for m := membersOf(text); m.next(); {
		switch string(m.key) {
		case "responseStatus":
			switch byteAt(member(m.value, "code"), 0) {
			case '4':
				l.severity = model.Warning
			case '5':
				l.severity = model.Error
			}
		case "requestReceivedTimestamp", "timestamp":
			if l.inner.Kind == NoStamp {
				l.inner, _ = readISO(m.value)
			}
		case "stageTimestamp":
			l.inner, _ = readISO(m.value)
		}
	}
}

// decodeAudit says "verb requestURI code", and leaves out the keys that are the same in every event.
func (d *Decoder) decodeAudit(body []byte, r *model.Record) {
	var verb, uri, code []byte
	d.pairs = d.pairs[:0]
	m := membersOf(body)
	for m.next() {
		switch string(m.key) {
		case "kind", "apiVersion":
			continue
		case "verb":
			verb = m.value
		case "requestURI":
			uri = m.value
		case "responseStatus":
			code = member(m.value, "code")
		case "user":
			r.Fields = append(r.Fields, model.Field{Key: "username", Value: d.unescape(member(m.value, "username"), true)})
		}
		if key := string(m.key); key == "verb" || key == "requestURI" {
			r.Fields = append(r.Fields, model.Field{Key: scan.View(m.key), Value: d.unescape(m.value, true)})
		} else {
			d.addMember(&m, r)
		}
	}
	start := len(d.values)
	d.values = appendUnescaped(append(append(d.values, verb...), ' '), uri)
	if code != nil {
		r.Fields = append(r.Fields, model.Field{Key: "code", Value: scan.View(code)})
		d.values = append(append(d.values, ' '), code...)
	}
	r.Text = scan.View(d.values[start:])
	d.finishMessage(m.rest(), r)
}

// readAuditd reads the Linux audit log's "type=X msg=audit(1715680801.123:7): ".
func readAuditd(l *line, text []byte) bool {
	const opening = " msg=audit("
	if !scan.HasPrefix(text, "type=") {
		return false
	}
	at := skipClass(text, len("type="), &isKeyByte)
	if !scan.HasPrefix(text[at:], opening) {
		return false
	}
	stamp, end := readEpoch(text[at+len(opening):])
	if end > 0 {
		l.form, l.inner = textForm, stamp
	}
	return end > 0
}
