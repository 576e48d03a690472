// Package wrapper reads what a collector writes round a program's line: the journal's prefix, a container
// runtime's stamp and stream, Docker's JSON. Each format is a file here and a line in the table below.
package wrapper

import (
	"cmp"

	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

// formats are tried in order on the lines that begin with one of their first bytes.
var formats = byFirstByte(
	&timestamped,
	&journal,
	&syslog,
	&slice,
	&docker,
	&journalJSON,
)

// Format is one way in which collectors wrap a line.
type Format struct {
	Name string

	// starts holds the bytes that a line can start with.
	starts string
	// read fills the wrapper from a line, or leaves it untouched and returns false.
	read func(w *Wrapper, text []byte) bool
}

// Kind is a family of wrappers. The lines of one record are all of one kind.
type Kind uint8

// The kinds.
const (
	None      Kind = iota
	Timestamp      // a stamp, and perhaps a container's stream
	Journal        // a stamp, a host and a program; an entry's further lines are indented
	Docker
	JournalJSON
	Envelope // no wrapper of this package, but an export's record, a stamped prefix or a supervisor's line
	Slice    // a record that braid exported
)

// Parts are what a wrapper says of its line.
type Parts struct {
	Format        *Format
	Kind          Kind
	Priority      model.Severity
	Partial       bool // the stream's next line goes on from here with no newline
	Outer         stamp.Stamp
	Host, Program []byte
	Stream        []byte // the pid, or stdout or stderr
	Payload       []byte
}

// Wrapper reads one line after another. Its slices point into the line or into its own buffer.
type Wrapper struct {
	Parts
	Encoded bool // the payload is not as the line's bytes spell it; Read only ever sets this

	unescaped []byte
}

func byFirstByte(formats ...*Format) (table [256][]*Format) {
	for _, f := range formats {
		for _, c := range []byte(f.starts) {
			table[c] = append(table[c], f)
		}
	}
	return table
}

// Read sets w to the wrapper of a line. Where there is none, the payload is the whole line.
func (w *Wrapper) Read(line []byte) {
	w.Parts = Parts{Payload: line}
	text := trimPasteIndent(line)
	for _, f := range formats[scan.At(text, 0)] {
		if f.read(w, text) {
			w.Format = cmp.Or(w.Format, f)
			return
		}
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
