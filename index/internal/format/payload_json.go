package format

import (
	"braid/index/internal/scan"
	"braid/model"
)

// readJSON reads zap's, klog's, logrus's and most other JSON lines, by the usual names of their keys.
func readJSON(l *line, text []byte) bool {
	k := keyed{header: header{form: jsonForm, body: text, indent: l.indent}}
	var hasMembers, hasVerbosity, inMilliseconds bool
	for m := membersOf(text); m.next(); {
		hasMembers = true
		if r := roleOf(m.key); k.take(r, m.value) {
			inMilliseconds = inMilliseconds || r == timeRole && !m.isString && isMilliseconds(m.value)
		}
		hasVerbosity = hasVerbosity || string(m.key) == "v"
		if string(m.key) == "auditID" {
			readAudit(l, text)
			return true
		}
		if k.suffices(l, text[m.at:]) {
			break
		}
	}
	if !hasMembers {
		return false
	}
	// klog's JSON has no level: it gives a verbosity to info, and none to errors.
	if !k.seen[levelRole] && k.seen[messageRole] && k.seen[callerRole] && inMilliseconds {
		if k.severity = model.Error; hasVerbosity {
			k.severity = model.Info
		}
		if k.subsystem == nil {
			k.subsystem = callerFile(k.caller)
		}
	}
	l.header = k.header
	return true
}

func isMilliseconds(number []byte) bool {
	return skipDigits(number, 0) == 13 || scan.HasSuffix(number, "e+12")
}

func (d *Decoder) decodeJSON(body []byte, r *model.Record) {
	var k keyed
	r.Text, d.pairs = "", d.pairs[:0]
	m := membersOf(body)
	for m.next() {
		switch role := roleOf(m.key); {
		case !k.take(role, m.value):
			d.addMember(&m, r)
		case role == messageRole:
			r.Text = d.unescape(m.value, m.isString)
		}
	}
	r.Caller = scan.View(k.caller)
	d.finishMessage(m.rest(), r)
}

func (d *Decoder) addMember(m *members, r *model.Record) {
	field := model.Field{Key: d.unescape(m.key, true), Value: d.unescape(m.value, m.isString)}
	r.Fields = append(r.Fields, field)
	if m.isString {
		d.pairs = appendField(d.pairs, field.Key, field.Value)
	} else {
		d.pairs = append(appendKey(d.pairs, field.Key), m.value...)
	}
}
