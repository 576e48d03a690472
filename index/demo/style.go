package demo

import (
	"bytes"
	"strconv"
	"strings"

	"braid/model"
)

const (
	microLayout = "2006-01-02T15:04:05.000000Z"
	nanoLayout  = model.TimeLayout
)

// A line is a template for one record: a severity's letter, a space, "caller] " where the style shows one, and
// the message as that style spells it. Newlines make it a record of several lines.
type line string

func (l line) severity() model.Severity {
	return model.Severity(strings.IndexByte("-DIWEF", l[0]))
}

func (l line) body() string { return string(l[2:]) }

// A style appends a line as one logging library writes it, without a final newline.
type style func(a *actor, dst []byte, l line) []byte

func plain(a *actor, dst []byte, l line) []byte { return a.expand(dst, l.body()) }

// klogWithPID is klog's text format. In a container the PID is 1.
func klogWithPID(a *actor, dst []byte, l line, pid int) []byte {
	dst = a.time().AppendFormat(append(dst, l[0]), "0102 15:04:05.000000 ")
	digits := strconv.Itoa(pid)
	dst = append(append(dst, "       "[len(digits):]...), digits...)
	return a.expand(append(dst, ' '), l.body())
}

func klog(a *actor, dst []byte, l line) []byte { return klogWithPID(a, dst, l, 1) }

// shortLevel is a severity as zap and go-kit name it.
func shortLevel(l line) string { return strings.TrimSuffix(l.severity().String(), "ing") }

func zap(a *actor, dst []byte, l line) []byte {
	caller, message, _ := strings.Cut(l.body(), "] ")
	dst = append(append(dst, `{"level":"`...), shortLevel(l)...)
	dst = a.time().AppendFormat(append(dst, `","ts":"`...), microLayout)
	dst = append(append(dst, `","caller":"`...), caller...)
	return append(a.expand(append(dst, `","msg":`...), message), '}')
}

func logfmt(a *actor, dst []byte, l line) []byte {
	caller, message, _ := strings.Cut(l.body(), "] ")
	dst = a.time().AppendFormat(append(dst, "ts="...), "2006-01-02T15:04:05.000Z")
	dst = append(append(dst, " caller="...), caller...)
	dst = append(append(dst, " level="...), shortLevel(l)...)
	return a.expand(append(dst, " msg="...), message)
}

func logrusWithLayout(a *actor, dst []byte, l line, layout string) []byte {
	dst = a.time().AppendFormat(append(dst, `time="`...), layout)
	dst = append(append(dst, `" level=`...), l.severity().String()...)
	return a.expand(append(dst, " msg="...), l.body())
}

func logrus(a *actor, dst []byte, l line) []byte {
	return logrusWithLayout(a, dst, l, "2006-01-02T15:04:05Z")
}

// appendWrapped appends each line of payload behind the same prefix, as journald and the runtime do.
func appendWrapped(dst, prefix, payload []byte) []byte {
	for text := range bytes.SplitSeq(payload, []byte("\n")) {
		dst = append(append(append(dst, prefix...), text...), '\n')
	}
	return dst
}
