package format

import (
	"bytes"
	"strconv"
	"strings"

	"braid/index/internal/scan"
	"braid/model"
)

// readJournal reads "TIME host ident[pid]: " in journalctl's short, short-precise, short-full, with-unit,
// short-unix and short-monotonic forms, and in syslog's. The ISO forms come through readTimestamped.
func readJournal(l *line, text []byte) bool {
	var stamp Stamp
	var end int
	ambiguous := true
	switch {
	case text[0] == '[':
		stamp, end = readUptime(text)
	case isDigit(text[0]) && isDigit(byteAt(text, 2)):
		stamp, end = readEpoch(text)
	case startsWithWeekday(text):
		stamp, end = readFullStamp(text)
		ambiguous = false
	default:
		stamp, end = readSyslogStamp(text)
		ambiguous = false
	}
	if end == 0 || byteAt(text, end) != ' ' {
		return false
	}
	// The kernel's own "[1.000000] eth0 driver[1]: ..." is too like the monotonic form.
	if stamp.Kind == Uptime && !bytes.Contains(text, []byte("]: ")) && !bytes.Contains(text, []byte(" kernel: ")) {
		return false
	}
	return readJournalFields(l, stamp, text[end+1:], ambiguous)
}

// readSyslog reads a line as it goes over the wire, with its facility and priority before it: "<133>".
func readSyslog(l *line, text []byte) bool {
	end := skipDigits(text, 1)
	code, err := strconv.Atoi(scan.View(text[1:end]))
	if err != nil || byteAt(text, end) != '>' || !isLetter(byteAt(text, end+1)) || !readJournal(l, text[end+1:]) {
		return false
	}
	l.priority = syslogLevel('0' + byte(code%8))
	return true
}

// readFullStamp reads "Mon 2006-01-02 15:04:05 ZONE".
func readFullStamp(text []byte) (Stamp, int) {
	stamp, end := readISO(text[weekdayLength:])
	if end == 0 {
		return stamp, 0
	}
	end += weekdayLength
	if stamp.Kind == Absolute {
		return stamp, end
	}
	if offset, after := readOffset(text, end+1, true); after > 0 {
		return stamp.inZone(offset), after
	}
	if after := skipClass(text, end+1, &isCapital); after > end+1 && byteAt(text, after) == ' ' {
		return stamp, after
	}
	return stamp, end
}

var (
	isHostByte  = scan.Class(digits + letters + "-._")
	isIdentByte = scan.Class(digits + letters + `-._/@()\+~:`)
)

func hostLength(text []byte) int { return skipClass(text, 0, &isHostByte) }

// readJournalFields reads what follows the time. After a stamp that programs write too, two words and a
// colon prove nothing, so there it wants a pid, or the kernel, or a host that is not a plain word.
func readJournalFields(l *line, stamp Stamp, text []byte, ambiguous bool) bool {
	host, start := text[:hostLength(text)], 0
	if len(host) > 0 && byteAt(text, len(host)) == ' ' {
		start = skipSpaces(text, len(host))
	} else {
		host = nil
	}
	end := skipClass(text, start, &isIdentByte)
	ident, pid := text[start:end], []byte(nil)
	if byteAt(text, end) == '[' {
		closing := skipDigits(text, end+1)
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
	if levelNamed(host) != model.Unknown || host != nil && skipDigits(host, 0) == len(host) { // a level, or a year
		return false
	}
	if pid == nil && string(ident) != "kernel" {
		isProse := ambiguous && (stamp.Digits%6 != 0 || stamp.Kind == Uptime || !looksLikeHost(host))
		if host == nil || isProse || levelNamed(ident) != model.Unknown {
			return false
		}
	}
	if ambiguous && host == nil && stamp.Kind == Uptime {
		return false
	}
	l.kind, l.outer, l.host, l.program, l.stream = journalWrapper, stamp, host, ident, pid
	l.payload = text[min(end+1, len(text)):]
	return true
}

func looksLikeHost(word []byte) bool {
	return isLetter(byteAt(word, 0)) && bytes.ContainsAny(word, digits) && bytes.ContainsAny(word, "-.")
}

// isMarker knows the lines that journalctl, collectors and Markdown put between a program's lines.
func isMarker(payload []byte) bool {
	payload = trimEnd(payload)
	return scan.HasPrefix(payload, "-- ") && scan.HasSuffix(payload, " --") || string(payload) == "---" || scan.HasPrefix(payload, "```")
}

// programName returns the component for a journal's identifier or unit.
func programName(ident string) string {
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
