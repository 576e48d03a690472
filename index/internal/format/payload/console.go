package payload

import (
	"bytes"

	"braid/index/internal/format/level"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

var zapConsole = Format{Name: "zap console", Grouping: WithTraces, decode: (*Decoder).decodeConsole}

// readConsole reads the columns that follow the time in zap's console format: level, [logger], [caller], message.
func (h *Header) readConsole(columns []byte) bool {
	tab := []byte("\t")
	word, rest, _ := bytes.Cut(columns, tab)
	if h.Severity = level.OfValue(word); h.Severity == model.Unknown || bytes.IndexByte(word, ' ') >= 0 {
		h.Severity = model.Unknown
		return false
	}
	for range 2 {
		column, after, more := bytes.Cut(rest, tab)
		switch {
		case more && h.Caller == nil && isCaller(column):
			h.Caller, rest = column, after
		case more && h.Caller == nil && h.Subsystem == nil && !bytes.ContainsAny(column, " \n") && !scan.HasPrefix(after, `{"`):
			h.Subsystem, rest = column, after
		}
	}
	h.Format, h.Body = &zapConsole, rest
	return true
}

func (d *Decoder) decodeConsole(body []byte, r *model.Record) {
	text, _, found := bytes.Cut(body, []byte("\t{\""))
	if !found || bytes.IndexByte(text, '\n') >= 0 {
		return
	}
	r.Text = scan.View(text)
	m := jsonwalk.Members(body[len(text)+1:])
	for m.Next() {
		d.addMember(&m, r)
	}
	d.finishMessage(m.Rest(), r)
}
