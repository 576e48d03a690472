package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// readConsole reads the columns that follow the time in zap's console format: level, [logger], [caller], message.
func (h *header) readConsole(columns []byte) bool {
	tab := []byte("\t")
	level, rest, _ := bytes.Cut(columns, tab)
	if h.severity = levelValue(level); h.severity == model.Unknown || bytes.IndexByte(level, ' ') >= 0 {
		h.severity = model.Unknown
		return false
	}
	for range 2 {
		column, after, more := bytes.Cut(rest, tab)
		switch {
		case more && h.caller == nil && isCaller(column):
			h.caller, rest = column, after
		case more && h.caller == nil && h.subsystem == nil && !bytes.ContainsAny(column, " \n") && !scan.HasPrefix(after, `{"`):
			h.subsystem, rest = column, after
		}
	}
	h.form, h.body = consoleForm, rest
	return true
}

func (d *Decoder) decodeConsole(body []byte, r *model.Record) {
	text, _, found := bytes.Cut(body, []byte("\t{\""))
	if !found || bytes.IndexByte(text, '\n') >= 0 {
		return
	}
	r.Text, d.pairs = scan.View(text), d.pairs[:0]
	m := membersOf(body[len(text)+1:])
	for m.next() {
		d.addMember(&m, r)
	}
	d.finishMessage(m.rest(), r)
}
