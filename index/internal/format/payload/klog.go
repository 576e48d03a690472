package payload

import (
	"bytes"

	"braid/index/internal/format/level"
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// Klog is the format of Kubernetes' own programs, and of glog.
var Klog = Format{Name: "klog", Grouping: WithBursts, starts: "IWEF", read: readKlog, decode: (*Decoder).decodeKlog}

// readKlog reads "Lmmdd hh:mm:ss.uuuuuu pid file:line] ", however the pid is padded.
func readKlog(h *Header, text []byte) bool {
	if early, ok := bytes.CutPrefix(text, []byte("ERROR: logging before flag.Parse: ")); ok && level.Klog[scan.At(early, 0)] != model.Unknown {
		text = early
	}
	when, end := stamp.ReadKlog(text[1:])
	if end == 0 {
		return false
	}
	end++
	start := scan.SkipSpaces(text, end)
	if pidEnd := scan.SkipDigits(text, start); scan.At(text, pidEnd) == ' ' {
		start = scan.SkipSpaces(text, pidEnd)
	}
	if start == end {
		return false
	}
	h.Severity, h.Inner = level.Klog[text[0]], when
	closing := scan.SkipClass(text, start, &isCallerByte)
	if scan.At(text, closing) != ']' { // scripts imitate the header as far as the time
		h.Body = trimDivider(text[end:])
		return true
	}
	h.Caller, h.Body = text[start:closing], text[closing+1:]
	h.Subsystem = callerFile(h.Caller)
	if scan.At(h.Body, 0) == ' ' {
		h.Body = h.Body[1:]
	}
	return true
}

var isCallerByte = scan.Class(scan.Digits + scan.Letters + "_-./:@<>?+")

// callerFile returns "prober" for "pkg/prober.go:107".
func callerFile(caller []byte) []byte {
	if colon := bytes.LastIndexByte(caller, ':'); colon >= 0 {
		caller = caller[:colon]
	}
	if scan.HasSuffix(caller, ".go") {
		caller = caller[:len(caller)-len(".go")]
	}
	if bytes.IndexByte(caller, '/') < 0 {
		return caller
	}
	return caller[bytes.LastIndexByte(caller, '/')+1:]
}

// decodeKlog reads a structured body: a quoted message and then pairs. Any other body is only text.
func (d *Decoder) decodeKlog(body []byte, r *model.Record) {
	if d.decodeKlogr(body, r) || scan.At(body, 0) != '"' {
		return
	}
	end := jsonwalk.ClosingQuote(body, 0)
	if end < 0 {
		return
	}
	p := logfmt.Pairs{Text: body, End: end + 1}
	for p.Next() {
		r.Fields = append(r.Fields, d.pairField(&p))
	}
	if len(r.Fields) == 0 && end+1 < len(body) && body[end+1] != '\n' {
		return // "name" is not ready: the quotes are the message's own
	}
	d.message = jsonwalk.AppendUnescaped(d.message[:0], body[1:end])
	textLength := len(d.message)
	d.message = append(d.message, body[end+1:]...)
	r.Text, r.Message = scan.View(d.message[:textLength]), scan.View(d.message)
}

// decodeKlogr reads the body that klogr and controller-runtime's older builds write: [logger] "msg"="text" "key"=value.
func (d *Decoder) decodeKlogr(body []byte, r *model.Record) bool {
	logger := body[:scan.SkipClass(body, 0, &isLoggerByte)]
	p := logfmt.Pairs{Text: body, End: scan.SkipSpaces(body, len(logger))}
	if rest := body[p.End:]; !scan.HasPrefix(rest, `"msg"=`) && !scan.HasPrefix(rest, `"level"=`) {
		return false
	}
	r.Text = ""
	for p.Next() {
		if field := d.pairField(&p); field.Key == "msg" {
			r.Text = field.Value
		} else {
			_, value, _ := bytes.Cut(p.Written(), []byte("="))
			r.Fields, d.pairs = append(r.Fields, field), append(logfmt.AppendKey(d.pairs, field.Key), value...)
		}
	}
	if logger = bytes.TrimSuffix(logger, []byte(":")); len(logger) > 0 {
		d.pairs = logfmt.AppendField(d.pairs, "logger", scan.View(logger))
	}
	d.finishMessage(body[p.End:], r)
	return true
}
