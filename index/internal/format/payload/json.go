package payload

import (
	"cmp"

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
	if k.Severity == model.Unknown || !k.seen[timeRole] && k.needsStamp() {
		var other otherKeys
		other.read(text, &k.seen)
		k.Severity, k.Inner = cmp.Or(k.Severity, other.severity), cmp.Or(k.Inner, other.when)
		if other.used[loggerRole] != nil {
			k.Subsystem = other.logger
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
	if !k.seen[levelRole] || !k.seen[timeRole] || !k.seen[messageRole] {
		d.decodeOtherKeys(body, &k.seen, r)
	}
	r.Caller = scan.View(k.Caller)
	d.finishMessage(m.Rest(), r)
}

// decodeOtherKeys takes the message from a rarer key, and writes the pairs again without the keys of the header.
func (d *Decoder) decodeOtherKeys(body []byte, seen *[roles]bool, r *model.Record) {
	var other otherKeys
	other.read(body, seen)
	if other.used[levelRole] == nil && other.used[timeRole] == nil && other.used[messageRole] == nil {
		return
	}
	if other.used[messageRole] != nil {
		r.Text = d.unescape(other.message, true)
	}
	var k keyed
	d.pairs, r.Fields = d.pairs[:0], r.Fields[:0]
	for m := jsonwalk.Members(body); m.Next(); {
		if written := len(d.pairs); !k.take(roleOf(m.Key), m.Value) {
			d.addMember(&m, r)
			if other.isUsed(m.Key) {
				d.pairs = d.pairs[:written]
			}
		}
	}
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
