package payload

import (
	"braid/index/internal/format/logfmt"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

var jsonObject = Format{Name: "json", Grouping: Alone, starts: "{", read: readJSON, decode: (*Decoder).decodeJSON}

// readJSON reads zap's, klog's, logrus's and most other JSON lines, by the usual names of their keys.
func readJSON(h *Header, text []byte) bool {
	k := keyed{Header: *h}
	k.Body = text
	var hasMembers, hasVerbosity, inMilliseconds bool
	for m := jsonwalk.Members(text); m.Next(); {
		hasMembers = true
		if r := roleOf(m.Key); k.take(r, m.Value) {
			inMilliseconds = inMilliseconds || r == timeRole && !m.IsString && isMilliseconds(m.Value)
		}
		hasVerbosity = hasVerbosity || string(m.Key) == "v"
		if string(m.Key) == "auditID" {
			readAudit(h, text)
			return true
		}
		if k.suffices(text[m.End:]) {
			break
		}
	}
	if !hasMembers {
		return false
	}
	// klog's JSON has no level: it gives a verbosity to info, and none to errors.
	if !k.seen[levelRole] && k.seen[messageRole] && k.seen[callerRole] && inMilliseconds {
		if k.Severity = model.Error; hasVerbosity {
			k.Severity = model.Info
		}
		if k.Subsystem == nil {
			k.Subsystem = callerFile(k.Caller)
		}
	}
	*h = k.Header
	return true
}

func isMilliseconds(number []byte) bool {
	return scan.SkipDigits(number, 0) == 13 || scan.HasSuffix(number, "e+12")
}

func (d *Decoder) decodeJSON(body []byte, r *model.Record) {
	var k keyed
	r.Text = ""
	m := jsonwalk.Members(body)
	for m.Next() {
		switch role := roleOf(m.Key); {
		case !k.take(role, m.Value):
			d.addMember(&m, r)
		case role == messageRole:
			r.Text = d.unescape(m.Value, m.IsString)
		}
	}
	r.Caller = scan.View(k.Caller)
	d.finishMessage(m.Rest(), r)
}

func (d *Decoder) addMember(m *jsonwalk.Walker, r *model.Record) {
	field := model.Field{Key: d.unescape(m.Key, true), Value: d.unescape(m.Value, m.IsString)}
	r.Fields = append(r.Fields, field)
	if m.IsString {
		d.pairs = logfmt.AppendField(d.pairs, field.Key, field.Value)
	} else {
		d.pairs = append(logfmt.AppendKey(d.pairs, field.Key), m.Value...)
	}
}
