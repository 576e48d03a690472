package wrapper

import (
	"bytes"
	"strconv"

	"braid/index/internal/format/level"
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

var syslog = Format{Name: "syslog", starts: "<", read: readSyslog}

// readSyslog reads a line as it goes over the wire, with its facility and priority before it: "<133>".
func readSyslog(w *Wrapper, text []byte) bool {
	end := scan.SkipDigits(text, 1)
	code, err := strconv.Atoi(scan.View(text[1:end]))
	if err != nil || scan.At(text, end) != '>' {
		return false
	}
	text = bytes.TrimPrefix(text[end+1:], []byte("1 ")) // RFC 5424's version
	when, end := stamp.ReadISO(text)
	if end == 0 {
		when, end = stamp.ReadSyslog(text)
	}
	if end == 0 && scan.HasPrefix(text, "- ") {
		end = 1
	}
	if end == 0 || scan.At(text, end) != ' ' {
		return false
	}
	if fields := text[end+1:]; !readRFC5424Fields(w, when, fields) && !readJournalFields(w, when, fields, false) {
		w.Kind, w.Outer, w.Payload = Timestamp, when, fields
	}
	w.Priority = level.Syslog('0' + byte(code%8))
	return true
}

// readRFC5424Fields reads "host app pid msgid [structured data] ", any of which can be "-". The data stays in the payload only if no message follows.
func readRFC5424Fields(w *Wrapper, when stamp.Stamp, text []byte) bool {
	var fields [4][]byte
	for i := range fields {
		end := scan.SkipClass(text, 0, &isIdentByte)
		if end == 0 || scan.At(text, end) != ' ' {
			return false
		}
		if string(text[:end]) != "-" {
			fields[i] = text[:end]
		}
		text = text[end+1:]
	}
	host, app, pid := fields[0], fields[1], fields[2]
	end := structuredDataEnd(text)
	if end == 0 || end < len(text) && text[end] != ' ' || scan.SkipDigits(pid, 0) < len(pid) || level.Named(host) != model.Unknown {
		return false
	}
	if end+1 < len(text) {
		text = bytes.TrimPrefix(text[end+1:], []byte("\ufeff"))
	}
	w.Kind, w.Outer, w.Host, w.Program, w.Stream, w.Payload = Journal, when, host, app, pid, text
	return true
}

// structuredDataEnd returns the length of the "-" or `[id key="value"]...` that text starts with, or 0.
func structuredDataEnd(text []byte) (end int) {
	if scan.At(text, 0) == '-' {
		return 1
	}
	for scan.At(text, end) == '[' {
		p := logfmt.Pairs{Text: text, End: scan.SkipClass(text, end+1, &isIdentByte)}
		for scan.At(text, p.End) != ']' {
			if !p.Next() || p.Quoting != logfmt.Quoted {
				return 0
			}
		}
		if p.Key == nil && bytes.IndexByte(text[end:p.End], '@') < 0 {
			return 0
		}
		end = p.End + 1
	}
	return end
}

// cutFacility removes the "daemon.err " that BusyBox's syslogd writes before a program's name.
func cutFacility(text []byte) (model.Severity, []byte) {
	dot := scan.SkipDigits(text, scan.SkipLetters(text, 0))
	if scan.At(text, dot) != '.' {
		return model.Unknown, text
	}
	end := scan.SkipLetters(text, dot+1)
	severity := level.Named(text[dot+1 : end])
	if severity == model.Unknown || scan.At(text, end) != ' ' {
		return model.Unknown, text
	}
	return severity, text[end+1:]
}
