package payload

import (
	"bytes"

	"braid/index/internal/format/logfmt"
	"braid/index/internal/scan"
	"braid/model"
)

// Logfmt is a line of key=value pairs.
var Logfmt = Format{Name: "logfmt", Grouping: Alone, starts: scan.Letters + "_@", read: readLogfmt, decode: (*Decoder).decodeLogfmt}

// readLogfmt reads logrus's text and other logfmt: pairs from the first word on, with a level, time or message.
func readLogfmt(h *Header, text []byte) bool {
	p := logfmt.Pairs{Text: text}
	if !p.Next() {
		return false
	}
	k := keyed{Header: *h}
	k.Body = text
	for more := true; more; more = !k.suffices(text[p.End:]) && p.Next() {
		if r := roleOf(p.Key); r != timeRole || h.needsStamp() || !k.seen[levelRole] && !scan.HasPrefix(text[p.End:], " level=") {
			k.take(r, p.Value)
		}
	}
	if !k.seen[levelRole] && !k.seen[timeRole] && !k.seen[messageRole] {
		return false
	}
	*h = k.Header
	return true
}

func (d *Decoder) decodeLogfmt(body []byte, r *model.Record) {
	var k keyed
	r.Text = ""
	for p := (logfmt.Pairs{Text: body}); p.End < len(body); {
		if !p.Next() {
			if word := p.SkipWord(); len(word) > 0 {
				d.pairs = append(logfmt.AppendSpace(d.pairs), word...)
			}
			continue
		}
		switch role := roleOf(p.Key); {
		case !k.take(role, p.Value):
			r.Fields = append(r.Fields, d.pairField(&p))
			d.pairs = append(logfmt.AppendSpace(d.pairs), p.Written()...)
		case role == messageRole:
			r.Text = d.unescape(p.Value, p.Quoting == logfmt.Quoted)
		}
	}
	r.Caller = scan.View(k.Caller)
	d.finishMessage(nil, r)
}

var logrusTerminal = Format{Name: "logrus terminal", Grouping: WithTraces, decode: (*Decoder).decodeTrailingPairs}

// decodeTrailingPairs reads a bare message that pairs follow to the end of the line.
func (d *Decoder) decodeTrailingPairs(body []byte, r *model.Record) {
	equals := bytes.IndexByte(body, '=')
	if equals < 0 {
		return
	}
	start := bytes.LastIndexByte(body[:equals], ' ') + 1
	p := logfmt.Pairs{Text: body, End: start}
	for p.Next() {
		r.Fields = append(r.Fields, d.pairField(&p))
	}
	if rest := scan.TrimIndent(body[p.End:]); len(rest) > 0 && rest[0] != '\n' {
		r.Fields = r.Fields[:0]
		return
	}
	r.Text = scan.View(bytes.TrimRight(body[:start], " "))
}

func (d *Decoder) pairField(p *logfmt.Pairs) model.Field {
	if p.Quoting != logfmt.Block {
		return model.Field{Key: scan.View(p.Key), Value: d.unescape(p.Value, p.Quoting == logfmt.Quoted)}
	}
	start := len(d.values)
	for text := range bytes.Lines(p.Value) {
		// klog indents a block with a tab, which journalctl turns into eight spaces.
		if rest, ok := bytes.CutPrefix(text, []byte("\t")); ok {
			text = rest
		} else {
			text = bytes.TrimPrefix(text, []byte("        "))
		}
		d.values = append(d.values, text...)
	}
	return model.Field{Key: scan.View(p.Key), Value: scan.View(d.values[start:])}
}
