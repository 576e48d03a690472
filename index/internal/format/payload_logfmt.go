package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

// readLogfmt reads logrus's text and other logfmt: pairs from the first word on, with a level, time or message.
func readLogfmt(l *line, text []byte) bool {
	p := pairs{text: text}
	if !p.next() {
		return false
	}
	k := keyed{header: header{form: logfmtForm, body: text, indent: l.indent}}
	for more := true; more; more = !k.suffices(l, text[p.at:]) && p.next() {
		if r := roleOf(p.key); r != timeRole || l.needsStamp() || !k.seen[levelRole] && !scan.HasPrefix(text[p.at:], " level=") {
			k.take(r, p.value)
		}
	}
	if !k.seen[levelRole] && !k.seen[timeRole] && !k.seen[messageRole] {
		return false
	}
	l.header = k.header
	return true
}

func (d *Decoder) decodeLogfmt(body []byte, r *model.Record) {
	var k keyed
	r.Text, d.pairs = "", d.pairs[:0]
	for p := (pairs{text: body}); p.at < len(body); {
		if !p.next() {
			if word := p.skipWord(); len(word) > 0 {
				d.pairs = append(appendSpace(d.pairs), word...)
			}
			continue
		}
		switch role := roleOf(p.key); {
		case !k.take(role, p.value):
			r.Fields = append(r.Fields, d.pairField(&p))
			d.pairs = append(appendSpace(d.pairs), p.written()...)
		case role == messageRole:
			r.Text = d.unescape(p.value, p.quoting == quoted)
		}
	}
	r.Caller = scan.View(k.caller)
	d.finishMessage(nil, r)
}

// decodeTrailingPairs reads a bare message that pairs follow to the end of the line.
func (d *Decoder) decodeTrailingPairs(body []byte, r *model.Record) {
	equals := bytes.IndexByte(body, '=')
	if equals < 0 {
		return
	}
	start := bytes.LastIndexByte(body[:equals], ' ') + 1
	p := pairs{text: body, at: start}
	for p.next() {
		r.Fields = append(r.Fields, d.pairField(&p))
	}
	if rest := trimIndent(body[p.at:]); len(rest) > 0 && rest[0] != '\n' {
		r.Fields = r.Fields[:0]
		return
	}
	r.Text = scan.View(bytes.TrimRight(body[:start], " "))
}

func (d *Decoder) pairField(p *pairs) model.Field {
	if p.quoting != block {
		return model.Field{Key: scan.View(p.key), Value: d.unescape(p.value, p.quoting == quoted)}
	}
	start := len(d.values)
	for text := range bytes.Lines(p.value) {
		// klog indents a block with a tab, which journalctl turns into eight spaces.
		if rest, ok := bytes.CutPrefix(text, []byte("\t")); ok {
			text = rest
		} else {
			text = bytes.TrimPrefix(text, []byte("        "))
		}
		d.values = append(d.values, text...)
	}
	return model.Field{Key: scan.View(p.key), Value: scan.View(d.values[start:])}
}
