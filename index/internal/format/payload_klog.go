package format

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

var klogLevels = [256]model.Severity{'I': model.Info, 'W': model.Warning, 'E': model.Error, 'F': model.Fatal}

const klogClockAt = len("I0102 ")

// readKlog reads "Lmmdd hh:mm:ss.uuuuuu pid file:line] ", however the pid is padded.
func readKlog(l *line, text []byte) bool {
	if early, ok := bytes.CutPrefix(text, []byte("ERROR: logging before flag.Parse: ")); ok && klogLevels[byteAt(early, 0)] != model.Unknown {
		text = early
	}
	year, kind, clockAt := PlaceholderYear, Yearless, skipDigits(text, 1)+1
	if clockAt == klogClockAt+len("2006") { // as glog now writes it
		year, kind = twoDigits(text[1:])*100+twoDigits(text[3:]), Zoneless
	} else if clockAt != klogClockAt {
		return false
	}
	if byteAt(text, clockAt-1) != ' ' {
		return false
	}
	date, ok := midnight(year, twoDigits(text[clockAt-len("0102 "):]), twoDigits(text[clockAt-len("02 "):]))
	stamp, end := readClock(text, clockAt, date, kind)
	if !ok || end == 0 {
		return false
	}
	start := skipSpaces(text, end)
	if pidEnd := skipDigits(text, start); byteAt(text, pidEnd) == ' ' {
		start = skipSpaces(text, pidEnd)
	}
	if start == end {
		return false
	}
	l.form, l.severity, l.inner = klogForm, klogLevels[text[0]], stamp
	closing := skipClass(text, start, &isCallerByte)
	if byteAt(text, closing) != ']' { // scripts imitate the header as far as the time
		l.body = trimDivider(text[end:])
		return true
	}
	l.caller, l.body = text[start:closing], text[closing+1:]
	l.subsystem = callerFile(l.caller)
	if byteAt(l.body, 0) == ' ' {
		l.body = l.body[1:]
	}
	return true
}

var isCallerByte = scan.Class(digits + letters + "_-./:@<>?+")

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
	if d.decodeKlogr(body, r) || byteAt(body, 0) != '"' {
		return
	}
	end := closingQuote(body, 0)
	if end < 0 {
		return
	}
	p := pairs{text: body, at: end + 1}
	for p.next() {
		r.Fields = append(r.Fields, d.pairField(&p))
	}
	if len(r.Fields) == 0 && end+1 < len(body) && body[end+1] != '\n' {
		return // "name" is not ready: the quotes are the message's own
	}
	d.message = appendUnescaped(d.message[:0], body[1:end])
	textLength := len(d.message)
	d.message = append(d.message, body[end+1:]...)
	r.Text, r.Message = scan.View(d.message[:textLength]), scan.View(d.message)
}

// decodeKlogr reads the body that klogr and controller-runtime's older builds write: [logger] "msg"="text" "key"=value.
func (d *Decoder) decodeKlogr(body []byte, r *model.Record) bool {
	logger := body[:skipClass(body, 0, &isLoggerByte)]
	p := pairs{text: body, at: skipSpaces(body, len(logger))}
	if rest := body[p.at:]; !scan.HasPrefix(rest, `"msg"=`) && !scan.HasPrefix(rest, `"level"=`) {
		return false
	}
	r.Text, d.pairs = "", d.pairs[:0]
	for p.next() {
		if field := d.pairField(&p); field.Key == "msg" {
			r.Text = field.Value
		} else {
			_, value, _ := bytes.Cut(p.written(), []byte("="))
			r.Fields, d.pairs = append(r.Fields, field), append(appendKey(d.pairs, field.Key), value...)
		}
	}
	if logger = bytes.TrimSuffix(logger, []byte(":")); len(logger) > 0 {
		d.pairs = appendField(d.pairs, "logger", scan.View(logger))
	}
	d.finishMessage(body[p.at:], r)
	return true
}
