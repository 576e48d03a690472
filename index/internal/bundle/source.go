package bundle

import (
	"bytes"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/cluster"
	"braid/model"
)

// Kind says how a source's text is framed.
type Kind uint8

// The kinds of source.
const (
	Lines         Kind = iota // a log
	PrefixedLines             // a log in which every line starts with a node's name and a space
	Events                    // for objects.ScanEvents
	States                    // state records, a line of JSON each
)

// IsLog reports whether the text is a log's lines, and not objects.
func (k Kind) IsLog() bool { return k == Lines || k == PrefixedLines }

// Source is a section of text that holds records: a whole file, or one container's part of a dump.
// It does not change once it is emitted.
type Source struct {
	ID     int    // 0, 1, 2... in the order of emission
	File   int    // index into Facts.Files
	Path   string // that file's Path
	Kind   Kind
	Data   []byte // not empty, not compressed, not UTF-16; mapped, so reading it can fault
	Offset int64  // of Data within the unpacked file
	Line   int    // newlines in the file before Data

	// Growing is set while Data is only the start of a file. A later source with the same ID takes its place.
	Growing bool
	Whole   []byte // the file, where Data is one of the sections under its headings; marks name a record by the file

	Covered []objects.Span // whole lines of a log that were read as objects, and so are no records
	// Places is set where Data was made from objects, and stands in no file. It has each record.
	Places []cluster.Place
}

// Identity is what the bundle, rather than the lines, says of a source. Any field can be zero.
type Identity struct {
	Node                           string
	Namespace, Pod, UID, Container string // the pod that wrote it; UID may be a mirror's
	ContainerID                    string // where the path gives only that
	Component                      string // never empty: the container, what the layout says, else the base name
	Bundle                         int    // which PATH it came from; one never dates another

	Collected time.Time      // from the nearest timestamp file above it
	Modified  time.Time      // the file's or member's modification time
	Zone      *time.Location // what the bundle states for its node
}

// Facts is all that a walk has learnt so far. It shares nothing that the walk will change.
type Facts struct {
	Files      []model.Source // every file met; the index fills in Records and marks duplicates
	Identities []Identity     // by Source.ID, for every source emitted so far
	Pods       []objects.Pod
	Nodes      []string // names of Node objects
	Warnings   []string // each names its file
	// PassingFault is true where a file could not be read for a reason that is not in it, such as a failing disk.
	PassingFault bool
}

// sectionCursor makes sources of the slices of one file's text.
type sectionCursor struct {
	text         []byte
	offset, line int // how far newlines have been counted
}

// section gives the offset and line of a slice. Slices must come in the order of the text.
func (c *sectionCursor) section(data []byte) Source {
	offset := cap(c.text) - cap(data)
	c.line += bytes.Count(c.text[c.offset:offset], []byte("\n"))
	c.offset = offset
	return Source{Data: data, Offset: int64(offset), Line: c.line}
}
