// Package format turns the bytes of a log into records.
//
// A line is a wrapper (a journal prefix, CRI, Docker's JSON, the API's stamp, or none) round a payload
// (klog, JSON, logfmt, ...). Both are decided line by line, because real files mix them.
//
// Indexing keeps no text: Cut divides a source into pieces, and Parser frames a piece's lines, reads
// their headers and groups them into entries. Decoder reads one record's message and fields on demand.
package format

import (
	"bytes"

	"braid/model"
)

// wrappers are tried in order on the lines that begin with one of their first bytes.
var wrappers = byFirstByte([]reader{
	{digits, readTimestamped},
	{digits + letters + "[" + cyrillicLeads, readJournal},
	{"<", readSyslog},
	{"{", readSlice},
	{"{", readDocker},
	{"{", readJournalJSON},
})

// payloads are tried in order on what the wrapper leaves, less its indent.
var payloads = byFirstByte([]reader{
	{"IWEF", readKlog},
	{"{", readJSON},
	{"pf", readPanic},
	{"t", readAuditd},
	{letters + "_@", readLogfmt},
	{digits + "o", readOVS},
	{"S<>[\xe2", readGinkgo},
	{"[<", readKernel},
	{digits + letters + "[<", readPlain},
	{letters, readLevelAndStamp},
	{digits + letters, readPrefixed},
	{digits + letters + ":", readAccessLog},
})

const (
	cyrillicLeads = "\xd0\xd1"
	digits        = "0123456789"
	letters       = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// reader recognises one format. When read returns false, it has left the line as it found it.
type reader struct {
	firstBytes string
	read       func(l *line, text []byte) bool
}

func byFirstByte(readers []reader) (table [256][]func(*line, []byte) bool) {
	for _, r := range readers {
		for _, c := range []byte(r.firstBytes) {
			table[c] = append(table[c], r.read)
		}
	}
	return table
}

type wrapperKind uint8

const (
	noWrapper wrapperKind = iota
	timestampWrapper
	journalWrapper
	dockerWrapper
	journalJSONWrapper
	sliceWrapper
)

// wrapper is what the collector of a line wrote round it.
type wrapper struct {
	kind          wrapperKind
	outer         Stamp
	host, program []byte
	stream        []byte // the pid, or stdout or stderr
	priority      model.Severity
	partial       bool // the stream's next line goes on from here with no newline
	payload       []byte
}

// form says how a payload's body holds its message and fields.
type form uint8

const (
	undeclared form = iota // no stamp, level or structure: it may continue a record
	textForm
	klogForm
	consoleForm // zap's console: a message, a tab, and fields as JSON
	pairsForm   // a message and then key=value pairs, as logrus writes to a terminal
	panicForm
	logfmtForm
	jsonForm
	auditForm
)

// header is what a program wrote before its message.
type header struct {
	form              form
	severity          model.Severity
	inner             Stamp
	subsystem, caller []byte
	body              []byte // the payload less its header
	indent            int
	blank             bool
}

// line is one line, read. Its slices point into the source or into its own buffers.
type line struct {
	wrapper
	header
	encoded bool // the payload is not as the bytes spell it: it had colours, say

	plain, unescaped []byte // buffers
}

// read takes text apart. mayBeColoured may be false only where mayHoldColour is.
func (l *line) read(text []byte, dialect Dialect, mayBeColoured bool) {
	l.unwrap(text, dialect, mayBeColoured)
	l.readHeader(l.payload)
}

func (l *line) unwrap(text []byte, dialect Dialect, mayBeColoured bool) {
	l.encoded = mayBeColoured && mayHoldColour(text) || startsWithColour(text)
	if l.encoded && !isSlice(text) {
		l.plain = appendUncoloured(l.plain[:0], text)
		text = l.plain
	}
	if dialect.NoBreakSpaces && bytes.Contains(text, noBreakSpace) {
		text, l.encoded = bytes.ReplaceAll(text, noBreakSpace, []byte(" ")), true
	}
	node, text := cutNodePrefix(text, dialect)
	l.wrapper = wrapper{payload: text}
	if text = trimPasteIndent(text); len(text) > 0 {
		for _, read := range wrappers[text[0]] {
			if read(l, text) {
				break
			}
		}
	}
	if node != nil {
		l.host = node
	}
	if !l.encoded && startsWithColour(l.payload) {
		l.plain = appendUncoloured(l.plain[:0], l.payload)
		l.payload, l.encoded = l.plain, true
	}
}

// trimPasteIndent removes the few spaces that Markdown or a stray key puts before a wrapper.
func trimPasteIndent(text []byte) []byte {
	const widest = 7 // journalctl turns the tab of a klog block into eight
	for i := 0; i < len(text) && i <= widest; i++ {
		if text[i] != ' ' {
			return text[i:]
		}
	}
	return text
}

func (l *line) readHeader(payload []byte) {
	text := trimIndent(payload)
	l.header = header{body: payload, indent: len(payload) - len(text), blank: len(text) == 0}
	if l.blank || l.kind == sliceWrapper {
		return
	}
	for _, read := range payloads[text[0]] {
		if read(l, text) {
			break
		}
	}
	// Dumps of structs and settings indent text that looks like a header, but has no stamp.
	if l.indent > maxLevelPadding && l.inner.Kind == NoStamp && l.form != undeclared && !isGinkgo(text) {
		l.header = header{body: payload, indent: l.indent}
	}
}

// maxLevelPadding is the indent that comes of aligning levels to the right, as in " INFO".
const maxLevelPadding = 1

var noBreakSpace = []byte("\u00a0") // go-cmp indents its diffs with it

func trimIndent(text []byte) []byte {
	for len(text) > 0 {
		switch c := text[0]; {
		case c == ' ' || c == '\t' || c == '\r':
			text = text[1:]
		case c == noBreakSpace[0] && bytes.HasPrefix(text, noBreakSpace):
			text = text[len(noBreakSpace):]
		default:
			return text
		}
	}
	return text
}

func trimEnd(text []byte) []byte {
	for len(text) > 0 && (text[len(text)-1] == ' ' || text[len(text)-1] == '\t') {
		text = text[:len(text)-1]
	}
	return text
}

// needsStamp reports whether the payload's own stamp can matter. Looking for it is not free.
func (l *line) needsStamp() bool {
	return l.outer.Kind <= Uptime || l.outer.Digits == 0 || l.indent > 0
}

// stamp is the outermost stamp, with the payload's fraction where it has none of its own.
func (l *line) stamp() Stamp {
	if l.outer.Kind <= Uptime && l.inner.Kind > l.outer.Kind {
		return l.inner
	}
	return l.outer.refinedBy(l.inner)
}

func (l *line) level() model.Severity {
	if l.severity == model.Unknown {
		return l.priority
	}
	return l.severity
}

// byteAt is text[i], or 0 outside it.
func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func skipSpaces(text []byte, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\t') {
		i++
	}
	return i
}

func skipDigits(text []byte, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

func skipClass(text []byte, i int, class *[256]bool) int {
	for i < len(text) && class[text[i]] {
		i++
	}
	return i
}
