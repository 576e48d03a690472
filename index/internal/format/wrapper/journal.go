package wrapper

import (
	"bytes"
	"strconv"
	"strings"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

// cyrillicLeads are the first bytes of Russian months.
const cyrillicLeads = "\xd0\xd1"

var journal = Format{Name: "journal", starts: scan.Digits + scan.Letters + "[" + cyrillicLeads, read: readJournal}

// readJournal reads "TIME host ident[pid]: " in journalctl's short, short-precise, short-full, with-unit,
// short-unix and short-monotonic forms, and in syslog's. The ISO forms come through readTimestamped.
func readJournal(w *Wrapper, text []byte) bool {
	var when stamp.Stamp
	var end int
	ambiguous := true
	switch {
	case text[0] == '[':
		when, end = stamp.ReadUptime(text)
	case scan.IsDigit(text[0]) && scan.IsDigit(scan.At(text, 2)):
		when, end = stamp.ReadEpoch(text)
	case stamp.StartsWithWeekday(text):
		when, end = stamp.ReadJournalFull(text)
		ambiguous = false
	default:
		when, end = stamp.ReadSyslog(text)
		ambiguous = false
	}
	if end == 0 || scan.At(text, end) != ' ' {
		return false
	}
	// The kernel's own "[1.000000] eth0 driver[1]: ..." is too like the monotonic form.
	if when.Kind == stamp.Uptime && !bytes.Contains(text, []byte("]: ")) && !bytes.Contains(text, []byte(" kernel: ")) {
		return false
	}
	return readJournalFields(w, when, text[end+1:], ambiguous)
}

var syslog = Format{Name: "syslog", starts: "<", read: readSyslog}

// readSyslog reads a line as it goes over the wire, with its facility and priority before it: "<133>".
func readSyslog(w *Wrapper, text []byte) bool {
	end := scan.SkipDigits(text, 1)
	code, err := strconv.Atoi(scan.View(text[1:end]))
	if err != nil || scan.At(text, end) != '>' || !scan.IsLetter(scan.At(text, end+1)) || !readJournal(w, text[end+1:]) {
		return false
	}
	w.Priority = level.Syslog('0' + byte(code%8))
	return true
}

var isIdentByte = scan.Class(scan.Digits + scan.Letters + `-._/@()\+~:`)

// readJournalFields reads what follows the time. After a stamp that programs write too, two words and a
// colon prove nothing, so there it wants a pid, or the kernel, or a host that is not a plain word.
func readJournalFields(w *Wrapper, when stamp.Stamp, text []byte, ambiguous bool) bool {
	host, start := text[:scan.HostLength(text)], 0
	if len(host) > 0 && scan.At(text, len(host)) == ' ' {
		start = scan.SkipSpaces(text, len(host))
	} else {
		host = nil
	}
	end := scan.SkipClass(text, start, &isIdentByte)
	ident, pid := text[start:end], []byte(nil)
	if scan.At(text, end) == '[' {
		closing := scan.SkipDigits(text, end+1)
		if !scan.HasPrefix(text[closing:], "]:") || closing == end+1 {
			return false
		}
		pid, end = text[end+1:closing], closing+2
	} else if scan.HasSuffix(ident, ":") {
		ident = ident[:len(ident)-1]
	} else {
		return false
	}
	if len(ident) == 0 || end < len(text) && text[end] != ' ' {
		return false
	}
	if level.Named(host) != model.Unknown || host != nil && scan.SkipDigits(host, 0) == len(host) { // a level, or a year
		return false
	}
	if pid == nil && string(ident) != "kernel" {
		isProse := ambiguous && (when.Digits%6 != 0 || when.Kind == stamp.Uptime || !LooksLikeHost(host))
		if host == nil || isProse || level.Named(ident) != model.Unknown {
			return false
		}
	}
	if ambiguous && host == nil && when.Kind == stamp.Uptime {
		return false
	}
	w.Kind, w.Outer, w.Host, w.Program, w.Stream = Journal, when, host, ident, pid
	w.Payload = text[min(end+1, len(text)):]
	return true
}

// LooksLikeHost reports whether a word is more like "node-1" than like prose.
func LooksLikeHost(word []byte) bool {
	return scan.IsLetter(scan.At(word, 0)) && bytes.ContainsAny(word, scan.Digits) && bytes.ContainsAny(word, "-.")
}

// IsMarker reports whether payload is one of the lines that journalctl, collectors and Markdown put between a program's lines.
func IsMarker(payload []byte) bool {
	payload = scan.TrimEnd(payload)
	return scan.HasPrefix(payload, "-- ") && scan.HasSuffix(payload, " --") || string(payload) == "---" || scan.HasPrefix(payload, "```")
}

// ProgramName returns the component for a journal's identifier or unit.
func ProgramName(ident string) string {
	if unit, _, ok := strings.Cut(ident, ".service"); ok {
		ident = unit
	}
	switch ident {
	case "kubenswrapper", "hyperkube", "kubelet.sh":
		return "kubelet"
	case "init.scope":
		return "systemd"
	}
	return ident
}
