// Package payload reads what a program wrote: the header of a line (time, level, logger), and on demand
// its message and fields. Each format is a file here and a line in the table below.
package payload

import (
	"cmp"

	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

// formats are tried in order on the lines that begin with one of their first bytes.
var formats = byFirstByte(
	&Klog,
	&jsonObject,
	&goPanic,
	&auditd,
	&Logfmt,
	&openVSwitch,
	&ginkgo,
	&dmesg,
	&dotNet,
	&redis,
	&plain,
	&levelAndStamp,
	&prefixed,
	&accessLog,
)

// Format is one way in which programs write a line.
type Format struct {
	Name     string
	Grouping Grouping

	// starts holds the bytes that a line can start with, after its indent.
	starts string
	// read fills the header from a line, or leaves it untouched and returns false.
	// It sets h.Format only to choose a variant, as JSON does for an audit event.
	read func(h *Header, text []byte) bool
	// decode finds the message and fields in a record's body. It is nil where the body is only text.
	decode func(d *Decoder, body []byte, r *model.Record)
	// indented is set where the program itself indents its headers.
	indented bool
}

// Grouping says which of the lines that follow a header belong to its record.
type Grouping uint8

// The groupings.
const (
	Undeclared Grouping = iota // the line has no header, and may continue a record itself
	WithTraces                 // indented lines and stack traces
	WithBursts                 // those, klog's blocks, and any line without a header that comes at once
	WithCrash                  // those of WithTraces, and the rest of a crash's first paragraph
	Alone                      // none: the format escapes its newlines
)

// Header is what a program wrote before its message. Its slices point into the line.
type Header struct {
	Format            *Format // nil for a line with no stamp, level or structure
	Grouping          Grouping
	Severity          model.Severity
	Blank             bool
	Inner             stamp.Stamp
	Subsystem, Caller []byte
	Body              []byte // the payload less its header; it runs to the end of the line
	UnknownLevel      []byte // a word that stands where a level would, and is none that braid knows
	Indent            int

	outer Outer
}

// Outer is what a reader needs to know of the wrapper round its line.
type Outer struct {
	ExactStamp bool // the wrapper's time is complete, so the payload's need not be looked for
	OnlyStamp  bool // the wrapper is a bare stamp, which the program may have written itself
	MidLine    bool // the text may be the middle of a message, where a date and some level further on prove little
	DateOrder  stamp.Order
}

func byFirstByte(formats ...*Format) (table [256][]*Format) {
	for _, f := range formats {
		for _, c := range []byte(f.starts) {
			table[c] = append(table[c], f)
		}
	}
	return table
}

// maxLevelPadding is the indent that comes of aligning levels to the right, as in " INFO".
const maxLevelPadding = 1

// Read sets h to the header of a line.
func (h *Header) Read(line []byte, outer Outer) {
	text := scan.TrimIndent(line)
	*h = Header{Body: line, Indent: len(line) - len(text), Blank: len(text) == 0, outer: outer}
	if h.Blank {
		return
	}
	for _, f := range formats[text[0]] {
		if !f.read(h, text) {
			continue
		}
		// Dumps of structs and settings indent text that looks like a header, but has no stamp.
		if h.Indent > maxLevelPadding && h.Inner.Kind == stamp.None && !f.indented {
			*h = Header{Body: line, Indent: h.Indent}
			return
		}
		h.Format = cmp.Or(h.Format, f)
		h.Grouping = h.Format.Grouping
		return
	}
}

// needsStamp reports whether the payload's own stamp can matter. Looking for it is not free.
func (h *Header) needsStamp() bool { return !h.outer.ExactStamp || h.Indent > 0 }

// LongestHeader bounds how far into a line its header is looked for.
const LongestHeader = 512

var newline = []byte("\n")
