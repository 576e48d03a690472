package wrapper

import (
	"bytes"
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
	priority, text := cutFacility(text[start:])
	end := scan.SkipClass(text, 0, &isIdentByte)
	ident, pid := text[:end], []byte(nil)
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
	w.Priority, w.Payload = priority, text[min(end+1, len(text)):]
	return true
}

// LooksLikeHost reports whether a word is more like "node-1" than like prose.
func LooksLikeHost(word []byte) bool {
	return scan.IsLetter(scan.At(word, 0)) && bytes.ContainsAny(word, scan.Digits) && bytes.ContainsAny(word, "-.")
}

// IsMarker reports whether payload is one of the lines that journalctl, collectors and Markdown put between a program's lines.
func IsMarker(payload []byte) bool {
	payload = scan.TrimEnd(payload)
	return scan.HasPrefix(payload, "-- ") && scan.HasSuffix(payload, " --") || string(payload) == "---" || scan.HasPrefix(payload, "```") ||
		scan.At(payload, 1) == ' ' && (payload[0] == '+' || payload[0] == '-') && bytes.Contains(payload, []byte(" › ")) // stern
}

// ProgramName returns the component for a journal's identifier or unit.
func ProgramName(ident string) string {
	if unit, _, ok := strings.Cut(ident, ".service"); ok {
		ident = unit
	}
	if service, ok := strings.CutPrefix(strings.TrimPrefix(ident, "snap."), "microk8s.daemon-"); ok {
		switch service {
		case "kubelet", "containerd", "etcd":
			return service
		case "apiserver", "controller-manager", "scheduler", "proxy":
			return "kube-" + service
		}
	}
	switch ident {
	case "kubenswrapper", "hyperkube", "kubelet.sh":
		return "kubelet"
	case "init.scope":
		return "systemd"
	}
	return ident
}
